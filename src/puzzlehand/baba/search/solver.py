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
    exhaustive: bool = False,
) -> Solution:
    """Find a route that passes the level: one with the fewest moves, or else a short one, fast.

    With `max_rule_changes`, only plays count in which at most that many turns change the active
    rules, the winning turn included. `exhaustive` does without steering: it is slow to find a
    route, but the quickest way to prove that there is none. The game is left as it is.
    """
    if optimal not in (None, "moves"):
        raise Refusal(
            f"A Baba route can be optimal in moves, but not in {optimal}. "
            "Nothing was searched; use --optimal moves."
        )
    if words := game.unsimulated_words:
        raise Refusal(
            f"The simulator does not know {', '.join(words).upper()}, so the solver cannot tell "
            "what passes this level. Nothing was searched; try the level in the game."
        )
    problem = _native.Problem(game.native)
    problem.want_pass()
    if max_rule_changes is not None:
        if not 0 <= max_rule_changes < 2**31:
            raise InputError(f"max_rule_changes cannot be {max_rule_changes}. Give 0 or more.")
        problem.limit_rule_changes(max_rule_changes)
    if optimal:
        fields, _ = problem.steer(0, budget, progress)
    elif exhaustive or max_rule_changes is not None:
        fields = problem.exhaust(budget, progress)
    else:
        fields = problem.explore(budget, progress)
    return confirmed(Solution(*fields), game, problem)
