import pytest

from puzzlehand.baba.board import Blockage, Unit
from puzzlehand.baba.view.cells import describe_blockage, render_cells
from tests.baba.view.boards import game_of


def test_cells_in_full():
    game = game_of("WALL IS STOP", "#+tile^ . .")
    ids = {unit.name: unit.id for unit in game.board().units}
    text = render_cells(game.board(), game.properties(), [(1, 2), (2, 1), (2, 2), (4, 1)])
    assert text.split("\n") == [
        "Cells:",
        "(1,2):",
        f"  wall type=object props=stop dir=0 id={ids['wall']}",
        f"  tile type=object props=<none> dir=1 id={ids['tile']}",
        "  movement_risk=wall:stop",
        "(2,1):",
        f"  text_is type=text word=is props=push dir=0 id={ids['text_is']}",
        "  movement_risk=text_is:push",
        "(2,2):",
        "  <empty>",
        "(4,1):",
        "  <off the board> x runs 1..3 and y 1..2; nothing can enter this cell",
    ]


ROCK, WALL = Unit(2, "rock", 2, 1, 0), Unit(3, "wall", 3, 1, 0)


@pytest.mark.parametrize(
    ("pushed", "obstacle", "reason", "expected"),
    [
        ((ROCK,), WALL, "stop", "pushing rock#2 is blocked by wall#3 (stop) at (3,1)"),
        ((), None, "edge", "is blocked by the edge at (3,1)"),
        ((), None, "pull", "is blocked by an empty cell (pull) at (3,1)"),
        ((), None, "sleep", "cannot move: it is sleep"),
    ],
)
def test_blockages(pushed, obstacle, reason, expected):
    blockage = Blockage(Unit(1, "baba", 1, 1, 0), pushed, (3, 1), obstacle, reason)
    assert describe_blockage(blockage) == f"baba#1 at (1,1) {expected}"
