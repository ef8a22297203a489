"""What every game's search for a level of a given depth shares."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from puzzlehand.core.errors import BudgetSpent
from puzzlehand.core.game import Game, Level
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.solving import Budget, Measure, Solution

GameT = TypeVar("GameT", bound=Game)
LevelT = TypeVar("LevelT")

_MOST_POSITIONS = 5_000_000_000
"""For one draft: up to an hour of one core. It is not a time, so all machines give up alike."""
_MOST_DRAFTS = 5
_PROOF_BUDGET = Budget(seconds=None, threads=1)


def deep_name(index: int, depth: int) -> str:
    return f"Level {depth}.{index + 1}"


def deep_band(depth: int) -> str:
    """A bench takes each band for a rung."""
    return f"depth {depth}+"


def first_confirmed(
    draft: Callable[[int, int], LevelT | None],
    is_confirmed: Callable[[LevelT], bool],
    seed: int,
    index: int,
    depth: int,
) -> LevelT:
    """`draft` takes a seed of 64 bits and the most positions to visit, and gives None past that."""
    for attempt in range(_MOST_DRAFTS):
        own_seed = int(content_hash(f"{seed} {index} {depth} {attempt}"), 16)
        if not (level := draft(own_seed, _MOST_POSITIONS)):
            break
        if is_confirmed(level):
            return level
    raise BudgetSpent(
        f"The search for a level of depth {depth} reached its limit of work. "
        "Nothing was written; give a lower depth, or another seed."
    )


def solver_confirms(
    level: Level[GameT],
    solve: Callable[[GameT, Measure, Budget], Solution],
    turning_points: Callable[[GameT, str], Sequence[int]],
) -> bool:
    """Whether the ordinary solver proves the same par, by a route that is deep enough."""
    game = level.new_game()
    best = solve(game, "moves", _PROOF_BUDGET)
    if best.route is None or not best.optimal or len(best.route) != level.par:
        return False
    return len(turning_points(game, best.route)) >= (level.depth or 0)
