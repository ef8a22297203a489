"""Episodes played natively. Both kinds of environment are built on this."""

from typing import Any, NamedTuple

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from puzzlehand import registry
from puzzlehand.backends.batch import PASSED, PLAYING
from puzzlehand.core.errors import InputError
from puzzlehand.core.game import Game, Level
from puzzlehand.generate.splits import training_of
from puzzlehand.gym.layouts import Layout
from puzzlehand.gym.levels import GeneratedLevels, PackLevels
from puzzlehand.gym.settings import Settings

Flags = NDArray[np.bool_]


class _Ready(NamedTuple):
    level: Level[Any]
    stage: object


class _History(NamedTuple):
    number: int
    depth: int | None
    seed: int
    actions: list[int]


class Episodes:
    """One episode in each of `count` slots."""

    def __init__(
        self, settings: Settings, count: int, levels: PackLevels | GeneratedLevels | None = None
    ) -> None:
        training = training_of(settings.game)
        self.settings, self.spec = settings, registry.find_game(settings.game)
        self.levels = levels or _open_levels(settings)
        games = [level.new_game() for level in self.levels.known]
        self.layout = Layout(settings, training, games)
        self.moves = tuple(training.moves(games))
        self._batch = training.new_batch(count, len(self.moves))
        self._pool: dict[tuple[int, int | None], _Ready] = {
            (number, None): _Ready(level, self.layout.stage(game))
            for number, (level, game) in enumerate(zip(self.levels.known, games, strict=True))
        }

        self.numbers = np.zeros(count, np.int64)
        """That of each slot's level. Likewise `depths`, which are 0 in a pack."""
        self.depths = np.zeros(count, np.int64)
        self.standings = np.full(count, PLAYING, np.uint8)
        self._begun: dict[int, tuple[Level[Any], int]] = {}
        self._replays: dict[int, tuple[Game, int]] = {}

    def __len__(self) -> int:
        return len(self.numbers)

    def require_begun(self) -> None:
        if len(self._begun) < len(self):
            raise ResetNeeded("No episode has begun. Call reset() first.")

    def apply_options(self, options: dict[str, Any], *others: str) -> int | None:
        """Takes those of `reset`, and returns the number of the level that they name, if any."""
        known = ("level", "depth", *others)
        for name in options:
            if name not in known:
                raise InputError(f"reset has no option {name!r}. Use: {', '.join(known)}.")
        level = options.get("level")
        number = None if level is None else self.levels.number_of(_plain(level))
        if options.get("depth") is not None:
            self.levels.set_depth(_plain(options["depth"]))
        return number

    def start(self, slot: int, random: np.random.Generator, number: int | None = None) -> None:
        """One draw gives the level, unless it is named, and the seed of the game's own chance."""
        seed, drawn = divmod(random.bit_generator.random_raw() >> 1, self.levels.count)
        self._start(slot, drawn if number is None else number, self.levels.depth, seed)

    def _start(self, slot: int, number: int, depth: int | None, seed: int) -> None:
        level, stage = self._pool.get((number, depth)) or self._prepare(number, depth)
        self._batch.start(slot, stage, seed)
        self.numbers[slot], self.depths[slot], self.standings[slot] = number, depth or 0, PLAYING
        self._begun[slot] = level, seed
        self._replays.pop(slot, None)

    def _prepare(self, number: int, depth: int | None) -> _Ready:
        level = self.levels.load(number, depth)
        ready = _Ready(level, self.layout.stage(level.new_game()))
        if not self.levels.is_endless:
            self._pool[number, depth] = ready
        return ready

    def fill_pool(self) -> None:
        if self.levels.is_endless:
            raise InputError("There is no pool to fill. Give one, such as pool=5000.")
        for number in range(self.levels.count):
            if (number, self.levels.depth) not in self._pool:
                self._prepare(number, self.levels.depth)

    def step(self, actions: ArrayLike, shape: tuple[int, ...], resting: Flags) -> NDArray[Any]:
        """Returns the rewards: 1 for the move that passes a level, less the cost of each move."""
        self.require_begun()
        array = np.asarray(actions)
        if array.shape != shape:
            raise InputError(f"The actions have shape {array.shape}, not {shape}. Nothing moved.")
        if array.dtype.kind not in "iu":
            raise self._bad_action()
        played = (self.standings == PLAYING) & ~resting
        try:
            self._batch.step(np.ascontiguousarray(array, np.int64), resting, self.standings)
        except ValueError:
            raise self._bad_action() from None
        rewards: NDArray[np.float64] = (played & (self.standings == PASSED)).astype(np.float64)
        if self.settings.step_cost:
            rewards[played] -= self.settings.step_cost
        return rewards

    def _bad_action(self) -> InputError:
        known = ", ".join(f"{number} {move}" for number, move in enumerate(self.moves))
        return InputError(f"An action is one of the whole numbers {known}. Nothing moved.")

    def draw(self, planes: NDArray[np.uint8], chosen: Flags) -> None:
        self._batch.draw(planes, chosen)

    def level(self, slot: int) -> Level[Any]:
        self.require_begun()
        return self._begun[slot][0]

    def game(self, slot: int) -> Game:
        """A full simulator at the slot's position, caught up only when a view asks for it."""
        level, seed = self._begun[slot]
        game, played = self._replays.get(slot) or (level.new_game(seed), 0)
        actions = self._batch.actions(slot)
        for action in actions[played:]:
            game.step(self.moves[action])
        self._replays[slot] = game, len(actions)
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        numbers, depths = self.numbers.tolist(), self.depths.tolist()
        histories = {
            slot: _History(numbers[slot], depths[slot] or None, seed, self._batch.actions(slot))
            for slot, (_, seed) in self._begun.items()
        }
        return type(self), (self.settings, len(self), self.levels), histories

    def __setstate__(self, histories: dict[int, _History]) -> None:
        longest = max((len(history.actions) for history in histories.values()), default=0)
        turns = np.full((longest, len(self)), -1, np.int64)
        for slot, (number, depth, seed, actions) in histories.items():
            self._start(slot, number, depth, seed)
            turns[: len(actions), slot] = actions
        for turn in turns:
            self._batch.step(turn.clip(0), turn < 0, self.standings)


def _open_levels(settings: Settings) -> PackLevels | GeneratedLevels:
    if settings.pack is None:
        return GeneratedLevels(settings)
    return PackLevels(settings.game, settings.pack, settings.levels)


def _plain(option: object) -> object:
    """Gymnasium's wrappers for PyTorch and JAX turn a number among the options into an array."""
    return option.item() if isinstance(option, np.ndarray) and option.ndim == 0 else option
