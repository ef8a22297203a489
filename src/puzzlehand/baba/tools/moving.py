"""try_moves: play, and see what changed."""

from typing import Annotated

import msgspec

from puzzlehand.baba.checks.action import NamedAction
from puzzlehand.baba.tools.actions import ActionArguments, action_status
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.core.actions import require_some
from puzzlehand.core.report import Report
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.segment import Focus, Limit, names_in

Moves = Annotated[str, arg("Such as left,up*2.", positional=True, essential=True)]
ActionId = Annotated[str, arg("A name for this action.", rare=True)]
Resume = Annotated[bool, arg("Play the rest of that action; repeat its arguments.", rare=True)]


class TryArguments(msgspec.Struct):
    moves: Moves = ""
    focus: Focus = ""
    limit: Limit = 20
    action_id: ActionId = ""
    resume: Resume = False
    status: Annotated[str, arg("Play nothing; show this action's status.", rare=True)] = ""


@tool()
def try_moves(call: BabaCall, args: TryArguments) -> Report:
    """Play moves, and see what changed and which keys were blocked. Stops at a win."""
    if args.status:
        return action_status.run(call, ActionArguments(args.status))
    actions = call.spec.grammar.parse(args.moves)
    require_some(actions)
    action = NamedAction(call, actions, [], args.action_id, args.resume)
    action.play()
    report = action.segment.report(names_in(args.focus), args.limit)
    if args.action_id or action.is_unfinished or call.session.backend.is_external:
        report.action_id = action.record.action_id
        action.close(report)
    return report
