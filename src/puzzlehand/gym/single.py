"""One game at a time, as a `gymnasium.Env`."""

from typing import Any

import gymnasium
import numpy as np

from puzzlehand.backends.batch import PASSED, PLAYING
from puzzlehand.core.game import Level
from puzzlehand.gym.common import METADATA, Puzzles
from puzzlehand.gym.settings import Settings

_YES, _NO = np.ones(1, np.bool_), np.zeros(1, np.bool_)


class PuzzleEnv(Puzzles, gymnasium.Env[Any, np.int64]):
    """Each episode is one level. The move that passes it earns 1. See `Settings` for the rest."""

    metadata = METADATA

    def __init__(self, game: str, pack: str | None = "starter", **settings: Any) -> None:
        super().__init__(Settings(game, pack, **settings), 1)
        self.observation_space = self._view.space()
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self.render_mode = self._episodes.settings.render_mode

    @property
    def level(self) -> Level[Any]:
        """The one in play, with its `par` and `new_game()`."""
        return self._episodes.level(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Options: the `level` of this episode, and the `depth` from now on."""
        number = self._episodes.apply_options(options or {})
        super().reset(seed=seed)
        self._episodes.start(0, self.np_random, number)
        return self._view.observe(_YES)[0], self._info()

    def step(self, action: np.int64 | int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        reward = float(self._episodes.step(action, (), resting=_NO)[0])
        terminated = bool(self._episodes.standings[0] != PLAYING)
        return self._view.observe(_YES)[0], reward, terminated, False, self._info()

    def render(self) -> Any:
        self._episodes.require_begun()
        return self._renderer.observe(_YES)[0] if self._renderer else None

    def _info(self) -> dict[str, Any]:
        episodes = self._episodes
        number, passed = int(episodes.numbers[0]), bool(episodes.standings[0] == PASSED)
        if self.level_ids:
            return {"level": self.level_ids[number], "is_success": passed}
        return {"level": number, "depth": int(episodes.depths[0]), "is_success": passed}
