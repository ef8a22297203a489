"""search_route: the moves to one rule, one broken rule or one cell."""

import json
import sys
import time
from typing import Annotated

import msgspec

from puzzlehand.baba.analysis.obstacles import obstacle_to, words_in_the_way
from puzzlehand.baba.analysis.survey import Survey
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.live.level_files import level_starting_at
from puzzlehand.baba.search.goals import find_route
from puzzlehand.baba.search.reports import (
    Exhausted,
    Found,
    OutOfBudget,
    SearchReport,
    describe_route,
    describe_setting,
)
from puzzlehand.baba.search.request import Request, ScopedGoal, scoped_goal_of
from puzzlehand.baba.search.trial import try_search
from puzzlehand.baba.tools.position import BabaCall, StateArguments, StatePath, find_position
from puzzlehand.baba.tools.reading import find_level
from puzzlehand.backends.protocol import Place
from puzzlehand.core.caller import caller, search_progress
from puzzlehand.core.errors import Refusal
from puzzlehand.core.settings import Assist
from puzzlehand.core.solving import Budget, Progress
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.guards import IgnoreLoopGuard, require_look, spend_look
from puzzlehand.tools.parameters import parameters_of
from puzzlehand.tools.routes import mark_searched
from puzzlehand.tools.segment import Segment
from puzzlehand.tools.spelling import spell_call

_MAX_WEIGHT = 1000
_ADVICE_STATES = 5_000
_LIMITS = frozenset(
    {"time_limit", "timeout", "max_states", "heuristic_weight"}
    | {"max_patterns", "max_assignments", "max_target_assignments"}
)


class SearchArguments(Request, kw_only=True):
    from_start: Annotated[bool, arg("Search from the level's start.", rare=True)] = False
    from_live_state: Annotated[bool, arg("From the current position (default).", rare=True)] = False
    world: Annotated[str, arg("With level: the world it is in.", rare=True, pinned=True)] = ""
    level: Annotated[str, arg("Search from this level's start.", rare=True, pinned=True)] = ""
    state_path: StatePath = ""
    time_limit: Annotated[float, arg("Seconds to search.", rare=True)] = 5.0
    timeout: Annotated[float, arg("A second time limit; 0 for none.", rare=True)] = 20.0
    max_states: Annotated[int, arg("The most positions to store.", rare=True)] = 250_000
    max_patterns: Annotated[int, arg("Give up beyond this many places.", rare=True)] = 0
    max_assignments: Annotated[int, arg("Likewise choices of tiles.", rare=True)] = 0
    max_target_assignments: Annotated[int, arg("Likewise their product.", rare=True)] = 0
    allow_huge_search: Annotated[bool, arg("Lift max_target_assignments.", rare=True)] = False
    heuristic_weight: Annotated[float, arg("0 finds a shortest route.", rare=True)] = 4.0
    analyze: Annotated[bool, arg("Describe; don't search.")] = False
    execute: Annotated[bool, arg("Play the route.")] = False
    force_analysis: Annotated[bool, arg("As ignore_loop_guard, but it counts.", rare=True)] = False
    ignore_loop_guard: IgnoreLoopGuard = False


class _Source(msgspec.Struct, frozen=True):
    name: str
    game: BabaGame
    is_current: bool
    """Whether the run stands at this position, so that a route can be played."""
    place: Place | None = None
    """The run's level that a route would be for."""
    hint: str | None = None
    is_guarded: bool = True


@tool(assist=Assist.GUIDED, gives_routes=True)
def search_route(call: BabaCall, args: SearchArguments) -> SearchReport:
    """Find moves that make one rule (then touch WIN), break one, or reach a cell.
    Only the goal's words move, by default.
    """
    if args.heuristic_weight > _MAX_WEIGHT:
        raise Refusal(f"heuristic_weight can be {_MAX_WEIGHT} at most.")
    # Here `timeout` limits the search, and says nothing about waiting for the real game.
    flags = {name: value for name, value in call.settings.flags.items() if name != "timeout"}
    call.settings = msgspec.structs.replace(call.settings, flags=flags)

    source = _find_source(call, args)
    if args.execute and not source.is_current:
        raise Refusal(
            "execute needs a route from the current position. Nothing moved; "
            "search from there, or call restart_level first."
        )
    scoped = scoped_goal_of(args, source.game)
    report = SearchReport(describe_setting(source.game, args, scoped, source.name, source.hint))
    look = "analyze" if args.analyze else "search"
    seconds = min(args.time_limit, args.timeout or args.time_limit)
    if source.is_guarded:
        require_look(call, look, ignore=args.ignore_loop_guard or args.force_analysis)
    if call.has_session:
        seconds = call.session.state.seconds_left(seconds)
    finding = report.finding = None if args.analyze else _search(source.game, scoped, args, seconds)
    if isinstance(finding, Exhausted | OutOfBudget):
        _advise(call, source.game, scoped, args, finding)
    elif finding and finding.steps:
        finding.command = spell_call(call, "try_moves", {"moves": finding.moves})
    # A search that finds nothing says how to widen it, so another may follow.
    if source.is_guarded and (args.analyze or isinstance(finding, Found)):
        spend_look(call, look, ignore=args.ignore_loop_guard)
    if source.place and finding and finding.has_moves():
        mark_searched(call, source.place)
    if args.execute and isinstance(finding, Found) and finding.steps:
        segment = Segment(call, call.spec.grammar.parse(finding.moves))
        segment.play()
        report.execution = segment.report()
    return report


