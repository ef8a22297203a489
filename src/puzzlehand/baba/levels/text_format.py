"""Our text levels: one word a cell, objects in lower case and word tiles in capitals.

    BABA IS YOU  .     #
    baba .  belt_+key  #

`.` is an empty cell and `#` a wall, `+` stacks units, and `> ^ < _` after a name is its facing.
"""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from puzzlehand.baba.blueprint import ICON
from puzzlehand.baba.level import TEXT_PREFIX, BabaLevel, Placement
from puzzlehand.baba.levels import map_marks
from puzzlehand.baba.levels.assembly import check_name, level_of
from puzzlehand.baba.levels.level_file import LevelFile, played_alone
from puzzlehand.baba.vocabulary import WORDS
from puzzlehand.core import text_levels
from puzzlehand.core.errors import InputError
from puzzlehand.core.limits import MAX_SIDE, check_board

GAME = "baba"
_EMPTY = "."
_WALL = "#"
_FACING_MARKS = ">^<_"
_EXTRA_WORDS = "words"
"""The field for words that are not on the board, but that letters may spell or icons become."""


def parse_level(text: str, source: object = "the level") -> BabaLevel:
    """`source` names the level in errors."""
    return played_alone(parse_file(text, source))


def parse_file(text: str, source: object, stem: str = "") -> LevelFile:
    frame = text_levels.parse(text, source, GAME, (_EXTRA_WORDS, *map_marks.FIELDS))
    if text.isupper():
        raise InputError(
            f"{source} is all in capitals, which mean words. Put objects in lower case."
        )
    rows = _split_rows(frame.rows, source)
    width, height = len(rows[0][1]), len(rows)
    units = sum(cell.count("+") + 1 for _, cells in rows for cell in cells if cell != _EMPTY)
    check_board(source, width, height, units)
    marks = map_marks.MapMarks()
    placements = [
        unit
        for y, (line, cells) in enumerate(rows, start=1)
        for x, cell in enumerate(cells, start=1)
        if cell != _EMPTY
        for part in cell.split("+")
        if (unit := _read_part(part, x, y, f"{source}, line {line}, cell {x},{y}", marks))
    ]
    placements.sort(key=lambda unit: unit.x)
    extra_words = set(frame.fields.get(_EXTRA_WORDS, "").lower().replace(",", " ").split())
    for word in sorted(extra_words):
        check_name(TEXT_PREFIX + word, f"{source}, field {_EXTRA_WORDS!r}")
    level = msgspec.structs.replace(
        level_of(width, height, placements, extra_words),
        name=frame.name,
        par=frame.par,
        par_proven=frame.par_proven,
        depth=frame.depth,
        band=frame.band,
    )
    return LevelFile(
        stem, level, marks.info(frame.name, frame.fields, source), map_marks.SLOT_NAMES
    )


def write_level(level: BabaLevel, origin: str | None = None) -> str:
    """The text that `parse_level` reads back. Units come back in the game's order: by x, then y."""
    if level.units != level.drawn_units:
        raise InputError(
            "This level has a map's paths or links, which would be lost. Copy its file."
        )
    stacks = defaultdict(list)
    for unit in level.units:
        stacks[unit.x, unit.y].append(_spelling(unit))
    columns = [
        ["+".join(stacks[x, y]) or _EMPTY for y in range(1, level.height - 1)]
        for x in range(1, level.width - 1)
    ]
    placed = {unit.name.removeprefix(TEXT_PREFIX) for unit in level.units}
    fields: dict[str, object] = {
        "name": " ".join(level.name.split()),
        "par": level.par,
        "depth": level.depth,
        "band": level.band,
        "origin": origin,
        _EXTRA_WORDS: " ".join(sorted((level.words.keys() & WORDS.keys()) - placed)),
    }
    return text_levels.write(GAME, fields, _aligned_rows(columns))


def _split_rows(lines: list[tuple[int, str]], source: object) -> list[tuple[int, list[str]]]:
    if not lines:
        raise InputError(f"{source} has no rows of cells. Add the board below its first line.")
    first_line, first = lines[0]
    width = len(_cells(first, source))
    check_board(source, width, len(lines))
    rows = []
    for line, text in lines:
        cells = _cells(text, source)
        if len(cells) != width:
            raise InputError(
                f"{source}, line {line}: this row has {len(cells)} cells, but line {first_line} "
                f"has {width}. Put spaces between cells, and {_EMPTY!r} in each empty one."
            )
        rows.append((line, cells))
    return rows


def _cells(row: str, source: object) -> list[str]:
    cells = map_marks.without_spaces_in_gates(row).split(maxsplit=2 * MAX_SIDE)
    text_levels.check_extent(source, len(cells))
    return cells


def _read_part(
    spelling: str, x: int, y: int, place: str, marks: map_marks.MapMarks
) -> Placement | None:
    """None for an icon or a path, which is added when the level is loaded."""
    if map_marks.is_path(spelling):
        marks.add_path(spelling, x, y, place)
        return None
    spelling, link, stem = spelling.partition(map_marks.LINK)
    unit = _placement(spelling or (ICON if link else ""), x, y, place)
    if link:
        marks.add_link(unit, stem, place)
    return None if link and unit.name == ICON else unit


def _placement(spelling: str, x: int, y: int, place: str) -> Placement:
    facing = 0
    if spelling.endswith(tuple(_FACING_MARKS)):
        spelling, facing = spelling[:-1], _FACING_MARKS.index(spelling[-1])
    if spelling == _WALL:
        name = "wall"
    elif spelling.islower():
        name = spelling
    elif spelling.isupper() or spelling.isdigit():
        name = TEXT_PREFIX + spelling.lower()
    else:
        raise InputError(
            f"{place}: cannot read {spelling[:40]!r}. Write an object in lower case (rock), a word "
            "in capitals (ROCK), a stack as rock+key, and a facing as rock> rock^ rock< or rock_."
        )
    check_name(name, place)
    return Placement(name, x, y, facing)


def _spelling(unit: Placement) -> str:
    if unit.name.startswith(TEXT_PREFIX):
        name = unit.name.removeprefix(TEXT_PREFIX).upper()
    else:
        name = _WALL if unit.name == "wall" else unit.name
    return name + _FACING_MARKS[unit.dir] if unit.dir else name


def _aligned_rows(columns: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        yield " ".join(map(str.ljust, row, widths)).rstrip()
