"""Hop, as puzzlehand sees it."""

import time
from collections import deque
from pathlib import Path

from puzzlehand.core.moves import Move, letter_of
from puzzlehand.core.settings import Assist
from puzzlehand.core.solving import Budget, Measure, Progress, Solution
from puzzlehand.core.text_levels import TextLevel
from puzzlehand.simple_game.spec import SimpleSpec

from .game import MOVES, HopGame
from .level import HopLevel, level_from

_PRIMER = """\
Goal: bring the frog to the fly in few steps.
- An arrow turns the frog, and it hops one cell if a pad lies there. It starts facing right.
- jump takes it two cells the way it faces, over anything, if a pad lies there.
- A pad sinks when the frog leaves it. Cells are x,y with y downward.
Look with read_state, and move with try_moves, as in `right*2,jump`."""


class Hop(SimpleSpec[HopGame]):
    name = "hop"
    title = "Hop"
    moves = MOVES
    packs_folder = Path(__file__).with_name("packs")

    def rules_version(self) -> int:
        return 1

    def primer(self, assist: Assist) -> str:
        return _PRIMER

    def level_from(self, text: TextLevel, path: Path) -> HopLevel:
        return level_from(text, path)

    def solve(
        self, game: HopGame, optimal: Measure | None, budget: Budget, progress: Progress | None
    ) -> Solution:
        """Breadth first. A game needs a solver only for `solve` and `bench --agent solver`."""
        began = time.monotonic()
        routes, waiting = {game.pond: ""}, deque([game.pond])
        while waiting:
            pond = waiting.popleft()
            if pond.frog == pond.fly:
                return Solution("solved", routes[pond], optimal != "pushes", len(routes))
            is_late = budget.seconds is not None and time.monotonic() - began > budget.seconds
            if is_late or len(routes) > (budget.states or 100_000):
                return Solution("budget", states=len(routes))
            for move in MOVES:
                if move != Move.UNDO and (after := pond.after(move)) not in routes:
                    routes[after] = routes[pond] + letter_of(move)
                    waiting.append(after)
        return Solution("unsolvable", states=len(routes))


HOP = Hop()
