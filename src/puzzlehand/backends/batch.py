"""What a game offers for training: many episodes at once, natively, and new levels for them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol

from puzzlehand.backends.protocol import GameT
from puzzlehand.core.game import Level
from puzzlehand.core.moves import Move
from puzzlehand.core.packs import Difficulty

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

PLAYING, PASSED, LOST = range(3)
"""How an episode stands. Matches `Standing` in native/common/batch.hpp."""

Legend = Mapping[str, tuple[int, int]]
"""For each name, such as a unit's, the plane that shows it and the number written there."""

Piece = tuple[str, Sequence[tuple[int, int, bool]]]
"""What a kind of thing does, and each place where it lies: x, y, and whether as a word."""


class NativeBatch(Protocol):
    """`step` and `draw` let other Python threads run."""

    def __init__(self, slots: int, actions: int, /) -> None: ...

    def start(self, slot: int, stage: Any, seed: int, /) -> None: ...

    def actions(self, slot: int, /) -> list[int]:
        """Those played since the slot's episode started."""

    def step(
        self,
        actions: "NDArray[np.int64]",
        resting: "NDArray[np.bool_]",
        standings: "NDArray[np.uint8]",
    ) -> None:
        """Play in each episode that is neither over nor resting, and write how all stand.

        If any action is out of range, it raises ValueError and plays none.
        """

    def draw(self, planes: "NDArray[np.uint8]", chosen: "NDArray[np.bool_]") -> None:
        """Write the chosen episodes' boards, indexed by slot, plane, y and x."""


class Training(ABC, Generic[GameT]):
    """A game that has one gets Gymnasium environments. Each `game` here is at its start."""

    depths: Mapping[Difficulty, int]
    compact_planes: Mapping[str, int]
    """The planes that can show any level, each with the highest number that it holds."""
    border = 0
    """The ring of cells round a board that nothing enters, and that those planes leave out."""
    new_batch: type[NativeBatch]

    @abstractmethod
    def new_stage(
        self, game: GameT, legend: Legend, shape: tuple[int, int, int], centred: bool
    ) -> object:
        """A level made ready for one batch, and for tensors of this (planes, height, width)."""

    @abstractmethod
    def moves(self, games: Sequence[GameT]) -> Sequence[Move]:
        """Indexed by action. With no games, those that generated levels need."""

    @abstractmethod
    def named_planes(self, games: Sequence[GameT]) -> Sequence[str]:
        """One plane of 0 and 1 for each thing that these levels can hold."""

    @abstractmethod
    def compact_legend(self, game: GameT) -> Legend:
        """How the level is shown in `compact_planes`."""

    @abstractmethod
    def new_level(self, seed: int, depth: int) -> Level[GameT]:
        """One with a proven par and at least that depth, which is 1 or up to the generator's
        `deepest`. The same arguments give the same level on any machine."""

    @abstractmethod
    def pieces(self, level: Any) -> Iterable[Piece]:
        """All that makes a generated level the puzzle that it is, without its nouns."""
