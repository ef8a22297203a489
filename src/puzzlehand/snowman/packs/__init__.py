"""Packs of rooms: the built-in ones in this folder, a user's folder, or the real game's garden."""

import os
from pathlib import Path

from puzzlehand.core import text_levels
from puzzlehand.core.errors import InputError
from puzzlehand.core.files import read_text, user_path
from puzzlehand.core.packs import FolderPack, Pack
from puzzlehand.snowman.game import SnowmanGame
from puzzlehand.snowman.levels.garden import LEVELS_FILE, Garden, find_file
from puzzlehand.snowman.levels.reader import GAME, GRID_SUFFIX, SUFFIXES, read_level

BUILT_IN = ("starter", "standard", "ladder")
# Below the game's folder, where each system keeps levels.txt.
_RESOURCES = (
    "",
    "resources",
    "Contents/Resources/resources",
    "Snowman.app/Contents/Resources/resources",
)


def find_levels_file(folder: Path) -> Path | None:
    """The `levels.txt` of a resources folder, of the game's folder, or of its macOS app."""
    found = (find_file(folder / below, LEVELS_FILE) for below in _RESOURCES)
    return next(filter(None, found), None)


def open_pack(name_or_path: str) -> Pack[SnowmanGame]:
    """A built-in pack by name, a folder of rooms, or a `levels.txt` or the folder that has it."""
    if name_or_path.lower() in BUILT_IN:
        return FolderPack(Path(__file__).parent / name_or_path.lower(), GAME, SUFFIXES, read_level)
    path = user_path(name_or_path)
    if levels_file := find_levels_file(path):
        return Garden(levels_file)
    if os.path.isfile(path):  # noqa: PTH113 (never raises)
        if path.suffix.lower() == GRID_SUFFIX or text_levels.game_of(read_text(path)):
            raise InputError(f"{path} is one room, not a pack. Give the folder that holds it.")
        return Garden(path)
    if not os.path.isdir(path):  # noqa: PTH112
        raise InputError(
            f"There is no Snowman pack {name_or_path!r}. Give a folder of rooms, the game's "
            f"{LEVELS_FILE}, or a built-in pack: {', '.join(BUILT_IN)}."
        )
    pack = FolderPack(path.resolve(), GAME, SUFFIXES, read_level)
    if not pack.files:
        raise InputError(f"{path} holds no rooms. A room is a {' or '.join(SUFFIXES)} file.")
    return pack
