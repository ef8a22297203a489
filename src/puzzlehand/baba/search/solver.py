"""Solving a whole level from any position."""

from msgspec.structs import replace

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
    if optimal:
        _require_known_words(game, "that a route is the shortest")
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
    solution = confirmed(Solution(*fields), game, problem)
    if solution.status == "unsolvable":
        _require_known_words(game, "that there is no route, though it found none")
    return replace(solution, optimal=False) if game.unsimulated_words else solution


def _require_known_words(game: BabaGame, claim: str) -> None:
    if words := game.unsimulated_words:
        raise Refusal(
            f"The simulator does not know {', '.join(words).upper()}, so the solver cannot prove "
            f"{claim}. Try the level in the game."
        )
