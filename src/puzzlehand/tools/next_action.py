"""suggest_next_action: which tool fits the situation."""

from puzzlehand.core.errors import Error, MoveError
from puzzlehand.core.moves import Move
from puzzlehand.core.report import Report, flag
from puzzlehand.tools.definition import AnyCall, NoArguments, tool
from puzzlehand.tools.guards import allowed_next
from puzzlehand.tools.status import completion_status, mover_name

_STEPS = {Move.UP: "-y", Move.RIGHT: "+x", Move.DOWN: "+y", Move.LEFT: "-x"}


class Suggestion(Report, kw_only=True):
    """The original's keys, blank when they do not apply."""

    backend: str
    context: str = "unknown"
    world: str = ""
    level: str = ""
    name: str = ""
    completion_status: int | str = ""
    current_run_id: str
    active_attempt: str = "false"
    active_level: str = ""
    active_completion_status: int | str = ""
    loop_guard_state: str = ""
    loop_guard_required_next: str = ""
    loop_guard_path: str = ""
    next_mcp_tool: str = ""
    next_script: str = ""
    suggested_check_1: str = ""
    suggested_check_2: str = ""
    suggested_check_3: str = ""
    route_command: str = ""
    route_target: str = ""
    route_moves: str = ""
    route_skipped_unreachable: str = ""
    route_error: str = ""
    reason: str = ""


@tool(read_only=True)
def suggest_next_action(call: AnyCall, args: NoArguments) -> Suggestion:
    """Say which tool to call next, and why."""
    header = call.session.state.header
    answer = Suggestion(backend=header.backend, current_run_id=header.run_id)
    try:
        call.session.observe()
    except MoveError as error:
        answer.next_mcp_tool = "app_status" if "app_status" in call.spec.tools else "config_status"
        answer.reason = str(error)
    else:
        _describe(call, answer)
        answer.next_mcp_tool, answer.reason = _decide(call, answer)
    answer.next_script = _script(call, answer.next_mcp_tool)
    if answer.next_mcp_tool == "start_benchmark" and answer.active_level:
        answer.next_script += " --force-new"
    return answer


def _script(call: AnyCall, tool_name: str) -> str:
    return f"puzzlehand {call.spec.name} {tool_name.replace('_', '-')}"


def _describe(call: AnyCall, answer: Suggestion) -> None:
    state = call.session.state
    answer.context = "map"
    if attempt := state.attempt:
        place = attempt.place
        answer.world, answer.level, answer.name = place.world, place.level, place.name
        if not place.is_map:
            answer.context, answer.completion_status = "level", completion_status(state, place)
    answer.active_attempt = flag(state.benchmark is not None)
    if state.benchmark:
        answer.active_level = state.benchmark.place.level
        answer.active_completion_status = completion_status(state, state.benchmark.place)
    if mover_name(call) == "check_moves":
        answer.loop_guard_state = state.loop_guard
        answer.loop_guard_path = str(call.session.run.journal.path)
        if state.loop_guard != "open":
            answer.loop_guard_required_next = "; ".join(allowed_next(state.loop_guard))


def _decide(call: AnyCall, answer: Suggestion) -> tuple[str, str]:
    state = call.session.state
    attempt, active = state.attempt, state.benchmark
    if (place := state.place_to_record()) and state.awaits_record(place):
        return "record_pass", f"{place.level} is passed, and not yet recorded."
    if attempt is None or attempt.place.is_map or attempt.passed:
        return _route(call, answer)
    if attempt.outcome:
        return "undo_moves", f"The level ended by {attempt.outcome}, which is no pass."
    if active is None:
        return "start_benchmark", "No attempt is open on this level."
    if active.place.key != attempt.place.key:
        return "start_benchmark", f"The open attempt is on {active.place.level}: give force_new."
    mover = mover_name(call)
    if mover == "check_moves":
        _suggest_checks(call, answer)
    return mover, "An attempt is open. Play a few moves and see what changes."


def _route(call: AnyCall, answer: Suggestion) -> tuple[str, str]:
    try:
        place = call.session.backend.choose(None, call.session.state.passed_keys())
    except Error as error:
        answer.route_error = str(error)
        return "navigate_next", "No way to a level was found from here."
    if place is None:
        return "show_score", "Every level within reach is passed."
    answer.route_target, answer.route_command = place.level, _script(call, "navigate_next")
    return "navigate_next", f"{place.level} is the next level that is not passed."


def _suggest_checks(call: AnyCall, answer: Suggestion) -> None:
    seen = call.session.observe_board()
    checks = [
        f"{_script(call, 'check_moves')} {move} --expect-moved-delta {actor}:{shift}"
        for move, shift in _STEPS.items()
        if (actor := call.spec.who_steps(seen.game, move))
    ]
    answer.suggested_check_1, answer.suggested_check_2, answer.suggested_check_3 = [
        *checks,
        "",
        "",
        "",
    ][:3]
