"""The three ways to observe episodes. Each gives one observation for every slot."""

import string
from typing import Any, Literal, Protocol

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray

from puzzlehand.backends.protocol import Observation, Place
from puzzlehand.core.errors import InputError
from puzzlehand.gym.episodes import Episodes

ViewName = Literal["tensor", "text", "rgb"]
RenderMode = Literal["ansi", "rgb_array"]

_TEXT_BASE, _TEXT_PER_CELL = 4096, 32
"""With these, only a board that has filled up with odd stacks is ever cut short."""
_MOST_CELL_PIXELS = 160


class View(Protocol):
    def space(self) -> Space[Any]: ...

    def observe(self) -> Any:
        """Indexed by slot."""


class TensorView:
    """Without `copy`, every observation is the same array, written over."""

    def __init__(self, episodes: Episodes, copy: bool) -> None:
        self._episodes = episodes
        self._shape = (len(episodes.planes), episodes.height, episodes.width)
        self._buffer = None if copy else self._new_buffer()

    def space(self) -> spaces.Box:
        return spaces.Box(0, 1, self._shape, np.uint8)

    def observe(self) -> NDArray[np.uint8]:
        planes = self._new_buffer() if self._buffer is None else self._buffer
        self._episodes.draw(planes)
        return planes

    def _new_buffer(self) -> NDArray[np.uint8]:
        return np.empty((len(self._episodes), *self._shape), np.uint8)


class TextView:
    """The board as the tools print it."""

    def __init__(self, episodes: Episodes) -> None:
        self._episodes = episodes
        self._longest = _TEXT_BASE + _TEXT_PER_CELL * episodes.width * episodes.height

    def space(self) -> spaces.Text:
        return spaces.Text(self._longest, charset=string.printable)

    def observe(self) -> tuple[str, ...]:
        return tuple(map(self._text, range(len(self._episodes))))

    def _text(self, slot: int) -> str:
        text = self._episodes.spec.view(_seen(self._episodes, slot)).text()
        return text.encode("ascii", "backslashreplace").decode()[: self._longest]


class RgbView:
    """A smaller level lies at the top left, on black."""

    def __init__(self, episodes: Episodes, cell_pixels: int) -> None:
        if not isinstance(cell_pixels, int) or not 1 <= cell_pixels <= _MOST_CELL_PIXELS:
            raise InputError(f"cell_pixels is {cell_pixels!r}. Give 1 to {_MOST_CELL_PIXELS}.")
        self._episodes, self._cell_pixels = episodes, cell_pixels
        self._shape = (episodes.height * cell_pixels, episodes.width * cell_pixels, 3)

    def space(self) -> spaces.Box:
        return spaces.Box(0, 255, self._shape, np.uint8)

    def observe(self) -> NDArray[np.uint8]:
        from puzzlehand.art.picture import picture

        frames = np.zeros((len(self._episodes), *self._shape), np.uint8)
        for slot, frame in enumerate(frames):
            scene = self._episodes.spec.scene_of(_seen(self._episodes, slot).board)
            image = picture(scene, self._cell_pixels)
            frame[: image.height, : image.width] = np.asarray(image)
        return frames


def view_of(episodes: Episodes, name: ViewName, cell_pixels: int, copy: bool = True) -> View:
    match name:
        case "tensor":
            return TensorView(episodes, copy)
        case "text":
            return TextView(episodes)
        case "rgb":
            return RgbView(episodes, cell_pixels)
    raise InputError(f"There is no view {name!r}. Use tensor, text or rgb.")


def renderer_of(episodes: Episodes, mode: RenderMode | None, cell_pixels: int) -> View | None:
    match mode:
        case None:
            return None
        case "ansi":
            return TextView(episodes)
        case "rgb_array":
            return RgbView(episodes, cell_pixels)
    raise InputError(f"There is no render_mode {mode!r}. Use ansi or rgb_array.")


def _seen(episodes: Episodes, slot: int) -> Observation[Any, Any]:
    """With no level id or name, so that an observation depends on the position alone."""
    game, place = episodes.game(slot), Place("", "")
    board = episodes.spec.board_of(game, place)
    return Observation(
        backend="sim",
        place=place,
        board=board,
        game=game,
        board_hash=game.board_hash(),
        at_start=False,
    )
