"""The grid of a board: two characters a cell, objects in lower case and words in capitals."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from string import ascii_lowercase, digits

from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.level import TEXT_PREFIX
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import HAZARDS, OBSTACLES, Properties, among

EMPTY = ".."
_PLAYERS = frozenset({"you", "you2", "3d", "select"})
_DECISIVE = OBSTACLES | HAZARDS | {"win"}

Stacks = Mapping[Cell, list[Unit]]


def stack_units(units: Iterable[Unit], properties: Properties) -> Stacks:
    """The units of each cell, first the one that a player most needs to see."""

    def prominence(unit: Unit) -> tuple[bool, ...]:
        held = properties[unit.id]
        is_word = unit.word is not None
        return bool(among(held, _PLAYERS)), is_word, bool(among(held, _DECISIVE)), bool(held)

    stacks = defaultdict(list)
    for unit in units:
        stacks[unit.x, unit.y].append(unit)
    for stack in stacks.values():
        if len(stack) > 1:
            stack.sort(key=prominence, reverse=True)
    return dict(stacks)


def assign_symbols(names: Iterable[str]) -> dict[str, str]:
    """A symbol for each unit name. An object and its word share their letters: `ro` and `RO`."""
    names = set(names)
    nouns = {name.removeprefix(TEXT_PREFIX) for name in names}
    letters: dict[str, str] = {}
    taken: set[str] = set()
    # A word as short as a symbol must get itself: IS, ON, UP.
    for noun in sorted(nouns, key=lambda noun: (len(noun) > 2, noun)):
        is_letter = len(noun) == 1 and noun not in names
        letters[noun] = next((it for it in _candidates(noun, is_letter) if it not in taken), "??")
        taken.add(letters[noun])
    return {
        name: letters[name] if name == noun else letters[noun].upper()
        for name in names
        for noun in [name.removeprefix(TEXT_PREFIX)]
    }


def _candidates(noun: str, is_letter: bool) -> Iterator[str]:
    plain = re.sub(r"[^a-z0-9]", "", noun.lower()) or "x"
    if is_letter:
        yield f"'{plain}"
    pairs = (plain[0] + second for second in plain[1:] + digits[1:])
    # A symbol needs a letter, whose case tells a word from an object.
    yield from filter(str.islower, pairs)
    yield from map("".join, product(ascii_lowercase, ascii_lowercase + digits))


def grid_lines(board: Board, stacks: Stacks, symbols: Mapping[str, str]) -> Iterator[str]:
    """The playable cells under a ruler of x, each row after its y. `+` marks a stack."""
    columns = range(1, board.width - 1)
    size = max(2, len(str(board.width - 2)))
    yield "y\\x " + " ".join(f"{x:>{size}}" for x in columns)
    for y in range(1, board.height - 1):
        cells = (_cell(stacks.get((x, y)), symbols).rjust(size + 1) for x in columns)
        yield f"{y:>3} {''.join(cells)}".rstrip()


def _cell(stack: list[Unit] | None, symbols: Mapping[str, str]) -> str:
    if not stack:
        return f"{EMPTY} "
    return symbols[stack[0].name] + ("+" if len(stack) > 1 else " ")
