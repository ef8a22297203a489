"""try_moves: play, and see what changed."""

from typing import Annotated

import msgspec

from puzzlehand.baba.checks.action import NamedAction, whole_action
from puzzlehand.baba.checks.trail import BabaSegment
from puzzlehand.baba.tools.actions import ActionArguments, action_status
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.guards import AllowMultiStep, Force, pass_move_guards
from puzzlehand.tools.segment import Focus, Limit, Segment, ShowBoard, names_in
from puzzlehand.tools.status import Moment, completion_status, moment_now

Moves = Annotated[str, arg("Such as left,up*2.", positional=True, essential=True, commas=True)]


class TryArguments(msgspec.Struct):
    moves: Moves = ""
    focus: Focus = ""
    limit: Limit = 20
    show_board: ShowBoard = False
    force: Force = False
    allow_multi_step: AllowMultiStep = False
    action_id: Annotated[str, arg("A name for this action.", rare=True)] = ""
    resume: Annotated[bool, arg("Play the rest of that action.", rare=True)] = False
    status: Annotated[str, arg("Play nothing; show this action's status.", rare=True)] = ""


class Standing(Report, kw_only=True):
    """The answer to no moves."""

    moves: str = ""
    now: Moment | None
    active_rules: list[str]
    level: str
    completion_status: int

    def text(self) -> str:
        status = f"completion_status={self.level}={self.completion_status}"
        return lines(["moves=<none>", self.now, pairs(active_rules=self.active_rules), status])


@tool()
def try_moves(call: BabaCall, args: TryArguments) -> Report:
    """Play all the moves, or up to a win, and see what changed."""
    if args.status:
        return action_status.run(call, ActionArguments(args.status))
    actions = call.grammar.parse(args.moves)
    if args.resume:
        actions, _ = whole_action(call, args.action_id, actions)
    elif not actions:
        return _standing(call)
    else:
        pass_move_guards(call, actions, force=args.force, allow_multi_step=args.allow_multi_step)

    named = NamedAction(call, actions, [], args.action_id, args.resume) if args.action_id else None
    segment = Segment(call, named.remaining if named else actions)
    segment.play(named.before_key if named else None)
    report = segment.report(names_in(args.focus), args.limit, show_board=args.show_board)
    if call.guarded and not report.next:
        report.next = way_back(call, segment)
    if not named and segment.is_unfinished and call.session.backend.is_external:
        named = NamedAction(call, actions, [])  # the real game may take the rest later
    if named:
        report.action_id = named.record.action_id
        named.close(segment, report)
    return report


def way_back(call: BabaCall, segment: BabaSegment) -> str | None:
    """What to do if the moves have led to where play cannot go on."""
    attempt = call.session.state.attempt
    is_in_play = attempt and attempt.place == segment.place and not attempt.outcome
    if not is_in_play or segment.place.is_map or call.spec.guide.has_control(segment.game):
        return segment.next_step()
    return "undo_moves or restart_level, as nothing is YOU"


def _standing(call: BabaCall) -> Standing:
    seen = call.session.observe_board()
    return Standing(
        now=moment_now(call),
        active_rules=call.spec.guide.rules_on(seen.board),
        level=seen.place.level,
        completion_status=completion_status(call.session.state, seen.place),
    )
