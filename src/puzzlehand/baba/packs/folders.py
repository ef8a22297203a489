"""Opening a pack by its built-in name or its folder."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

import msgspec

from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.levels.level_file import LevelFile
from puzzlehand.baba.levels.metadata import (
    WORLD_FILE,
    LevelInfo,
    WorldInfo,
    read_level_info,
    read_world_info,
)
from puzzlehand.baba.levels.reader import SUFFIXES, read_level, read_level_file
from puzzlehand.baba.levels.text_format import GAME
from puzzlehand.baba.packs.map_order import map_order
from puzzlehand.core.errors import Error, InputError
from puzzlehand.core.files import read_json, user_path
from puzzlehand.core.packs import MANIFEST, FolderPack, natural_order

if TYPE_CHECKING:
    from puzzlehand.baba.game import BabaGame  # noqa: F401 (named in a base class)

WORLDS = ("isles",)
BUILT_IN = ("starter", "standard", "ladder", *WORLDS)


def open_pack(name_or_path: str) -> "BabaPack":
    """A built-in name wins over a folder of that name, which `./starter` still reaches."""
    if (name := name_or_path.strip().lower()) in BUILT_IN:
        return BabaPack(Path(__file__).parent / name)
    folder = user_path(name_or_path)
    if not name or not folder.is_dir():
        raise InputError(
            f"There is no Baba pack {name_or_path!r}. "
            f"Give {' or '.join(BUILT_IN)}, or a folder of level files."
        )
    pack = BabaPack(folder.resolve())
    if not pack.files:
        raise InputError(
            f"{folder} holds no level files ({', '.join(SUFFIXES)}). "
            "Give the folder that does, such as the game's Data/Worlds/baba."
        )
    return pack


class _Manifest(msgspec.Struct):
    """What a `pack.json` adds to make its folder a world."""

    start: str = ""
    first_level: str = ""


class BabaPack(FolderPack["BabaGame"]):
    """A folder of levels. Its maps set the order, and are not levels themselves."""

    def __init__(self, folder: Path) -> None:
        # Text files in one of the game's worlds are notes and credits.
        is_world = (folder / WORLD_FILE).is_file()
        super().__init__(folder, GAME, (".l",) if is_world else SUFFIXES, read_level)

    def level_ids(self) -> list[str]:
        return list(self._order)

    def load(self, level_id: str) -> BabaLevel:
        if self._map(level_id):
            raise InputError(f"{level_id} is a map of {self.world}, not a level. Choose a level.")
        return cast(BabaLevel, super().load(level_id))

    @cached_property
    def info(self) -> WorldInfo | None:
        """None unless it is a world."""
        if (world := read_world_info(self.folder)) or not (path := self.folder / MANIFEST).exists():
            return world
        found = read_json(path, _Manifest)
        start, first_level = found.start.strip(), found.first_level.strip()
        return WorldInfo("", "", start, first_level) if start else None

    def level_file(self, level_id: str) -> LevelFile:
        return read_level_file(self.folder / self.files[level_id])

    def shareable_file(self, level_id: str) -> Path | None:
        return (
            None
            if self.files[level_id].lower().endswith(".l")
            else super().shareable_file(level_id)
        )

    @cached_property
    def _order(self) -> list[str]:
        maps = {stem.lower(): info for stem in self.files if (info := self._map(stem))}
        if len(maps) == len(self.files):
            raise InputError(f"{self.folder} holds only maps. Give a folder that has levels.")
        on_maps = map_order(self.info.top_map, maps) if self.info else []
        rank = {stem: index for index, stem in enumerate(on_maps)}
        levels = [stem for stem in natural_order(self.files) if stem.lower() not in maps]
        return sorted(levels, key=lambda stem: rank.get(stem.lower(), len(rank)))

    def _map(self, stem: str) -> LevelInfo | None:
        name = self.files.get(stem, "")
        is_games = name.lower().endswith(".l")
        if not (is_games or (name and self.info)):
            return None
        try:
            info = read_level_info(self.folder / name) if is_games else self.level_file(stem).info
        except Error:
            # One damaged level must not close the pack; loading it reports the fault.
            return None
        return info if info.is_map else None
