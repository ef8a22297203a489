"""A short search_route, to check advice before it is given."""

from contextlib import suppress

import msgspec

from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.search.goals import find_route
from puzzlehand.baba.search.request import Request, scoped_goal_of
from puzzlehand.core.caller import stop_if_cancelled
from puzzlehand.core.errors import InputError, Refusal
from puzzlehand.core.solving import Budget, Solution

_MOST_GUESSWORK = 50_000
"""Far less than search_route spends: these searches are many, and have no clock."""


class Trial(msgspec.Struct, frozen=True):
    """A short run of search_route."""

    arguments: dict[str, object]
    solution: Solution


def try_search(game: BabaGame | None, states: int, **arguments: object) -> Trial:
    """Search as search_route does, so that it finds the same: if need be, with `any_text`."""
    trial = Trial(arguments, Solution("budget"))
    if game is None:
        return trial
    budget = Budget(seconds=None, states=states, threads=1)
    wider = [] if arguments.get("any_text") else [arguments | {"any_text": True}]
    for given in (arguments, *wider):
        stop_if_cancelled()
        with suppress(InputError, Refusal):
            scoped = scoped_goal_of(msgspec.convert(given, Request), game)
            finding = find_route(
                game,
                scoped.goal,
                budget,
                scoped.scope,
                progress=_go_on,
                most_guesswork=_MOST_GUESSWORK,
            )
            trial = Trial(given, finding.solution)
        if trial.solution.route is not None:
            break
    return trial


def _go_on(states: int) -> None:
    stop_if_cancelled()
