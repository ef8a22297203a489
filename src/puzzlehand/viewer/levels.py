"""The levels that journals name, each read once however many runs played it."""

from pathlib import Path
from typing import Any

from puzzlehand import registry
from puzzlehand.backends.protocol import Place
from puzzlehand.core.errors import Error
from puzzlehand.core.game import Level
from puzzlehand.core.settings import load_settings
from puzzlehand.runs.events import Header
from puzzlehand.runs.verify import LevelSource, level_source


class Levels:
    def __init__(self, home: Path, moved_pack: str | None = None) -> None:
        self._home = home
        self._moved_pack = moved_pack
        self._sources: dict[tuple[str, str | None], LevelSource] = {}
        self._levels: dict[tuple[str, str | None, Place], Level[Any]] = {}

    def find(self, header: Header, place: Place) -> Level[Any]:
        """Raises Error if the level is gone, or is not the one that was played."""
        key = (header.game, header.pack, place)
        if key not in self._levels:
            try:
                self._levels[key] = self._read(header, header.pack, place)
            except Error:
                if not (header.pack and self._moved_pack):
                    raise
                self._levels[key] = self._read(header, self._moved_pack, place)
        return self._levels[key]

    def _read(self, header: Header, pack: str | None, place: Place) -> Level[Any]:
        key = (header.game, pack)
        if key not in self._sources:
            spec = registry.find_game(header.game)
            settings = load_settings(header.game, {"home": str(self._home)})
            self._sources[key] = level_source(spec, header, settings, pack)
        level = self._sources[key](place)
        if pack and level.par != place.par:
            raise Error(f"Level {place.key} has par {level.par}, and the run says {place.par}.")
        return level
