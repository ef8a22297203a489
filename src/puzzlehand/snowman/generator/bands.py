"""What makes a room easy, medium or hard."""

import msgspec

from puzzlehand.snowman.board import Point


class Band(msgspec.Struct, frozen=True, kw_only=True):
    sizes: tuple[Point, ...]
    """Inside the wall ring."""
    floor_cells: range
    snowmen: int
    pushes: range
    """The fewest that finish the room."""
    search_states: range
    """What it takes to prove that. A room that takes few is one where the plain idea works."""


BANDS = {
    "easy": Band(
        sizes=((5, 3), (4, 4), (5, 4), (6, 3), (6, 4)),
        floor_cells=range(13, 22),
        snowmen=1,
        pushes=range(5, 10),
        search_states=range(15, 150),
    ),
    "medium": Band(
        sizes=((5, 5), (6, 4), (7, 4), (6, 5), (7, 5)),
        floor_cells=range(18, 29),
        snowmen=1,
        pushes=range(11, 21),
        search_states=range(300, 5_000),
    ),
    "hard": Band(
        sizes=((5, 5), (7, 4), (6, 5), (7, 5)),
        floor_cells=range(20, 27),
        snowmen=2,
        pushes=range(18, 41),
        search_states=range(1_500, 15_000),
    ),
}
