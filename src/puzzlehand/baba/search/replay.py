"""The check that every route passes before anyone sees it."""

from puzzlehand.baba import _native
from puzzlehand.baba.game import INPUTS, BabaGame
from puzzlehand.core.errors import Error
from puzzlehand.core.moves import letter_of
from puzzlehand.core.solving import Solution

_CODE_OF = {letter_of(move): code for code, move in enumerate(INPUTS)}


def played(game: BabaGame, route: str) -> BabaGame:
    """A copy of the game after a route of any length."""
    after = game.clone()
    for letter in route:
        after.native.step(_CODE_OF[letter])
    return after


def confirmed(solution: Solution, game: BabaGame, problem: _native.Problem) -> Solution:
    route = solution.route
    if route is not None and not problem.is_solved_in(played(game, route).native):
        raise Error(
            "The search found a route that failed when it was replayed. Nothing was changed; "
            "this is a fault in puzzlehand, so please report it with the level."
        )
    return solution


def wiped_out(before: BabaGame, after: BabaGame) -> list[str]:
    """The objects and words of which none is left."""
    return sorted({unit.name for unit in before.units()} - {unit.name for unit in after.units()})