def _find_source(call: BabaCall, args: SearchArguments) -> _Source:
    now = bool(args.from_live_state or args.state_path)
    if args.from_start and now:
        raise Refusal("Give from_start or from_live_state (state_path), not both.")
    if now or not (args.from_start or args.world or args.level):
        position = find_position(call, StateArguments(state_path=args.state_path))
        if position.game is None:
            game = level_starting_at(position.board).new_game()
            return _Source("state_file", game, False, is_guarded=False)
        return _Source(
            "live_state", position.game.clone(), True, call.session.observe_board().place
        )

    world, level_id, level = find_level(call, args.world, args.level)
    place = Place(world, level_id)
    if not call.has_session:
        # The real game's files were enough. It need not be running, nor a run begun.
        marked = place if call.workspace.header(call.settings) else None
        return _Source("level_start", level.new_game(), False, marked, is_guarded=False)
    start, seen = level.new_game(call.session.state.header.seed), call.session.observe()
    if seen is None or seen.place.key != place.key:
        return _Source("level_start", start, False, place)
    if seen.at_start:
        return _Source("level_start", seen.game.clone(), True, place)
    hint = "the level has moved on since its start; restart it, or search from the current position"
    return _Source("level_start", start, False, place, hint)


def _search(
    game: BabaGame, scoped: ScopedGoal, args: SearchArguments, seconds: float
) -> Found | Exhausted | OutOfBudget:
    if reason := _size_limit_passed(scoped, args):
        return OutOfBudget.of(reason)
    budget = Budget(seconds=seconds, states=args.max_states, threads=1)
    began = time.monotonic()
    finding = find_route(
        game,
        scoped.goal,
        budget,
        scoped.scope,
        weight=args.heuristic_weight,
        progress=_ticker(began),
    )
    solution = finding.solution
    if solution.route is not None:
        return describe_route(game, scoped, solution.route, solution.states)
    if solution.status == "unsolvable":
        return Exhausted(states=solution.states)
    if solution.states >= args.max_states:
        reason = "max_states"
    else:
        reason = "time_limit" if time.monotonic() - began >= seconds else "memory"
    return OutOfBudget.of(reason, solution.states, finding.lead)


def _advise(
    call: BabaCall,
    game: BabaGame,
    scoped: ScopedGoal,
    args: SearchArguments,
    failure: Exhausted | OutOfBudget,
) -> None:
    """Name what is in the way, and recommend only a search that has been seen to succeed."""
    survey = Survey(game.board(), game.properties(), game)
    failure.obstacle = obstacle_to(scoped.goal, survey)
    asked = {
        name: getattr(args, name)
        for name in parameters_of(SearchArguments)
        if name in call.given and name not in _LIMITS
    }
    # Past a limit that the caller chose, nothing more is searched.
    is_limited = isinstance(failure, OutOfBudget) and not _LIMITS.isdisjoint(call.given)
    wider = try_search(None if is_limited else game, _ADVICE_STATES, **asked)
    if wider.solution.route is not None:
        failure.next = f"this finds a route: {spell_call(call, 'search_route', wider.arguments)}"
    elif (
        wider.solution.status == "unsolvable"
        or (args.any_text and isinstance(failure, Exhausted))
        or words_in_the_way(scoped.goal, survey)
    ):
        failure.next = "choose another goal: this one needs some other rule first, if it can be met"
    elif isinstance(failure, Exhausted):
        failure.next = "no route moves only these words; choose a nearer goal, or try any_text"
    else:
        failure.next = "a route may still exist; choose a nearer goal, or play part of the way"


def _size_limit_passed(scoped: ScopedGoal, args: SearchArguments) -> str | None:
    patterns, assignments = len(scoped.goal.lines or ()), scoped.assignments()
    sizes = {"max_patterns": patterns, "max_assignments": assignments}
    if not args.allow_huge_search:
        sizes["max_target_assignments"] = patterns * assignments
    return next((name for name, size in sizes.items() if 0 < getattr(args, name) < size), None)


def _ticker(began: float) -> Progress:
    """Tells the caller how it is going: in a shell, on standard error once a second."""
    told = 0

    def tick(states: int) -> None:
        nonlocal told
        search_progress(states)
        if caller().in_shell and (seconds := int(time.monotonic() - began)) > told:
            told = seconds
            facts = json.dumps({"states": states, "elapsed_seconds": seconds})
            print(f"search_progress={facts}", file=sys.stderr, flush=True)

    return tick
