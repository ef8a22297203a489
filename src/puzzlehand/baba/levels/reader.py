"""Reading a Baba level from a file of any of its formats."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from puzzlehand.baba.game import TOO_COMPLEX, unsimulated_words
from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.levels.game_files import read_game_file, read_game_level
from puzzlehand.baba.levels.json_board import parse_board
from puzzlehand.baba.levels.level_file import LevelFile, played_alone
from puzzlehand.baba.levels.metadata import LevelInfo
from puzzlehand.baba.levels.text_format import parse_file
from puzzlehand.core import text_levels
from puzzlehand.core.errors import InputError
from puzzlehand.core.files import read_text

SUFFIXES = (".l", ".json", text_levels.SUFFIX)


def read_level(path: Path) -> BabaLevel:
    """A `.l` is the game's own format; in any other file the content tells JSON from text."""
    suffix = path.suffix.lower()
    if suffix == ".ld":
        raise InputError(f"{path} only describes a level. Give the .l file beside it.")
    level = read_game_level(path) if suffix == ".l" else played_alone(_read_written_file(path))
    return with_warnings(level)


def read_level_file(path: Path) -> LevelFile:
    """A level or map of a world, before the player's progress is laid over it."""
    return read_game_file(path) if path.suffix.lower() == ".l" else _read_written_file(path)


def with_warnings(level: BabaLevel) -> BabaLevel:
    return msgspec.structs.replace(level, warnings=(*level.warnings, *_surprises(level)))


def _surprises(level: BabaLevel) -> Iterator[str]:
    if words := unsimulated_words(level):
        yield f"Not simulated, so without effect here: {', '.join(words)}."
    if len(level.units) >= TOO_COMPLEX:
        yield (
            f"This level has {len(level.units):,} units. The game wipes a level of {TOO_COMPLEX:,} "
            "or more as too complex, so the first move will empty it."
        )


def _read_written_file(path: Path) -> LevelFile:
    text = read_text(path)
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
    if is_json and not text_levels.game_of(text):
        file = LevelFile(path.stem, parse_board(text, path), LevelInfo(name="", is_map=False))
    else:
        file = parse_file(text, path, path.stem)
    level = msgspec.structs.replace(file.level, name=file.level.name or path.stem)
    return msgspec.structs.replace(file, level=level)
