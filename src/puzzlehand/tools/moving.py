"""Tools that take moves back."""

from typing import Annotated

import msgspec

from puzzlehand.core.actions import Command, compact
from puzzlehand.core.limits import check_move_count
from puzzlehand.core.moves import Move
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.tools.definition import AnyCall, arg, tool
from puzzlehand.tools.guards import UndoRefusal, pass_move_guards
from puzzlehand.tools.segment import Focus, Limit, Segment, names_in
from puzzlehand.tools.segment_report import SegmentReport
from puzzlehand.tools.spelling import spell_call, spell_undo
from puzzlehand.tools.status import Moment, moment_now

DryRun = Annotated[bool, arg("Say what would be done, and do nothing.", rare=True)]


class UndoReport(Report, kw_only=True):
    undo_steps: int
    moves: str
    score_note: str = "Undo neither adds a step nor refunds one."
    undo_warning: str | None
    command: str
    result: SegmentReport | None

    def text(self) -> str:
        if self.result:
            return self.result.text()
        return lines([pairs(dry_run="true", moves=self.moves), pairs(command=self.command)])

    def exit_status(self) -> int:
        return self.result.exit_status() if self.result else 0


class UndoArguments(msgspec.Struct):
    steps: Annotated[int, arg("How many turns.", signed=True)] = 1
    allow_multi_step: Annotated[bool, arg("Needed for steps above 1.", lifts_guard=True)] = False
    show_board: Annotated[bool, arg("Add the board.", rare=True)] = False
    dry_run: DryRun = False
    focus: Focus = ""
    limit: Limit = 20


@tool()
def undo_moves(call: AnyCall, args: UndoArguments) -> UndoReport | UndoRefusal:
    """Take back turns that changed something. Their steps stay counted."""
    if args.steps < 1:
        return UndoRefusal(reason="steps must be at least 1. Nothing was undone.")
    check_move_count(args.steps)
    undos = [Move.UNDO] * args.steps
    pass_move_guards(call, undos, allow_multi_step=args.allow_multi_step)
    result = None
    if not args.dry_run:
        segment = Segment(call, undos)
        segment.play()
        result = segment.report(names_in(args.focus), args.limit, show_board=args.show_board)
    return UndoReport(
        undo_steps=args.steps,
        moves=compact(undos),
        undo_warning="Turns that changed nothing are skipped." if args.steps > 1 else None,
        command=spell_undo(call, args.steps),
        result=result,
    )


class RestartReport(Report, kw_only=True):
    restart_moves: str = Command.RESTART
    command: str
    now: Moment | None

    def text(self) -> str:
        if self.now:
            return f"restarted {self.now.text()}"
        plan = pairs(dry_run="true", restart_moves=self.restart_moves)
        return lines([plan, pairs(command=self.command)])


class RestartArguments(msgspec.Struct):
    force: Annotated[bool, arg("Restart even after a passed check.", lifts_guard=True)] = False
    dry_run: DryRun = False


@tool(destructive=True)
def restart_level(call: AnyCall, args: RestartArguments) -> RestartReport:
    """Start the level again. total_steps keeps counting."""
    call.session.observe_board()
    pass_move_guards(call, [Command.RESTART], force=args.force)
    if not args.dry_run:
        call.session.act(Command.RESTART)
    return RestartReport(
        command=spell_call(call, "restart_level", {"force": True} if args.force else {}),
        now=None if args.dry_run else moment_now(call),
    )
