"""The three ways to observe episodes. Each gives one observation for every slot."""

import math
import string
import weakref
from typing import Any, Protocol

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray

from puzzlehand.backends.protocol import Observation, Place
from puzzlehand.core.errors import InputError
from puzzlehand.gym.episodes import Episodes, Flags
from puzzlehand.gym.interop import BoardText

_TEXT_BASE, _TEXT_PER_CELL = 4096, 32
"""With these, only a board that has filled up with odd stacks is ever cut short."""
_MOST_CELL_PIXELS = 160
_MOST_SPARE = 2


class View(Protocol):
    def space(self) -> Space[Any]: ...

    def observe(self, chosen: Flags) -> Any:
        """Indexed by slot. The entry of a slot that is not chosen means nothing."""


class TensorView:
    """Without `copy`, every observation is the same array, written over."""

    def __init__(self, episodes: Episodes, copy: bool) -> None:
        self._episodes = episodes
        self._shape = (len(episodes), *episodes.layout.shape)
        self._buffer = None if copy else np.zeros(self._shape, np.uint8)
        self._spare: list[bytearray] = []

    def space(self) -> spaces.Box:
        layout = self._episodes.layout
        highest = np.array(layout.highest, np.uint8)[:, None, None]
        return spaces.Box(0, np.broadcast_to(highest, layout.shape).copy(), dtype=np.uint8)

    def observe(self, chosen: Flags) -> NDArray[np.uint8]:
        planes = self._new_array() if self._buffer is None else self._buffer
        self._episodes.draw(planes, chosen)
        return planes

    def _new_array(self) -> NDArray[np.uint8]:
        """On the memory of one that nobody holds any more: fresh pages cost more than a step."""
        memory = self._spare.pop() if self._spare else bytearray(math.prod(self._shape))
        array: NDArray[np.uint8] = np.ndarray(self._shape, np.uint8, memory)
        weakref.finalize(array, _keep, memory, self._spare)
        return array


def _keep(memory: bytearray, spare: list[bytearray]) -> None:
    if len(spare) < _MOST_SPARE:
        spare.append(memory)


class TextView:
    """The board as the tools print it."""

    def __init__(self, episodes: Episodes) -> None:
        self._episodes = episodes
        self._longest = _TEXT_BASE + _TEXT_PER_CELL * episodes.layout.width * episodes.layout.height

    def space(self) -> spaces.Text:
        return BoardText(self._longest, charset=string.printable)

    def observe(self, chosen: Flags) -> tuple[str | None, ...]:
        return tuple(self._text(slot) if wanted else None for slot, wanted in enumerate(chosen))

    def _text(self, slot: int) -> str:
        text = self._episodes.spec.view(_seen(self._episodes, slot)).text()
        return text.encode("ascii", "backslashreplace").decode()[: self._longest]


class RgbView:
    """A smaller level lies at the top left, on black, and a larger one is shrunk to fit."""

    def __init__(self, episodes: Episodes) -> None:
        pixels = episodes.settings.cell_pixels
        if not isinstance(pixels, int) or not 1 <= pixels <= _MOST_CELL_PIXELS:
            raise InputError(f"cell_pixels is {pixels!r}. Give 1 to {_MOST_CELL_PIXELS}.")
        self._episodes, self._cell_pixels = episodes, pixels
        self._width, self._height = episodes.layout.width * pixels, episodes.layout.height * pixels

    def space(self) -> spaces.Box:
        return spaces.Box(0, 255, (self._height, self._width, 3), np.uint8)

    def observe(self, chosen: Flags) -> NDArray[np.uint8]:
        from puzzlehand.art.picture import picture

        frames = np.zeros((len(self._episodes), self._height, self._width, 3), np.uint8)
        for slot in np.flatnonzero(chosen).tolist():
            scene = self._episodes.spec.pictures.scene(_seen(self._episodes, slot).board)
            image = picture(scene, self._cell_pixels)
            image.thumbnail((self._width, self._height))
            frames[slot, : image.height, : image.width] = np.asarray(image)
        return frames


def view_of(episodes: Episodes, copy: bool) -> View:
    match episodes.settings.view:
        case "tensor":
            return TensorView(episodes, copy)
        case "text":
            return TextView(episodes)
        case "rgb":
            return RgbView(episodes)
    raise InputError(f"There is no view {episodes.settings.view!r}. Use tensor, text or rgb.")


def renderer_of(episodes: Episodes) -> View | None:
    match mode := episodes.settings.render_mode:
        case None:
            return None
        case "ansi":
            return TextView(episodes)
        case "rgb_array":
            return RgbView(episodes)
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
