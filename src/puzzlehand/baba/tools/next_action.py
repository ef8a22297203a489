"""suggest_next_action, with what only Baba has: a way across the map, and a paused check."""

import msgspec

from puzzlehand.baba.checks.action import paused_check
from puzzlehand.baba.tools.maps import planned_route
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.core.report import Report, show
from puzzlehand.tools import next_action
from puzzlehand.tools.definition import NoArguments
from puzzlehand.tools.spelling import spell_call


def _suggest(call: BabaCall, args: NoArguments) -> Report:
    answer = next_action.suggest_next_action.run(call, args)
    assert isinstance(answer, next_action.Suggestion)
    if answer.route_target and (route := planned_route(call, "")):
        answer.route_moves = route.moves
        answer.route_skipped_unreachable = show(route.skipped_unreachable or "")
    if answer.next_mcp_tool == "check_moves" and (rest := paused_check(call)):
        answer.reason = "A check is paused. The suggested check finishes it; other moves drop it."
        answer.suggested_check_1 = spell_call(call, "check_moves", rest)
        answer.suggested_check_2 = answer.suggested_check_3 = ""
    return answer


suggest_next_action = msgspec.structs.replace(next_action.suggest_next_action, run=_suggest)
