"""Solving a whole level from any position."""

from puzzlehand.baba import _native
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.search.replay import confirmed
from puzzlehand.core.errors import InputError, Refusal
from puzzlehand.core.solving import Budget, Measure, Progress, Solution


def solve(
    game: BabaGame,
    optimal: Measure | None = None,
    budget: Budget = Budget(),  # noqa: B008 (frozen)
    progress: Progress | None = None,
    *,
    max_rule_changes: int | None = None,
) -> Solution:
    """Find a route that passes the level: one with the fewest moves, or else any route, fast.

    With `max_rule_changes`, only plays count in which at most that many turns change the active
    rules, the winning turn included. The game is left as it is, and other Python threads may run.
    """
    if optimal not in (None, "moves"):
        raise Refusal(
            f"A Baba route can be optimal in moves, but not in {optimal}. "
            "Nothing was searched; use --optimal moves."
        )
    problem = _native.Problem(game.native)
    problem.want_pass()
    if max_rule_changes is not None:
        if not 0 <= max_rule_changes < 2**31:
            raise InputError(f"max_rule_changes cannot be {max_rule_changes}. Give 0 or more.")
        problem.limit_rule_changes(max_rule_changes)
    solution = Solution(*problem.solve(optimal is not None, budget, progress))
    return confirmed(solution, game, problem)
