"""Solving a room from any position. The searches are in native/snowman/search."""

from puzzlehand.core.errors import InputError
from puzzlehand.core.solving import Budget, Measure, Progress, Solution
from puzzlehand.snowman import _native
from puzzlehand.snowman.game import SnowmanGame


def solve(
    game: SnowmanGame,
    optimal: Measure | None = None,
    budget: Budget = Budget(),  # noqa: B008 (frozen)
    progress: Progress | None = None,
) -> Solution:
    """Find a route with the fewest `optimal` moves or pushes, or else any route, fast.

    The game is left as it is. The search uses one thread and lets other Python threads run.
    """
    if optimal is not None and optimal not in _native.Measure.__members__:
        raise InputError(f"A route cannot be optimal in {optimal!r}. Choose moves or pushes.")
    measure = _native.Measure[optimal] if optimal else None
    return Solution(*_native.solve(game.native, measure, budget, progress))
