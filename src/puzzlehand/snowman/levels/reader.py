"""One room from one file: a bare grid (`.lvl`), or our text format, which is also written."""

from pathlib import Path

from puzzlehand.core import text_levels
from puzzlehand.core.errors import InputError
from puzzlehand.core.files import read_text
from puzzlehand.snowman.board import Board
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.levels.garden import LEVELS_FILE
from puzzlehand.snowman.levels.grid import parse_grid

GAME = "snowman"
GRID_SUFFIX = ".lvl"
SUFFIXES = (GRID_SUFFIX, text_levels.SUFFIX)


def read_level(path: Path) -> SnowmanLevel:
    text = read_text(path)
    if text_levels.game_of(text) is None:
        if path.suffix.lower() == GRID_SUFFIX:
            return SnowmanLevel(start=_parse_bare_grid(text, path), name=path.stem)
        if path.name.lower() == LEVELS_FILE:
            raise InputError(f"{path} holds many rooms. Give it as a pack, and choose one of them.")
    return parse_text_level(text, path, default_name=path.stem)


def _parse_bare_grid(text: str, source: object) -> Board:
    rows: list[str] = []
    for _, row in text_levels.content_lines(text):
        rows.append(row)
        text_levels.check_extent(source, len(rows))
    return parse_grid(rows, source)


def parse_text_level(text: str, source: object, default_name: str = "") -> SnowmanLevel:
    parsed = text_levels.parse(text, source, GAME)
    return SnowmanLevel(
        start=parse_grid([row for _, row in parsed.rows], source),
        name=parsed.name or default_name,
        par=parsed.par,
        par_proven=parsed.par_proven,
        depth=parsed.depth,
        band=parsed.band,
        origin=parsed.fields.get("origin") or None,
    )


def write_text_level(level: SnowmanLevel) -> str:
    fields = {name: getattr(level, name) for name in text_levels.FIELDS}
    return text_levels.write(GAME, fields, level.start.rows())
