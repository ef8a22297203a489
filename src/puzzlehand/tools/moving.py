"""Tools that take moves back."""

from typing import Annotated

import msgspec

from puzzlehand.core.actions import Command, compact
from puzzlehand.core.limits import check_move_count
from puzzlehand.core.moves import Move
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.tools.definition import AnyCall, arg, tool
from puzzlehand.tools.segment import Focus, Limit, Segment, SegmentReport, names_in
from puzzlehand.tools.status import Moment, moment_of, mover_name

DryRun = Annotated[bool, arg("Say what would be done, and do nothing.", rare=True)]


class UndoRefusal(Report, kw_only=True):
    undo: str = "error"
    reason: str

    def exit_status(self) -> int:
        return 2


class UndoReport(Report, kw_only=True):
    undo_steps: int
    moves: str
    score_note: str = "Undo neither adds a step nor refunds one."
    undo_warning: str | None
    command: str
    result: SegmentReport | None

    def text(self) -> str:
        return lines(
            [
                pairs(undo_steps=self.undo_steps),
                pairs(score_note=self.score_note),
                self.undo_warning and pairs(undo_warning=self.undo_warning),
                pairs(command=self.command),
                self.result.text() if self.result else pairs(moves=self.moves),
            ]
        )

    def exit_status(self) -> int:
        return self.result.exit_status() if self.result else 0


class UndoArguments(msgspec.Struct):
    steps: Annotated[int, arg("How many turns.", signed=True)] = 1
    allow_multi_step: Annotated[bool, arg("Needed for steps above 1.", lifts_guard=True)] = False
    dry_run: DryRun = False
    focus: Focus = ""
    limit: Limit = 20


@tool()
def undo_moves(call: AnyCall, args: UndoArguments) -> UndoReport | UndoRefusal:
    """Take back turns that changed something. Their steps stay counted."""
    if args.steps < 1:
        return UndoRefusal(reason="steps must be at least 1. Nothing was undone.")
    check_move_count(args.steps)
    if args.steps > 1 and call.guarded and not args.allow_multi_step:
        return UndoRefusal(
            reason="A blocked key leaves nothing to undo, so counting keys goes too far back. "
            "Nothing was undone; undo one step, or give allow_multi_step."
        )
    undos = [Move.UNDO] * args.steps
    result = None
    if not args.dry_run:
        segment = Segment(call, undos)
        segment.play()
        result = segment.report(names_in(args.focus), args.limit)
    return UndoReport(
        undo_steps=args.steps,
        moves=compact(undos),
        undo_warning="Turns that changed nothing are skipped." if args.steps > 1 else None,
        command=f"puzzlehand {call.spec.name} undo-moves --steps {args.steps}"
        + " --allow-multi-step" * args.allow_multi_step,
        result=result,
    )


class RestartRefusal(Report, kw_only=True):
    restart_guard: str = "preserved_progress"
    reason: str = "The last check on this level passed, and a restart would throw that away."
    route_plan: str
    allowed_next: list[str]
    force_next: str = "restart_level with force"

    def exit_status(self) -> int:
        return 2


class RestartReport(Report, kw_only=True):
    restart_moves: str = Command.RESTART
    command: str
    now: Moment | None

    def text(self) -> str:
        done = f"restarted {self.now.text()}" if self.now else "dry_run=true"
        return lines([pairs(restart_moves=self.restart_moves), pairs(command=self.command), done])


class RestartArguments(msgspec.Struct):
    force: Annotated[bool, arg("Restart even after a passed check.", lifts_guard=True)] = False
    dry_run: DryRun = False


def restart_guard(call: AnyCall) -> RestartRefusal | None:
    attempt = call.session.state.attempt
    if not (call.guarded and attempt and attempt.last_check_passed and not attempt.passed):
        return None
    return RestartRefusal(
        route_plan=str(call.session.run.folder / f"{call.spec.name}_route_plan.md"),
        allowed_next=[mover_name(call), "undo_moves"],
    )


@tool(destructive=True)
def restart_level(call: AnyCall, args: RestartArguments) -> RestartReport | RestartRefusal:
    """Start the level again. total_steps keeps counting."""
    call.session.observe_board()
    if not args.force and (refusal := restart_guard(call)):
        return refusal
    if not args.dry_run:
        call.session.act(Command.RESTART)
    return RestartReport(
        command=f"puzzlehand {call.spec.name} restart-level" + " --force" * args.force,
        now=None if args.dry_run else moment_of(call.session.state),
    )
