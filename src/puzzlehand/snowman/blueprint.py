"""What a Snowman room starts from: all that the simulator and the views need of it."""

import msgspec

from puzzlehand.core.game import Outcome
from puzzlehand.core.hashing import content_hash
from puzzlehand.snowman.board import Board, Point


class Exit(msgspec.Struct, frozen=True):
    """A gap in the hedge that opens when the room is complete. Points are the room's own."""

    kind: str
    at: Point
    stand: Point
    """The floor cell beside it, from which `move` goes through."""
    move: str


class Blueprint(msgspec.Struct, frozen=True, kw_only=True):
    start: Board
    name: str = ""
    par: int | None = None
    par_proven: bool = False
    depth: int | None = None
    band: str | None = None
    origin: str | None = None
    """Who or what made it."""
    warnings: tuple[str, ...] = ()
    layout_coord: Point | None = None
    """Where its top-left cell lies in the garden, if a `layout.txt` places it."""
    exits: tuple[Exit, ...] = ()
    garden_rows: tuple[str, ...] = ()
    """Its grid as a `levels.txt` spells it, with `x` and `P`."""

    @property
    def target_snowmen(self) -> int:
        return self.start.ball_count() // 3

    def is_passed_by(self, outcome: Outcome | None) -> bool:
        return outcome == Outcome.WIN

    def content_hash(self) -> str:
        return content_hash((self.start.cells, self.start.player))
