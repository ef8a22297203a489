"""The grid of a board: two characters a cell, objects in lower case and words in capitals."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from string import ascii_lowercase, digits

from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.level import TEXT_PREFIX
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import HAZARDS, OBSTACLES, PLAYERS, Properties, among
from puzzlehand.baba.vocabulary import OBJECTS

_FREE = ".."
_MOST_CELLS_IN_FULL = 200
_STEERED = PLAYERS | {"select"}
_DECISIVE = OBSTACLES | HAZARDS | {"win"}

Stacks = Mapping[Cell, list[Unit]]


def stack_units(units: Iterable[Unit], properties: Properties) -> Stacks:
    """The units of each cell, first the one that a player most needs to see."""

    def prominence(unit: Unit) -> tuple[bool, ...]:
        held = properties[unit.id]
        is_word = unit.word is not None
        return bool(among(held, _STEERED)), is_word, bool(among(held, _DECISIVE)), bool(held)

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
    # First pick goes to words as short as a symbol (IS, ON), then to STOP before STAR.
    for noun in sorted(nouns, key=lambda noun: (len(noun) > 2, noun in OBJECTS, noun)):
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
    """A title, a ruler of x, then each row after its y. `+` marks a stack."""
    width, height = board.width - 2, board.height - 2
    # Most of a large level is margin, which costs tokens and says nothing.
    trim = width * height > _MOST_CELLS_IN_FULL
    yield f"Grid: x 1..{width}, y 1..{height} down; {_FREE} {'or undrawn ' if trim else ''}is free"
    columns, rows = range(1, width + 1), range(1, height + 1)
    if trim:
        columns = _occupied(columns, {x for x, _ in stacks})
        rows = _occupied(rows, {y for _, y in stacks})
    size = max(2, len(str(width)))
    yield "y\\x " + " ".join(f"{x:>{size}}" for x in columns)
    for y in rows:
        row = [stacks.get((x, y)) for x in columns]
        while trim and row and row[-1] is None:
            row.pop()
        yield f"{y:>3} {''.join(_cell(it, symbols).rjust(size + 1) for it in row)}".rstrip()


def _occupied(axis: range, used: set[int]) -> range:
    inside = used.intersection(axis)
    return range(min(inside), max(inside) + 1) if inside else axis[:1]


def _cell(stack: list[Unit] | None, symbols: Mapping[str, str]) -> str:
    if not stack:
        return f"{_FREE} "
    return symbols[stack[0].name] + ("+" if len(stack) > 1 else " ")
