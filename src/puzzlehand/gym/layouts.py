"""The two tensors: a plane for each name in a pack (v0), or a few planes for any level (v1)."""

import warnings
from collections.abc import Sequence
from typing import Any

from puzzlehand.backends.batch import Training
from puzzlehand.core.errors import InputError
from puzzlehand.core.game import Game
from puzzlehand.core.limits import MAX_SIDE
from puzzlehand.gym.settings import Settings

COMPACT_SIZE = (17, 17)
"""It holds every built-in level whole, and keeps the player central on boards up to 9 by 9."""


class Layout:
    """`games` are the levels that are known beforehand, each at its start."""

    def __init__(self, settings: Settings, training: Training[Any], games: Sequence[Game]) -> None:
        self._training, self.is_compact = training, settings.compact
        self.planes: tuple[str, ...]
        if self.is_compact:
            self.planes = tuple(training.compact_planes)
            self.highest = tuple(training.compact_planes.values())
            self.width, self.height = _checked_size(settings.size, COMPACT_SIZE, (1, 1))
        else:
            self.planes = _checked_planes(settings.planes, training.named_planes(games))
            self.highest = (1,) * len(self.planes)
            needed = max(game.width for game in games), max(game.height for game in games)
            self.width, self.height = _checked_size(settings.size, needed, needed)
        self.shape = (len(self.planes), self.height, self.width)
        # Only a size that the user chose may hide part of a board without a word.
        if self.is_compact and settings.size is None:
            self._warn_of_large(games)

    def stage(self, game: Game) -> object:
        if self.is_compact:
            legend = self._training.compact_legend(game)
        else:
            legend = {name: (plane, 1) for plane, name in enumerate(self.planes)}
        return self._training.new_stage(game, legend, self.shape, self.is_compact)

    def _warn_of_large(self, games: Sequence[Game]) -> None:
        border = 2 * self._training.border
        needed = (
            max([self.width, *(game.width - border for game in games)]),
            max([self.height, *(game.height - border for game in games)]),
        )
        if needed != (self.width, self.height):
            warnings.warn(
                f"Some levels are larger than the {self.width} by {self.height} cells that the "
                f"tensor shows round the player. To see them whole, give size={needed}.",
                stacklevel=4,
            )


def _checked_planes(given: Sequence[str] | None, needed: Sequence[str]) -> tuple[str, ...]:
    if given is None:
        return tuple(needed)
    if lacking := [name for name in needed if name not in given]:
        raise InputError(f"planes lacks what these levels can hold. Add: {', '.join(lacking)}.")
    if not all(isinstance(name, str) for name in given) or len(set(given)) < len(given):
        raise InputError("planes should be a list of names, each given once.")
    return tuple(given)


def _checked_size(
    given: tuple[int, int] | None, default: tuple[int, int], least: tuple[int, int]
) -> tuple[int, int]:
    if given is None:
        return default
    most = MAX_SIDE + 2
    widths, heights = (range(side, most + 1) for side in least)
    match given:
        case (width, height) if width in widths and height in heights:
            return int(width), int(height)
    raise InputError(
        f"size is {given!r}. Give a width and height "
        f"from {least}, which these levels need, up to {most} each."
    )
