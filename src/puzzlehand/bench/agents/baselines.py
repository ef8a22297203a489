"""The built-in agents. They move through the same tools as any other."""

import random
from collections.abc import Callable, Sequence

from puzzlehand.bench.agents.level_chooser import LevelChooser
from puzzlehand.bench.playthrough import Playthrough
from puzzlehand.core.actions import Command, compact
from puzzlehand.core.errors import BudgetSpent, Error
from puzzlehand.core.moves import ARROWS, own_moves, parse_route
from puzzlehand.core.solving import Budget, Solution
from puzzlehand.runs.campaign_session import CampaignSession
from puzzlehand.runs.events import Closed

_STEPS_BEFORE_RESTART = 100
_MOVES_IN_A_CALL = 1000
_SECONDS_A_LEVEL = 60.0
"""What the solver gives one level of a campaign."""


def play_solver(play: Playthrough) -> Closed:
    trial = play.trial
    if trial.state().header.campaign:
        return _play_campaign(play, _solve_level, tries_again=False)
    _use(play, "start_benchmark", skip_primer=True)
    solution = _search(play, trial.seconds_left())
    if solution.route is None:
        if solution.status == "unsolvable":
            return Closed("unsolved", "the solver proved that no route exists")
        return Closed("unsolved", "the solver found no route within its time and memory")
    _follow(play, solution.route)
    return _finish(play)


def _solve_level(play: Playthrough) -> None:
    _follow(play, _search(play, min(_SECONDS_A_LEVEL, play.trial.seconds_left())).route or "")


def _follow(play: Playthrough, route: str) -> None:
    moves = parse_route(route, play.trial.spec.moves)
    while moves and not play.trial.is_decided():
        moves = moves[_move(play, moves[:_MOVES_IN_A_CALL]) :]


def _search(play: Playthrough, seconds: float) -> Solution:
    """A shortest route if half the time finds one, else any, leaving time to play it."""
    trial = play.trial
    with trial.session() as session:
        game = session.observe_board().game.clone()

    def progress(states: int) -> None:
        play.pause()

    solve = trial.spec.solve
    shortest = solve(game.clone(), "moves", Budget(seconds=seconds / 2), progress)
    if shortest.status != "budget":
        return shortest
    return solve(game, None, Budget(seconds=min(seconds, trial.seconds_left()) * 0.8), progress)


def play_random(play: Playthrough) -> Closed:
    """Arrows at random, from the start again every 100 steps, as most levels can be spoiled."""
    trial, repeat = play.trial, play.trial.limits.repeat
    if trial.state().header.campaign:
        return _play_campaign(play, _wander, tries_again=True)
    _use(play, "start_benchmark", skip_primer=True)
    while not trial.is_decided():
        state = trial.state()
        lap, played = divmod(state.level_totals[trial.place.key].total_steps, _STEPS_BEFORE_RESTART)
        if state.attempt and (state.attempt.outcome or (state.attempt.turns and not played)):
            _use(play, "restart_level", force=True)
        # Seeded by position, so that an interruption does not change what is played.
        chance = random.Random(f"{state.header.seed} {trial.place.level} {repeat} {lap}")
        _move(play, chance.choices(_random_moves(play), k=_STEPS_BEFORE_RESTART)[played:])
    return _finish(play)


def _random_moves(play: Playthrough) -> list[str]:
    moves = play.trial.spec.moves
    return [*(arrow for arrow in ARROWS if arrow in moves), *own_moves(moves)]


def _wander(play: Playthrough) -> None:
    state = play.trial.state()
    chance = random.Random(f"{state.header.seed} {play.trial.limits.repeat} {state.steps}")
    _move(play, chance.choices(_random_moves(play), k=_STEPS_BEFORE_RESTART))


def _play_campaign(
    play: Playthrough, try_level: Callable[[Playthrough], None], *, tries_again: bool
) -> Closed:
    """Tries each level that the maps' cursors can reach. It seeks no orb and no secret."""
    trial, chooser = play.trial, LevelChooser(tries_again=tries_again)
    while not trial.is_decided():
        play.pause()
        with trial.session() as session:
            assert isinstance(session, CampaignSession)
            here, world = session.observe_board().place, session.world
            target = chooser.next_from(
                here, world.within_reach(), world.can_leave, world.achieved()
            )
        if target is None:
            break
        if target is Command.LEAVE:
            _use(play, "return_to_map")
        elif target != here:
            _use(play, "navigate_next", target=target.level)
        else:
            _use(play, "start_benchmark", skip_primer=True, force_new=True)
            try_level(play)
            if trial.state().awaits_record(here):
                _use(play, "record_pass")
    return trial.ending()


def _move(play: Playthrough, moves: Sequence[str]) -> int:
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
