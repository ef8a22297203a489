"""What single and vector environments both offer, beyond Gymnasium's interface."""

from puzzlehand.gym.episodes import Episodes
from puzzlehand.gym.settings import Settings
from puzzlehand.gym.views import renderer_of, view_of

METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}


class Puzzles:
    def __init__(self, settings: Settings, count: int, copy: bool = True) -> None:
        self._episodes = episodes = Episodes(settings, count)
        self._view, self._renderer = view_of(episodes, copy), renderer_of(episodes)
        self.level_ids = episodes.levels.ids
        """None where levels are generated: those go by number."""
        self.moves, self.planes = episodes.moves, episodes.layout.planes

    @property
    def depth(self) -> int | None:
        """That of generated levels. Setting it leaves the episodes in play as they are."""
        return self._episodes.levels.depth

    @depth.setter
    def depth(self, depth: int) -> None:
        self._episodes.levels.set_depth(depth)

    def fill_pool(self) -> None:
        """Generate the pool's levels of this depth now, and not as episodes first draw them."""
        self._episodes.fill_pool()
