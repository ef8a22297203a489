"""Closing a floor into a level: walls round it, and the fixed rules along one side."""

from collections.abc import Collection, Sequence

from puzzlehand.baba.generator.floor import Cell
from puzzlehand.baba.level import TEXT_PREFIX, BabaLevel, Placement
from puzzlehand.baba.levels.assembly import level_of
from puzzlehand.core.dice import Dice


def frame(
    floor: Collection[Cell], units: dict[Cell, Placement], rules: Sequence[str], dice: Dice
) -> BabaLevel:
    """The rules lie packed against the board's edge and walls, so that no tile of them can move."""
    left, top, right, bottom = _bounds([*floor, *units])
    sentences = [rule.split() for rule in rules]
    longest = max(map(len, sentences))
    comes_first = dice.chance(0.65)
    if bottom - top > right - left:
        rows = sentences
        corner = (left - longest if comes_first else right + 1, top)
    else:
        rows = _wrapped(sentences, max(right - left + 1, longest))
        corner = (left, top - len(rows) if comes_first else bottom + 1)
    placed = dict(units)
    for y, row in enumerate(rows, start=corner[1]):
        for x, word in enumerate(row, start=corner[0]):
            if word:
                placed[x, y] = Placement(TEXT_PREFIX + word, x, y)
    return _walled(floor, placed)


def _wrapped(sentences: list[list[str]], width: int) -> list[list[str]]:
    """Rows of sentences, with an empty word between two that share a row."""
    rows: list[list[str]] = []
    for words in sentences:
        if row := next((row for row in rows if len(row) + 1 + len(words) <= width), None):
            row += ["", *words]
        else:
            rows.append(list(words))
    return rows


def _walled(floor: Collection[Cell], placed: dict[Cell, Placement]) -> BabaLevel:
    left, top, right, bottom = _bounds([*floor, *placed])
    units = []
    # By x and then y, which is the order that a text level is read in.
    for x in range(left, right + 1):
        for y in range(top, bottom + 1):
            if (x, y) in placed or (x, y) not in floor:
                unit = placed.get((x, y), Placement("wall", x, y))
                units.append(Placement(unit.name, x - left + 1, y - top + 1, unit.dir))
    return level_of(right - left + 1, bottom - top + 1, units)


def _bounds(cells: list[Cell]) -> tuple[int, int, int, int]:
    columns, rows = zip(*cells, strict=True)
    return min(columns), min(rows), max(columns), max(rows)
