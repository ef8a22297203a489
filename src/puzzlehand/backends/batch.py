"""What a game offers for playing many episodes at once, natively."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

import msgspec

from puzzlehand.core.moves import Move

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

PLAYING, PASSED, LOST = range(3)
"""How an episode stands. Twin of `Standing` in native/common/batch.hpp."""


class NativeBatch(Protocol):
    """`step` and `draw` let other Python threads run."""

    def start(self, slot: int, level: int, seed: int, /) -> None: ...

    def actions(self, slot: int, /) -> list[int]:
        """Those played since the slot's episode started."""

    def step(
        self,
        actions: "NDArray[np.int64]",
        resting: "NDArray[np.bool_]",
        standings: "NDArray[np.uint8]",
    ) -> None:
        """Play in each episode that is neither over nor resting, and write how all stand."""

    def draw(self, planes: "NDArray[np.uint8]") -> None:
        """Write every episode's board, indexed by slot, plane, y and x."""


class Batching(msgspec.Struct, frozen=True):
    """For one list of levels."""

    moves: Sequence[Move]
    """Indexed by action."""
    planes: Sequence[str]
    """The names of the planes that these levels need."""
    new_batch: Callable[[Sequence[str], int, int, int], NativeBatch]
    """Takes the planes' names, their width and height, and the number of slots."""
