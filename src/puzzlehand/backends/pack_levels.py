"""Finding the levels that a journal names in a pack, by their content."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Generic

from puzzlehand.backends.protocol import GameT, Place
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.errors import Error
from puzzlehand.core.game import Level
from puzzlehand.core.packs import FolderPack, Pack

LevelSource = Callable[[Place], Level[Any]]


class LevelMissing(Error):
    """A level that a run names is gone, or is no longer the same."""


class PackLevels(Generic[GameT]):
    """The pack may have grown or been renamed, and so may its files."""

    def __init__(self, spec: GameSpec[GameT, Any], pack: str) -> None:
        self._spec = spec
        self._name = pack
        self._here = os.path.abspath(pack)  # noqa: PTH100 (a relative name depends on the folder)

    def find(self, place: Place) -> Level[GameT]:
        return self._locate(place)[1]

    def shareable_file(self, place: Place) -> Path | None:
        level_id, pack = self._locate(place)[0], _opened(self._spec, self._name, self._here)
        return pack.shareable_file(level_id) if isinstance(pack, FolderPack) else None

    def _locate(self, place: Place) -> tuple[str, Level[GameT]]:
        with suppress(Error):
            level = _opened(self._spec, self._name, self._here).load(place.level)
            for reading in self._readings(level):
                if reading.content_hash() == place.content_hash:
                    return place.level, reading
        if place.content_hash not in self._by_content:
            raise LevelMissing(
                f"Level {place.key} has changed since this run began, or is not in {self._name}. "
                "Restore its file, or give the pack that has it with --pack."
            )
        return self._by_content[place.content_hash]

    @cached_property
    def _by_content(self) -> dict[str, tuple[str, Level[GameT]]]:
        _opened.cache_clear()
        try:
            pack = _opened(self._spec, self._name, self._here)
            level_ids = pack.level_ids()
        except Error as error:
            raise LevelMissing(f"{error} If the run's pack has moved, give --pack.") from None
        levels: dict[str, tuple[str, Level[GameT]]] = {}
        for level_id in level_ids:
            with suppress(Error):
                for reading in self._readings(pack.load(level_id)):
                    levels.setdefault(reading.content_hash(), (level_id, reading))
        return levels

    def _readings(self, level: Level[GameT]) -> Iterator[Level[GameT]]:
        yield level
        yield from self._spec.older_readings(level)


@lru_cache(maxsize=8)
def _opened(spec: GameSpec[Any, Any], pack: str, here: str) -> Pack[Any]:
    """So that a trial does not list its whole pack. A stale list only costs a second look."""
    return spec.open_pack(pack)
