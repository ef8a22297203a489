"""The built-in agents. They move through the same tools as any other."""

import random
from collections.abc import Sequence

from puzzlehand.bench.sitting import Sitting
from puzzlehand.core.actions import compact
from puzzlehand.core.errors import BudgetSpent, Error
from puzzlehand.core.moves import ARROWS, Move, parse_route
from puzzlehand.core.solving import Budget, Solution
from puzzlehand.runs.events import Closed
from puzzlehand.tools.dispatch import call_tool

_STEPS_BEFORE_RESTART = 100
_MOVES_IN_A_CALL = 1000


def play_solver(sitting: Sitting) -> Closed:
    _use(sitting, "start_benchmark", skip_primer=True)
    solution = _search(sitting)
    if solution.route is None:
        if solution.status == "unsolvable":
            return Closed("unsolved", "the solver proved that no route exists")
        return Closed("unsolved", "the solver found no route within its time and memory")
    moves = parse_route(solution.route)
    while moves and not sitting.is_decided():
        moves = moves[_move(sitting, moves[:_MOVES_IN_A_CALL]) :]
    return _finish(sitting)


def _search(sitting: Sitting) -> Solution:
    """A shortest route if half the time finds one, else any, leaving time to play it."""
    with sitting.session() as session:
        game = session.observe_board().game.clone()

    def progress(states: int) -> None:
        sitting.pause()

    solve = sitting.spec.solve
    shortest = solve(game.clone(), "moves", Budget(seconds=sitting.seconds_left() / 2), progress)
    if shortest.status != "budget":
        return shortest
    return solve(game, None, Budget(seconds=sitting.seconds_left() * 0.8), progress)


def play_random(sitting: Sitting) -> Closed:
    """Arrows at random, from the start again every 100 steps, as most levels can be spoiled."""
    _use(sitting, "start_benchmark", skip_primer=True)
    while not sitting.is_decided():
        state = sitting.state()
        lap, played = divmod(state.tallies[sitting.place.key].total_steps, _STEPS_BEFORE_RESTART)
        if state.attempt and (state.attempt.outcome or (state.attempt.turns and not played)):
            _use(sitting, "restart_level", force=True)
        # Seeded by position, so that an interruption does not change what is played.
        chance = random.Random(f"{state.header.seed} {sitting.place.level} {sitting.repeat} {lap}")
        _move(sitting, chance.choices(ARROWS, k=_STEPS_BEFORE_RESTART)[played:])
    return _finish(sitting)


def _move(sitting: Sitting, moves: Sequence[Move]) -> int:
    """Returns how many were played: a tool may pause before the last."""
    sitting.pause()
    before = sitting.state().sequence
    answer = _use(sitting, sitting.mover, moves=compact(moves))
    played = sitting.state().sequence - before
    if not played and not sitting.is_decided():
        raise Error(f"{sitting.mover} played nothing in {sitting.folder.name}: {answer}")
    return played


def _finish(sitting: Sitting) -> Closed:
    if sitting.state().has_passed(sitting.place):
        _use(sitting, "record_pass")
    return sitting.ending()


def _use(sitting: Sitting, tool: str, **arguments: object) -> str:
    try:
        return call_tool(sitting.workspace, tool, arguments).render()
    except BudgetSpent as error:
        return str(error)
