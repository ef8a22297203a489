"""suggest_next_action: which tool fits the situation."""

import msgspec

from puzzlehand.core.caller import caller
from puzzlehand.core.errors import Error, MoveError
from puzzlehand.core.report import Report, flag, lines, pairs
from puzzlehand.tools.definition import AnyCall, NoArguments, tool
from puzzlehand.tools.guards import allowed_next, next_on_arrival, usual_mover
from puzzlehand.tools.spelling import command_of, spell_call
from puzzlehand.tools.status import completion_status

_COMMANDS = ("next_script", "route_command")


class Suggestion(Report, kw_only=True):
    """The original's keys. Those that do not apply are blank in JSON, and not in the text."""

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
    in_shell: bool = False

    def text(self) -> str:
        unsaid = (
            "in_shell",
            "loop_guard_state",
            "loop_guard_path",
            *(() if self.in_shell else _COMMANDS),
        )
        fields = msgspec.structs.asdict(self).items()
        return lines(pairs(**{key: it}) for key, it in fields if it != "" and key not in unsaid)

    def json_value(self) -> object:
        return {key: it for key, it in msgspec.structs.asdict(self).items() if key != "in_shell"}


@tool(read_only=True)
def suggest_next_action(call: AnyCall, args: NoArguments) -> Suggestion:
    """Say which tool to call next, and why."""
    header = call.session.state.header
    answer = Suggestion(
        backend=header.backend, current_run_id=header.run_id, in_shell=caller().in_shell
    )
    try:
        call.session.observe()
    except MoveError as error:
        answer.next_mcp_tool = call.spec.guide.link_status
        answer.reason = str(error)
    else:
        _describe(call, answer)
        answer.next_mcp_tool, answer.reason = _decide(call, answer)
    answer.next_script = command_of(call, answer.next_mcp_tool)
    if answer.next_mcp_tool == "start_benchmark" and next_on_arrival(call)[1]:
        answer.next_script += " --force-new"
    return answer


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
    if usual_mover(call) == call.spec.guide.checker:
        is_passed = attempt and attempt.passed
        answer.loop_guard_state = state.loop_guard
        answer.loop_guard_path = str(call.session.run.journal.path)
        if state.loop_guard != "open" and answer.context == "level" and not is_passed:
            answer.loop_guard_required_next = "; ".join(allowed_next(call))


def _decide(call: AnyCall, answer: Suggestion) -> tuple[str, str]:
    state = call.session.state
    attempt = state.attempt
    if (place := state.place_to_record()) and state.awaits_record(place):
        return "record_pass", f"{place.level} is passed, and not yet recorded."
    if attempt is None or attempt.place.is_map or attempt.passed:
        return _route(call, answer)
    if attempt.outcome and state.header.campaign:
        return "restart_level", f"The level is over by {attempt.outcome}, which is no pass."
    if attempt.outcome:
        return "undo_moves", f"The level ended by {attempt.outcome}, which is no pass."
    if not call.spec.guide.has_control(call.session.observe_board().game):
        return "undo_moves", "Nothing answers to the keys: call undo_moves or restart_level."
    tool_name, _, reason = next_on_arrival(call)
    if tool_name == call.spec.guide.checker:
        _suggest_checks(call, tool_name, answer)
    return tool_name, reason


def _route(call: AnyCall, answer: Suggestion) -> tuple[str, str]:
    try:
        place = call.session.backend.choose(None, call.session.state.passed_keys())
    except Error as error:
        answer.route_error = str(error)
        return "navigate_next", "No way to a level was found from here."
    if place is None:
        return "show_score", "Every level within reach is passed."
    answer.route_target, answer.route_command = place.level, command_of(call, "navigate_next")
    return "navigate_next", f"{place.level} is the next level that is not passed."


def _suggest_checks(call: AnyCall, checker: str, answer: Suggestion) -> None:
    checks = call.spec.guide.checks_to_try(call.session.observe_board().game)
    for number, arguments in enumerate(checks[:3], start=1):
        setattr(answer, f"suggested_check_{number}", spell_call(call, checker, arguments))
