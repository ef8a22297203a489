"""What the solver must prove of a draft before it counts as a room."""

from puzzlehand.core.solving import Budget
from puzzlehand.snowman.board import Board
from puzzlehand.snowman.generator.bands import Band
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.solver import solve

_PAR_BUDGET = Budget(seconds=None, states=250_000)


def proven_par(start: Board, band: Band) -> int | None:
    game = SnowmanLevel(start=start).new_game()
    best = solve(game, "pushes", Budget(seconds=None, states=band.search_states.stop))
    if best.route is None or best.states not in band.search_states:
        return None
    game.play(best.route)
    if game.pushes not in band.pushes:
        return None
    game.restart()
    route = solve(game, "moves", _PAR_BUDGET).route
    return len(route) if route else None
