"""The grid of a board: one letter a cell, objects in lower case and words in capitals."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product
from string import ascii_lowercase, digits

from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.level import TEXT_PREFIX
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import HAZARDS, OBSTACLES, PLAYERS, Properties, among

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
    """A symbol for each unit name. An object and its word share theirs: `r` and `R`.

    All have one letter or, where the alphabet is too short for that, all have two.
    """
    names = set(names)
    nouns = {name.removeprefix(TEXT_PREFIX) for name in names}
    size = 1 if len(nouns) <= len(ascii_lowercase) else 2
    # First pick goes to letter tiles and IS, then to objects, which fill most of a grid.
    order = sorted(nouns, key=lambda noun: (min(len(noun), 3), noun not in names, noun))
    letters: dict[str, str] = {}
    taken: set[str] = set()
    for choices in (1, None):  # each noun's best symbol first, so that none is lost to a stopgap
        for noun in (noun for noun in order if noun not in letters):
            candidates = islice(_candidates(noun, size), choices)
            if symbol := next((it for it in candidates if it not in taken), None):
                letters[noun] = symbol
                taken.add(symbol)
    return {
        name: letters.get(noun, "??") if name == noun else letters.get(noun, "??").upper()
        for name in names
        for noun in [name.removeprefix(TEXT_PREFIX)]
    }


def _candidates(noun: str, size: int) -> Iterator[str]:
    """Each has a letter, whose case tells a word from an object."""
    plain = re.sub(r"[^a-z]", "", noun.lower()) or "x"
    if size == 1:
        yield from plain + ascii_lowercase
        return
    yield from (plain[0] + second for second in plain[1:] + digits[1:])
    yield from map("".join, product(ascii_lowercase, ascii_lowercase + digits))


def grid_lines(board: Board, stacks: Stacks, symbols: Mapping[str, str]) -> Iterator[str]:
    """A title, a ruler of x, then each row after its y."""
    width, height = board.width - 2, board.height - 2
    size = max(map(len, symbols.values()), default=1)
    free = "." * size
    # Most of a large level is margin, which costs tokens and says nothing.
    trim = width * height > _MOST_CELLS_IN_FULL
    yield f"Grid: {width}x{height}, {free} {'or blank ' if trim else ''}is free"
    columns, rows = range(1, width + 1), range(1, height + 1)
    if trim:
        columns = _occupied(columns, {x for x, _ in stacks})
        rows = _occupied(rows, {y for _, y in stacks})
    margin = len(str(max(rows[-1], columns[0])))
    yield _ruler(columns, margin, size + 1)
    for y in rows:
        row = [symbols[stacks[x, y][0].name] if (x, y) in stacks else free for x in columns]
        while trim and row and row[-1] == free:
            row.pop()
        yield " ".join([str(y).rjust(margin), *row])


def _ruler(columns: range, margin: int, pitch: int) -> str:
    """Each number ends above its column. Where they would touch, every second one is given."""
    step = 1 if len(str(columns[-1])) < pitch else 2
    ruler = "x"
    for place in range(0, len(columns), step):
        ruler += str(columns[place]).rjust(margin + (place + 1) * pitch - len(ruler))
    return ruler


def _occupied(axis: range, used: set[int]) -> range:
    inside = used.intersection(axis)
    return range(min(inside), max(inside) + 1) if inside else axis[:1]
