"""Many games at a time, stepped in one native call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from puzzlehand.backends.batch import PASSED, PLAYING
from puzzlehand.core.errors import InputError
from puzzlehand.gym.episodes import Episodes, read_setup
from puzzlehand.gym.single import METADATA, check_options, require_reset
from puzzlehand.gym.views import RenderMode, ViewName, renderer_of, view_of

MAX_EPISODE_STEPS = 200

Flags = NDArray[np.bool_]


class PuzzleVectorEnv(VectorEnv[Any, Any, Any]):
    """It gives what a `SyncVectorEnv` of `PuzzleEnv`s with a time limit gives, seed for seed."""

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str,
        pack: str = "starter",
        *,
        num_envs: int = 1,
        max_episode_steps: int | None = MAX_EPISODE_STEPS,
        copy: bool = True,
        levels: Sequence[str] | None = None,
        view: ViewName = "tensor",
        size: tuple[int, int] | None = None,
        planes: Sequence[str] | None = None,
        cell_pixels: int = 16,
        render_mode: RenderMode | None = None,
    ) -> None:
        self.num_envs = _positive("num_envs", num_envs)
        self._step_limit = _step_limit(max_episode_steps)
        self._episodes = episodes = Episodes(read_setup(game, pack, levels, size, planes), num_envs)
        self._view = view_of(episodes, view, cell_pixels, copy)
        self._renderer = renderer_of(episodes, render_mode, cell_pixels)
        self.level_ids, self.moves, self.planes = (
            episodes.level_ids,
            episodes.moves,
            episodes.planes,
        )
        self.single_observation_space = self._view.space()
        self.single_action_space = spaces.Discrete(len(self.moves))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = render_mode

        self._randoms: dict[int, np.random.Generator] = {}
        self._steps = np.zeros(num_envs, np.int64)
        self._ended = np.zeros(num_envs, np.bool_)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """One seed `s` stands for `s`, `s + 1` and so on. Options: `level` and `reset_mask`."""
        check_options(options, "level", "reset_mask")
        options, seeds = options or {}, self._seeds_of(seed)
        chosen = np.array(options.get("reset_mask", np.ones(self.num_envs)), np.bool_)
        if chosen.shape != self._ended.shape:
            raise InputError(f"reset_mask should hold {self.num_envs} flags. Nothing was reset.")
        if not chosen.all():
            require_reset(self._episodes)
        if isinstance(seed, int):
            super().reset(seed=seed)
        for slot in np.flatnonzero(chosen).tolist():
            if seeds[slot] is not None or slot not in self._randoms:
                self._randoms[slot], _ = seeding.np_random(seeds[slot])
            self._episodes.start(slot, self._randoms[slot], options.get("level"))
        self._steps[chosen], self._ended[chosen] = 0, False
        return self._view.observe(), self._info(chosen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Any, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """An episode that ended in the last step starts afresh in this one, and takes no action."""
        episodes, restarting = self._episodes, self._ended
        require_reset(episodes)
        checked = episodes.checked_actions(actions, (self.num_envs,))
        for slot in np.flatnonzero(restarting).tolist():
            episodes.start(slot, self._randoms[slot])
        rewards = episodes.step(checked, resting=restarting)
        self._steps += 1
        self._steps[restarting] = 0
        terminated, truncated = episodes.standings != PLAYING, self._steps >= self._step_limit
        self._ended = terminated | truncated
        info = self._info(np.ones(self.num_envs, np.bool_))
        return self._view.observe(), rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        require_reset(self._episodes)
        return tuple(self._renderer.observe()) if self._renderer else None

    def _seeds_of(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int):
            return range(seed, seed + self.num_envs)
        if not isinstance(seed, Sequence) or len(seed) != self.num_envs:
            raise InputError(f"Give one int as the seed, or a list of {self.num_envs}.")
        return seed

    def _info(self, told: Flags) -> dict[str, Any]:
        """In Gymnasium's form, where `_key` flags the environments that `key` speaks for."""
        return {
            "level": self._episodes.levels.copy(),
            "_level": told,
            "is_success": self._episodes.standings == PASSED,
            "_is_success": told.copy(),
        }


def _positive(name: str, value: int) -> int:
    if not isinstance(value, int | np.integer) or value < 1:
        raise InputError(f"{name} is {value!r}. Give a whole number above 0.")
    return int(value)


def _step_limit(steps: int | None) -> float:
    """`gymnasium.make` takes -1 for no limit."""
    return np.inf if steps is None or steps == -1 else _positive("max_episode_steps", steps)
