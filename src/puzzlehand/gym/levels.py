"""Where episodes get their levels: a pack, or the generator. Each numbers its levels from 0."""

import itertools
import warnings
from collections.abc import Iterable, Sequence
from typing import Any, get_args

import numpy as np

from puzzlehand import registry
from puzzlehand.backends.batch import Piece, Training
from puzzlehand.core.errors import InputError, Refusal
from puzzlehand.core.game import Level
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.solving import Budget
from puzzlehand.gym.settings import Settings, Split, positive

LEVEL_NUMBERS = 1 << 40
"""How many a split has at each depth."""
_TEST_ONE_IN = 5


def training_of(game: str) -> Training[Any]:
    spec = registry.find_game(game)
    if not (training := spec.training()):
        raise Refusal(f"{spec.title} has no Gymnasium environment.")
    return training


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
    """A level depends on the game, the split, the depth and its number, and on nothing else."""

    ids = None
    known: Sequence[Level[Any]] = ()

    def __init__(self, settings: Settings) -> None:
        self._game, self._split = settings.game, settings.split or "train"
        if self._split not in get_args(Split):
            raise InputError(f"There is no split {self._split!r}. Use train or test.")
        self.is_endless = settings.pool is None
        self.count = LEVEL_NUMBERS if self.is_endless else positive("pool", settings.pool)
        depths, difficulty = training_of(self._game).depths, settings.difficulty or "easy"
        if difficulty not in depths:
            raise InputError(f"There is no difficulty {difficulty!r}. Use: {', '.join(depths)}.")
        self.set_depth(depths[difficulty] if settings.depth is None else settings.depth)

    def set_depth(self, depth: object) -> None:
        asked, deepest = positive("depth", depth), training_of(self._game).deepest
        if asked > deepest:
            raise InputError(f"depth is {asked}. Give 1 to {deepest}, or play a deeper pack.")
        self.depth = asked

    def number_of(self, level: object) -> int:
        if not isinstance(level, int | np.integer) or not 0 <= level < self.count:
            raise InputError(f"There is no level {level!r} here. Give 0 to {self.count - 1}.")
        return int(level)

    def load(self, number: int, depth: int | None) -> Level[Any]:
        training, least = training_of(self._game), depth or self.depth
        hashes = (content_hash((self._split, number, attempt)) for attempt in itertools.count())
        drafts = (training.new_level(int(each, 16) >> 2, least) for each in hashes)
        ours = (level for level in drafts if split_of(training.pieces(level)) == self._split)
        return next(level for level in ours if least == 1 or self._depth_of(level) >= least)

    def _depth_of(self, level: Level[Any]) -> int:
        if level.depth is not None:
            return level.depth
        spec, game = registry.find_game(self._game), level.new_game()
        route = spec.solve(game, "moves", Budget(seconds=None, threads=1), None).route
        return len(spec.generator.turning_points(game, route or ""))


def split_of(pieces: Iterable[Piece]) -> Split:
    """It goes by the puzzle, so however and at whatever depth one is made, it has one split."""
    return "test" if int(content_hash(puzzle_of(pieces)), 16) % _TEST_ONE_IN == 0 else "train"


def puzzle_of(pieces: Iterable[Piece]) -> list[Piece]:
    """The same for boards that are turned, mirrored or shifted: the least of the eight views."""
    views = []
    upright = list(pieces)
    transposed = [(role, [(y, x, word) for x, y, word in places]) for role, places in upright]
    for board in (upright, transposed):
        xs, ys, _ = zip(*(place for _, places in board for place in places), strict=True)
        for x0, y0 in itertools.product((min(xs), max(xs)), (min(ys), max(ys))):
            view: list[Piece] = [
                (role, sorted([(abs(x - x0), abs(y - y0), word) for x, y, word in places]))
                for role, places in board
            ]
            views.append(sorted(view))
    return min(views)
