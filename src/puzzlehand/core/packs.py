"""Packs: ordered sets of levels. A folder may carry a `pack.json` that gives its format."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Generic, Literal, Protocol

import msgspec

from puzzlehand.core import text_levels
from puzzlehand.core.errors import InputError
from puzzlehand.core.files import read_json, write_json
from puzzlehand.core.game import GameT_co, Level
from puzzlehand.core.limits import check_format

FORMAT = 1
MANIFEST = "pack.json"

Difficulty = Literal["easy", "medium", "hard"]


class Pack(Protocol[GameT_co]):
    @property
    def world(self) -> str:
        """A short name, such as `starter` or `baba`."""

    def level_ids(self) -> list[str]:
        """In playing order, without maps."""

    def load(self, level_id: str) -> Level[GameT_co]:
        """Read one level, without reading the others."""


class LevelFile(msgspec.Struct, frozen=True):
    text: str
    suffix: str = text_levels.SUFFIX


class NewLevel(msgspec.Struct, frozen=True):
    """A generated level, ready to be written."""

    file: LevelFile
    fingerprint: str
    """Equal for levels that are the same puzzle, however they are dressed."""


class Manifest(msgspec.Struct, omit_defaults=True):
    format: int
    game: str
    description: str = ""


class _Versioned(msgspec.Struct):
    format: int


def write_manifest(folder: Path, game: str, description: str) -> None:
    write_json(folder / MANIFEST, Manifest(FORMAT, game, description))


def natural_order(names: Iterable[str]) -> list[str]:
    """Sort so that `2level` comes before `10level`."""

    def key(name: str) -> tuple[list[str | tuple[int, str]], str]:
        parts = re.split(r"0*([0-9]+)", name.lower())
        # By length and then digits, as int() refuses a very long number.
        return [(len(part), part) if index % 2 else part for index, part in enumerate(parts)], name

    return sorted(names, key=key)


class FolderPack(Generic[GameT_co]):
    """A folder in which each file with one of `suffixes` is a level, named by its stem."""

    def __init__(
        self,
        folder: Path,
        game: str,
        suffixes: tuple[str, ...],
        read_level: Callable[[Path], Level[GameT_co]],
    ) -> None:
        self.folder = folder
        self.world = _world_name(folder.name, _read_description(folder / MANIFEST, game))
        self.files = _level_files(folder, suffixes)
        self._read_level = read_level

    def level_ids(self) -> list[str]:
        return natural_order(self.files)

    def load(self, level_id: str) -> Level[GameT_co]:
        if level_id not in self.files:
            some = ", ".join(self.level_ids()[:12])
            raise InputError(f"The pack {self.world} has no level {level_id!r}. It starts: {some}.")
        return self._read_level(self.folder / self.files[level_id])

    def shareable_file(self, level_id: str) -> Path | None:
        """The level's file, unless it may be a game's own, which is not the user's to publish."""
        return self.folder / self.files[level_id]


def _read_description(path: Path, game: str) -> str:
    """Refuses the manifest of another game or of a newer format."""
    if not path.exists():
        return ""
    check_format(path, "pack", read_json(path, _Versioned).format, FORMAT)
    manifest = read_json(path, Manifest)
    if manifest.game.strip().lower() != game:
        raise InputError(f"{path.parent} is a {manifest.game} pack. Give a {game} pack.")
    return manifest.description


def _world_name(folder_name: str, description: str) -> str:
    """Agents see this name, and people name a generated pack's folder after its secret seed."""
    seed = re.search(r"by puzzlehand \S+ from seed ([0-9]+)", description)
    if seed and re.search(rf"(?<![0-9])0*{seed[1]}(?![0-9])", folder_name):
        return "generated"
    return folder_name


_NOT_LEVELS = {MANIFEST, "world_data.txt", "layout.txt", "readme.txt", "license.txt"}


def _level_files(folder: Path, suffixes: tuple[str, ...]) -> dict[str, str]:
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (a world has a thousand files)
    except OSError as error:
        raise InputError(f"Cannot list the pack {folder}: {error.strerror}.") from None
    files: dict[str, str] = {}
    for name in names:
        if name[0] == "." or name.lower() in _NOT_LEVELS or not name.lower().endswith(suffixes):
            continue
        stem = name.rpartition(".")[0]
        if files.setdefault(stem, name) != name:
            raise InputError(f"{folder} has both {files[stem]} and {name}. Rename one.")
    return files
