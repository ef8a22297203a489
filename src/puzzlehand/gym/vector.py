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
from puzzlehand.core.limits import positive
from puzzlehand.gym.common import METADATA, Puzzles
from puzzlehand.gym.episodes import Flags
from puzzlehand.gym.interop import level_ids
from puzzlehand.gym.settings import Settings
from puzzlehand.gym.views import view_of

MAX_EPISODE_STEPS = 200
POOL = 5_000


class PuzzleVectorEnv(Puzzles, VectorEnv[Any, Any, Any]):
    """It gives what a `SyncVectorEnv` of `PuzzleEnv`s with a time limit gives, seed for seed."""

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str,
        pack: str | None = "starter",
        *,
        num_envs: int = 1,
        max_episode_steps: int | None = MAX_EPISODE_STEPS,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        **settings: Any,
    ) -> None:
        self.num_envs = positive("num_envs", num_envs)
        self._step_limit = _step_limit(max_episode_steps)
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**METADATA, "autoreset_mode": self.autoreset_mode}
        super().__init__(Settings(game, pack, **settings), self.num_envs, copy)
        self.single_observation_space = self._view.space()
        self.single_action_space = spaces.Discrete(len(self.moves))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.render_mode = self._episodes.settings.render_mode

        self._final_view = view_of(self._episodes, copy)
        self._ids = None if self.level_ids is None else level_ids(self.level_ids)
        self._randoms: dict[int, np.random.Generator] = {}
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended = np.zeros(self.num_envs, np.bool_)
        """Episodes that are over, and that the next step restarts."""
        self._all = ~self._ended

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """One seed `s` means `s`, `s + 1` and so on. Options: `level`, `depth`, `reset_mask`."""
        options, seeds = options or {}, self._seeds_of(seed)
        chosen = np.array(options.get("reset_mask", self._all), np.bool_)
        if chosen.shape != self._all.shape:
            raise InputError(f"reset_mask should hold {self.num_envs} flags. Nothing was reset.")
        if not chosen.all():
            self._episodes.require_begun()
        number = self._episodes.apply_options(options, "reset_mask")
        if isinstance(seed, int):
            super().reset(seed=seed)
        for slot in np.flatnonzero(chosen).tolist():
            if seeds[slot] is not None or slot not in self._randoms:
                self._randoms[slot], _ = seeding.np_random(seeds[slot])
            self._episodes.start(slot, self._randoms[slot], number)
        self._steps[chosen], self._ended[chosen] = 0, False
        return self._view.observe(self._all), self._info(chosen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Any, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        rewards = self._episodes.step(actions, (self.num_envs,), resting=self._ended)
        self._steps += 1
        self._restart(self._ended)
        terminated = self._episodes.standings != PLAYING
        truncated = self._steps >= self._step_limit
        ended, final = terminated | truncated, {}
        if self.autoreset_mode == AutoresetMode.NEXT_STEP:
            self._ended = ended
        elif ended.any():
            final = {
                "final_obs": self._final_view.observe(ended),
                "_final_obs": ended,
                "final_info": self._info(ended),
                "_final_info": ended.copy(),
            }
            self._restart(ended)
        info = self._info(self._all) | final
        return self._view.observe(self._all), rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        self._episodes.require_begun()
        return tuple(self._renderer.observe(self._all)) if self._renderer else None

    def _restart(self, chosen: Flags) -> None:
        for slot in chosen.nonzero()[0].tolist():
            self._episodes.start(slot, self._randoms[slot])
            self._steps[slot] = 0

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
        episodes = self._episodes
        info: dict[str, Any] = {"is_success": episodes.standings == PASSED}
        if self._ids is None:
            info["level"], info["depth"] = episodes.numbers.copy(), episodes.depths.copy()
        else:
            info["level"] = self._ids[episodes.numbers]
        return info | {f"_{key}": told.copy() for key in info}


def make_v1(**settings: Any) -> PuzzleVectorEnv:
    """With a pool, since generating a level takes as long as thousands of steps."""
    pool = {"pool": POOL} if settings.get("pack") is None else {}
    defaults: dict[str, Any] = {"autoreset_mode": AutoresetMode.SAME_STEP, **pool}
    return PuzzleVectorEnv(**defaults | settings)


def _step_limit(steps: int | None) -> int:
    """`gymnasium.make` takes -1 for no limit."""
    return 1 << 62 if steps is None or steps == -1 else positive("max_episode_steps", steps)


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    for known in (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP):
        if mode in (known, known.value):
            return known
    raise InputError(f"autoreset_mode is {mode!r}. Use NextStep or SameStep.")
