"""Episodes on a pack's levels, played natively. Both kinds of environment are built on this."""

import warnings
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlehand import registry
from puzzlehand.backends.batch import PASSED, PLAYING
from puzzlehand.core.errors import InputError
from puzzlehand.core.game import Game, Level
from puzzlehand.core.limits import MAX_SIDE


class Setup(msgspec.Struct, frozen=True):
    """It holds the levels themselves, so a copy in another process needs no files."""

    game: str
    levels: dict[str, Level[Any]]
    size: tuple[int, int] | None
    planes: tuple[str, ...] | None


def read_setup(
    game: str,
    pack: str,
    levels: Sequence[str] | None,
    size: tuple[int, int] | None,
    planes: Sequence[str] | None,
) -> Setup:
    opened = registry.find_game(game).open_pack(str(pack))
    ids = opened.level_ids() if levels is None else [levels] if isinstance(levels, str) else levels
    if not ids:
        raise InputError("levels is empty. Name at least one, or leave it out for the whole pack.")
    loaded = {level_id: opened.load(level_id) for level_id in ids}
    for level_id, level in loaded.items():
        for warning in level.warnings:
            warnings.warn(f"{level_id}: {warning}", stacklevel=3)
    return Setup(game, loaded, size, None if planes is None else tuple(planes))


class Episodes:
    """One episode in each of `count` slots."""

    def __init__(self, setup: Setup, count: int) -> None:
        self.setup = setup
        self.spec = registry.find_game(setup.game)
        self.level_ids = list(setup.levels)
        starts = [level.new_game() for level in setup.levels.values()]
        batching = self.spec.batching(starts)
        self.moves = tuple(batching.moves)
        self.planes = _checked_planes(setup.planes, batching.planes)
        self.width, self.height = _checked_size(setup.size, starts)
        self._batch = batching.new_batch(self.planes, self.width, self.height, count)

        self.levels: NDArray[np.object_] = np.full(count, None, object)
        """The id of each slot's level."""
        self.standings = np.full(count, PLAYING, np.uint8)
        self._seeds: list[int | None] = [None] * count
        self._replays: dict[int, tuple[Game, int]] = {}

    def __len__(self) -> int:
        return len(self._seeds)

    @property
    def have_begun(self) -> bool:
        return None not in self._seeds

    def start(self, slot: int, random: np.random.Generator, level_id: str | None = None) -> None:
        """One draw gives the level, unless it is named, and the seed of the game's own chance."""
        if level_id is not None and level_id not in self.level_ids:
            some = ", ".join(self.level_ids[:12])
            raise InputError(f"There is no level {level_id!r} here. The ids start: {some}.")
        seed, level = divmod(int(random.integers(1 << 63)), len(self.level_ids))
        self._start(slot, level if level_id is None else self.level_ids.index(level_id), seed)

    def _start(self, slot: int, level: int, seed: int) -> None:
        self._batch.start(slot, level, seed)
        self.levels[slot], self._seeds[slot] = self.level_ids[level], seed
        self.standings[slot] = PLAYING
        self._replays.pop(slot, None)

    def checked_actions(self, actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
        array = np.asarray(actions)
        if array.shape != shape:
            raise InputError(f"The actions have shape {array.shape}, not {shape}. Nothing moved.")
        if array.dtype.kind not in "iu" or array.min() < 0 or array.max() >= len(self.moves):
            known = ", ".join(f"{number} {move}" for number, move in enumerate(self.moves))
            raise InputError(f"An action is one of the whole numbers {known}. Nothing moved.")
        return np.ascontiguousarray(array, np.int64)

    def step(self, actions: NDArray[np.int64], resting: NDArray[np.bool_]) -> NDArray[np.float64]:
        """Returns the rewards: 1 for the move that passes a level."""
        was_playing = self.standings == PLAYING
        self._batch.step(actions, resting, self.standings)
        rewards: NDArray[np.float64] = (was_playing & (self.standings == PASSED)).astype(np.float64)
        return rewards

    def draw(self, planes: NDArray[np.uint8]) -> None:
        self._batch.draw(planes)

    def game(self, slot: int) -> Game:
        """A full simulator at the slot's position, caught up only when a view asks for it."""
        game, played = self._replays.get(slot) or (self._new_game(slot), 0)
        actions = self._batch.actions(slot)
        for action in actions[played:]:
            game.step(self.moves[action])
        self._replays[slot] = game, len(actions)
        return game

    def _new_game(self, slot: int) -> Game:
        game: Game = self.setup.levels[self.levels[slot]].new_game(self._seeds[slot] or 0)
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        histories = {
            slot: (self.level_ids.index(self.levels[slot]), seed, self._batch.actions(slot))
            for slot, seed in enumerate(self._seeds)
            if seed is not None
        }
        return type(self), (self.setup, len(self)), histories

    def __setstate__(self, histories: dict[int, tuple[int, int, list[int]]]) -> None:
        longest = max((len(actions) for _, _, actions in histories.values()), default=0)
        turns = np.full((longest, len(self)), -1, np.int64)
        for slot, (level, seed, actions) in histories.items():
            self._start(slot, level, seed)
            turns[: len(actions), slot] = actions
        for turn in turns:
            self.step(turn, resting=turn < 0)


def _checked_planes(given: Sequence[str] | None, needed: Sequence[str]) -> tuple[str, ...]:
    if given is None:
        return tuple(needed)
    if lacking := [name for name in needed if name not in given]:
        raise InputError(f"planes lacks what these levels can hold. Add: {', '.join(lacking)}.")
    if not all(isinstance(name, str) for name in given) or len(set(given)) < len(given):
        raise InputError("planes should be a list of names, each given once.")
    return tuple(given)


def _checked_size(given: tuple[int, int] | None, games: Sequence[Game]) -> tuple[int, int]:
    needed = max(game.width for game in games), max(game.height for game in games)
    if given is None:
        return needed
    most = MAX_SIDE + 2
    widths, heights = (range(side, most + 1) for side in needed)
    match given:
        case (width, height) if width in widths and height in heights:
            return int(width), int(height)
    raise InputError(
        f"size is {given!r}. Give a width and height, border included, "
        f"from {needed}, which these levels need, up to {most} each."
    )
