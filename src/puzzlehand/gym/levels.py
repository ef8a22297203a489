"""Where episodes get their levels: a pack, or the generator. Each numbers its levels from 0."""

import warnings
from collections.abc import Sequence
from typing import Any

from puzzlehand import registry
from puzzlehand.core.errors import InputError
from puzzlehand.core.game import Level
from puzzlehand.core.limits import positive
from puzzlehand.generate import splits
from puzzlehand.gym.settings import Settings


class PackLevels:
    """It holds the levels themselves, so a copy in another process needs no files."""

    is_endless = False
    depth = None

    def __init__(self, game: str, pack: str, ids: Sequence[str] | None) -> None:
        opened = registry.find_game(game).open_pack(str(pack))
        chosen = opened.level_ids() if ids is None else [ids] if isinstance(ids, str) else ids
        if not chosen:
            raise InputError(
                "levels is empty. Name at least one, or leave it out for the whole pack."
            )
        self.ids = list(dict.fromkeys(chosen))
        self.known = [opened.load(level_id) for level_id in self.ids]
        self.count = len(self.ids)
        for level_id, level in zip(self.ids, self.known, strict=True):
            for warning in level.warnings:
                warnings.warn(f"{level_id}: {warning}", stacklevel=3)

    def set_depth(self, depth: object) -> None:
        raise InputError("depth is for generated levels. Use v1, with no pack.")

    def number_of(self, level: object) -> int:
        if level not in self.ids:
            some = ", ".join(self.ids[:12])
            raise InputError(f"There is no level {level!r} here. The ids start: {some}.")
        return self.ids.index(str(level))

    def load(self, number: int, depth: int | None) -> Level[Any]:
        return self.known[number]


class GeneratedLevels:
    ids = None
    known: Sequence[Level[Any]] = ()

    def __init__(self, settings: Settings) -> None:
        self._game, self._split = settings.game, settings.split or "train"
        splits.check_split(self._split)
        self.is_endless = settings.pool is None
        self.count = splits.LEVEL_NUMBERS if self.is_endless else positive("pool", settings.pool)
        depths, difficulty = splits.training_of(self._game).depths, settings.difficulty or "easy"
        if difficulty not in depths:
            raise InputError(f"There is no difficulty {difficulty!r}. Use: {', '.join(depths)}.")
        self.set_depth(depths[difficulty] if settings.depth is None else settings.depth)

    def set_depth(self, depth: object) -> None:
        self.depth = splits.checked_depth(self._game, depth)

    def number_of(self, level: object) -> int:
        return splits.checked_number(level, self.count)

    def load(self, number: int, depth: int | None) -> Level[Any]:
        return splits.numbered_level(self._game, self._split, depth or self.depth, number)
