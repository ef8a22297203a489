"""One game at a time, as a `gymnasium.Env`."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from puzzlehand.backends.batch import PASSED, PLAYING
from puzzlehand.core.errors import InputError
from puzzlehand.gym.episodes import Episodes, read_setup
from puzzlehand.gym.views import RenderMode, ViewName, renderer_of, view_of

METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}


class PuzzleEnv(gymnasium.Env[Any, np.int64]):
    """Each episode is one level of a pack. The move that passes it earns 1, and any other 0."""

    metadata = METADATA

    def __init__(
        self,
        game: str,
        pack: str = "starter",
        *,
        levels: Sequence[str] | None = None,
        view: ViewName = "tensor",
        size: tuple[int, int] | None = None,
        planes: Sequence[str] | None = None,
        cell_pixels: int = 16,
        render_mode: RenderMode | None = None,
    ) -> None:
        self._episodes = episodes = Episodes(read_setup(game, pack, levels, size, planes), 1)
        self._view = view_of(episodes, view, cell_pixels)
        self._renderer = renderer_of(episodes, render_mode, cell_pixels)
        self.level_ids, self.moves, self.planes = (
            episodes.level_ids,
            episodes.moves,
            episodes.planes,
        )
        self.observation_space = self._view.space()
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """`options={"level": id}` chooses the level, which is otherwise drawn at random."""
        check_options(options, "level")
        super().reset(seed=seed)
        self._episodes.start(0, self.np_random, (options or {}).get("level"))
        return self._view.observe()[0], self._info()

    def step(self, action: np.int64 | int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        require_reset(self._episodes)
        actions = self._episodes.checked_actions(action, ())
        reward = float(self._episodes.step(actions, np.zeros(1, np.bool_))[0])
        terminated = bool(self._episodes.standings[0] != PLAYING)
        return self._view.observe()[0], reward, terminated, False, self._info()

    def render(self) -> Any:
        require_reset(self._episodes)
        return self._renderer.observe()[0] if self._renderer else None

    def _info(self) -> dict[str, Any]:
        passed = bool(self._episodes.standings[0] == PASSED)
        return {"level": self._episodes.levels[0], "is_success": passed}


def check_options(options: dict[str, Any] | None, *known: str) -> None:
    for name in options or ():
        if name not in known:
            raise InputError(f"reset has no option {name!r}. Use: {', '.join(known)}.")


def require_reset(episodes: Episodes) -> None:
    if not episodes.have_begun:
        raise ResetNeeded("No episode has begun. Call reset() first.")
