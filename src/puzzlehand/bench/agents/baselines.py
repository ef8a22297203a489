"""The built-in agents. They move through the same tools as any other."""

import random
from collections.abc import Sequence

from puzzlehand.bench.playthrough import Playthrough
from puzzlehand.core.actions import compact
from puzzlehand.core.errors import BudgetSpent, Error
from puzzlehand.core.moves import ARROWS, Move, parse_route
from puzzlehand.core.solving import Budget, Solution
from puzzlehand.runs.events import Closed

_STEPS_BEFORE_RESTART = 100
_MOVES_IN_A_CALL = 1000


def play_solver(play: Playthrough) -> Closed:
    trial = play.trial
    _use(play, "start_benchmark", skip_primer=True)
    solution = _search(play)
    if solution.route is None:
        if solution.status == "unsolvable":
            return Closed("unsolved", "the solver proved that no route exists")
        return Closed("unsolved", "the solver found no route within its time and memory")
    moves = parse_route(solution.route)
    while moves and not trial.is_decided():
        moves = moves[_move(play, moves[:_MOVES_IN_A_CALL]) :]
    return _finish(play)


def _search(play: Playthrough) -> Solution:
    """A shortest route if half the time finds one, else any, leaving time to play it."""
    trial = play.trial
    with trial.session() as session:
        game = session.observe_board().game.clone()

    def progress(states: int) -> None:
        play.pause()

    solve = trial.spec.solve
    shortest = solve(game.clone(), "moves", Budget(seconds=trial.seconds_left() / 2), progress)
    if shortest.status != "budget":
        return shortest
    return solve(game, None, Budget(seconds=trial.seconds_left() * 0.8), progress)


def play_random(play: Playthrough) -> Closed:
    """Arrows at random, from the start again every 100 steps, as most levels can be spoiled."""
    trial, repeat = play.trial, play.trial.limits.repeat
    _use(play, "start_benchmark", skip_primer=True)
    while not trial.is_decided():
        state = trial.state()
        lap, played = divmod(state.tallies[trial.place.key].total_steps, _STEPS_BEFORE_RESTART)
        if state.attempt and (state.attempt.outcome or (state.attempt.turns and not played)):
            _use(play, "restart_level", force=True)
        # Seeded by position, so that an interruption does not change what is played.
        chance = random.Random(f"{state.header.seed} {trial.place.level} {repeat} {lap}")
        _move(play, chance.choices(ARROWS, k=_STEPS_BEFORE_RESTART)[played:])
    return _finish(play)


def _move(play: Playthrough, moves: Sequence[Move]) -> int:
    """Returns how many were played: a tool may pause before the last."""
    trial = play.trial
    play.pause()
    before = trial.state().sequence
    answer = _use(play, trial.mover, moves=compact(moves))
    played = trial.state().sequence - before
    if not played and not trial.is_decided():
        raise Error(f"{trial.mover} played nothing in {trial.folder.name}: {answer}")
    return played


def _finish(play: Playthrough) -> Closed:
    trial = play.trial
    if trial.state().has_passed(trial.place):
        _use(play, "record_pass")
    return trial.ending()


def _use(play: Playthrough, tool: str, **arguments: object) -> str:
    try:
        return play.call(tool, arguments).render()
    except BudgetSpent as error:
        return str(error)


BASELINES = {"solver": play_solver, "random": play_random}
