"""What every game's simulator and levels offer to the layers above."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Protocol, Self, TypeVar


class Outcome(StrEnum):
    WIN = "win"
    TRANSFORM = "transform"
    END = "end"
    DONE = "done"


class Unit(Protocol):
    """One thing on a board. `x,y` count the border; `dir` is 0 right, 1 up, 2 left, 3 down."""

    @property
    def name(self) -> str: ...
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...
    @property
    def dir(self) -> int: ...


class Game(Protocol):
    """A level being played on the simulator."""

    @property
    def width(self) -> int:
        """Columns, border included."""

    @property
    def height(self) -> int:
        """Rows, border included."""

    @property
    def outcome(self) -> Outcome | None: ...

    def step(self, move: str) -> Outcome | None:
        """Play one move. Once there is an outcome, only undo and restart change anything."""

    def play(self, route: str) -> int:
        """Play a route such as `RRUW`, stopping at an outcome. Returns the moves played."""

    def undo(self) -> bool:
        """Take back the last turn that changed something. False if there is none."""

    def restart(self) -> None: ...

    def clone(self) -> Self:
        """An independent copy that can undo as far back as this one."""

    def units(self) -> Sequence[Unit]: ...

    def board_hash(self) -> int:
        """`puzzlehand.core.hashing.board_hash` of `units()`."""


GameT_co = TypeVar("GameT_co", bound=Game, covariant=True)


class Level(Protocol[GameT_co]):
    """A starting position, as read from a file."""

    @property
    def name(self) -> str: ...

    @property
    def par(self) -> int | None:
        """The fewest moves known to pass it."""

    @property
    def par_proven(self) -> bool:
        """Whether a search has shown that no route is shorter than par."""

    @property
    def depth(self) -> int | None:
        """The fewest turning points on any of its shortest routes, if that has been measured."""

    @property
    def band(self) -> str | None:
        """Its difficulty within its pack."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the player must know, such as words that are not simulated."""

    def is_passed_by(self, outcome: Outcome | None) -> bool: ...

    def content_hash(self) -> str:
        """Covers all that affects play and nothing else, so not the name or the file's form."""

    def new_game(self, seed: int = 0) -> GameT_co: ...
