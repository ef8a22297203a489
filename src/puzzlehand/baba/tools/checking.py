"""check_moves: play a few moves, and test a guess about them."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from puzzlehand.baba.board import Board
from puzzlehand.baba.checks import refusals
from puzzlehand.baba.checks.action import NamedAction, resumption, whole_action
from puzzlehand.baba.checks.expectations import (
    COMPLETION,
    RULE_KINDS,
    UNIT_KINDS,
    Expectation,
    Observed,
    from_labels,
    is_foreseen,
    parse_expectations,
)
from puzzlehand.baba.checks.report import CheckReport
from puzzlehand.baba.checks.trail import BabaSegment, Trail
from puzzlehand.baba.checks.verdict import failure_hints, missing_items, next_after_failure
from puzzlehand.baba.reports import properties_on
from puzzlehand.baba.tools.actions import submit_check
from puzzlehand.baba.tools.moving import Moves, way_back
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.baba.view.changes import delta_between, unit_changes
from puzzlehand.baba.view.properties import PLAYERS
from puzzlehand.backends.protocol import Place
from puzzlehand.core.actions import Action, compact
from puzzlehand.core.report import Report, capped, show
from puzzlehand.core.settings import Assist
from puzzlehand.runs import events
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.guards import AllowMultiStep, Force, pass_move_guards, reset_loop_guard
from puzzlehand.tools.moving import DryRun
from puzzlehand.tools.segment import Focus, Limit, Segment, ShowBoard, names_in
from puzzlehand.tools.segment_report import SegmentReport
from puzzlehand.tools.spelling import spell_call, spell_undo
from puzzlehand.tools.status import COMPLETED, OPEN

Texts = list[str]
_MOST_PLAYERS = 8
_UNJUDGED = {"rule_change": "paused", "key_swallowed": "paused", "cancel_requested": "cancelled"}
"""The stops after which a check can go on, and what it then answers."""


class CheckArguments(msgspec.Struct):
    moves: Moves = ""
    expect_rule_added: Annotated[Texts, arg("Rules, such as 'flag is win'.")] = []
    expect_rule_removed: Annotated[Texts, arg("Rules that break.")] = []
    expect_rule_kept: Annotated[Texts, arg("Rules active before and after.")] = []
    expect_rule_present: Annotated[Texts, arg("Rules active after.")] = []
    forbid_rule_added: Annotated[Texts, arg("Rules that must not form.")] = []
    forbid_rule_removed: Annotated[Texts, arg("Rules that must not break.")] = []
    forbid_rule_present: Annotated[Texts, arg("Rules not active after.")] = []
    expect_moved: Annotated[Texts, arg("Units, such as rock, text_rock or rock#7.")] = []
    expect_moved_delta: Annotated[Texts, arg("UNIT:DIR, DIR being +x, -x, +y or -y.")] = []
    expect_position: Annotated[Texts, arg("UNIT@X,Y.", flags=("--expect-position-at",))] = []
    expect_position_words: Annotated[
        Texts, arg("UNIT X,Y.", rare=True, flags=("--expect-position",), words=2)
    ] = []
    expect_appeared: Annotated[Texts, arg("Units that appear.")] = []
    expect_disappeared: Annotated[Texts, arg("Units that go.")] = []
    expect_completion: Annotated[bool, arg("The level is won.", flags=("--expect-win",))] = False
    expect_completion_value: Annotated[
        int | None,
        arg(
            "The level is won, or has this status.",
            rare=True,
            flags=("--expect-completion",),
            alone="3",
        ),
    ] = None
    expect_completion_status: Annotated[int | None, arg("3 won, 2 not.", rare=True)] = None
    max_moves: Annotated[int, arg("The most keys without allow_long.", rare=True)] = 8
    allow_long: Annotated[bool, arg("Allow more than 8 keys.")] = False
    allow_no_expectation: Annotated[bool, arg("Allow a check of nothing.", rare=True)] = False
    allow_weak_move: Annotated[bool, arg("Allow expect_moved alone.", rare=True)] = False
    background: Annotated[bool, arg("Answer at once; then ask action_status.")] = False
    action_id: Annotated[str, arg("With resume: as the pause gave it.")] = ""
    resume: Annotated[bool, arg("Play the rest of a paused check.")] = False
    show_board: ShowBoard = False
    force: Force = False
    allow_multi_step: AllowMultiStep = False
    dry_run: DryRun = False
    focus: Focus = ""
    limit: Limit = 20

    def expectations(self) -> tuple[list[Expectation], list[str]]:
        given = {
            kind: getattr(self, kind if kind.startswith("forbid_") else f"expect_{kind}")
            for kind in RULE_KINDS + UNIT_KINDS
        }
        given["position"] = self.expect_position + self.expect_position_words
        statuses = (
            COMPLETED if self.expect_completion else self.expect_completion_value,
            self.expect_completion_status,
        )
        given[COMPLETION] = [str(status) for status in statuses if status is not None][:1]
        return parse_expectations(given)


@tool(assist=Assist.GUIDED)
def check_moves(call: BabaCall, args: CheckArguments) -> Report:
    """Play up to 8 moves and test what you expect of them all. Pauses at a rule change that you
    did not expect. Nothing is rolled back on failure. Losing a YOU rule fails unless expected."""
    expectations, faults = args.expectations()
    if faults:
        return refusals.malformed(faults)
    actions = call.grammar.parse(args.moves)
    if args.resume:
        actions, labels = whole_action(call, args.action_id, actions)
        expectations = expectations or from_labels(labels)
    elif refusal := _refusal(args, actions, expectations):
        return refusal
    expected = [each.label for each in expectations]
    if args.background and not args.dry_run:
        return submit_check(call, actions, expected, args.action_id, args.resume)
    if not args.resume and (refusal := _refusal_here(call, args, actions, expectations)):
        return refusal

    report = CheckReport(
        moves=compact(actions),
        expanded_move_count=len(actions),
        expected=expected,
        command=spell_call(call, "try_moves", {"moves": compact(actions)}),
        check="planned",
    )
    if not args.dry_run:
        _play(call, args, actions, expectations, report)
    return report


def _refusal(
    args: CheckArguments, actions: Sequence[Action], expectations: Sequence[Expectation]
) -> Report | None:
    if not actions:
        return refusals.no_moves()
    if len(actions) > args.max_moves and not args.allow_long:
        return refusals.too_long(actions, args.max_moves)
    if not expectations and not args.allow_no_expectation:
        return refusals.no_expectation()
    return None if args.allow_weak_move else refusals.weak(expectations, len(actions))


def _refusal_here(
    call: BabaCall,
    args: CheckArguments,
    actions: Sequence[Action],
    expectations: Sequence[Expectation],
) -> Report | None:
    """What only the position can tell."""
    seen = call.session.observe_board()
    if refusal := refusals.foreign_words(expectations, seen.board, seen.game):
        return refusal
    pass_move_guards(call, actions, force=args.force, allow_multi_step=args.allow_multi_step)
    if (refusal := refusals.win_without_rule(expectations, seen.board)) and not args.dry_run:
        reset_loop_guard(call, "check_moves")  # the agent has misread the board, so must look
    return refusal


def _play(
    call: BabaCall,
    args: CheckArguments,
    actions: Sequence[Action],
    expectations: Sequence[Expectation],
    report: CheckReport,
) -> None:
    named = None
    if args.action_id:
        named = NamedAction(call, actions, report.expected, args.action_id, args.resume)
    trail = Trail(named.record.undos if named else 0)

    def before_key(segment: BabaSegment) -> str | None:
        trail.note(segment)
        return named.before_key(segment) if named else None

    segment = Segment(
        call,
        named.remaining if named else actions,
        pause_at=lambda change: not is_foreseen(change, expectations),
    )
    reset_loop_guard(call, "check_moves")
    segment.play(before_key)
    trail.note(segment)

    focus = names_in(args.focus)
    report.result = segment.report(focus, args.limit, show_board=args.show_board)
    report.result.next, report.focused = None, bool(focus)
    report.loop_guard_path = str(call.session.run.journal.path)
    stopped = _UNJUDGED.get(segment.stop_reason)
    if segment.error or stopped:
        report.check = stopped or "error"
        named = named or (NamedAction(call, actions, report.expected) if segment.keys else None)
    else:
        start = (named and named.record.start) or segment.first_board
        played = actions[: len(actions) - len(segment.actions) + len(segment.keys)]
        _judge(call, segment, start, played, expectations, trail, report)
    if named:
        report.result.action_id, named.record.undos = named.record.action_id, trail.undos
        if report.check == "paused":
            report.next = _after_a_pause(call, report.result)
        named.close(segment, report, is_paused_check=report.check == "paused")


def _after_a_pause(call: BabaCall, result: SegmentReport) -> str:
    rest = resumption(result.action_id, result.remaining)
    why = "you did not expect that rule change, and " * (result.stop_reason == "rule_change")
    return f"{why}nothing is judged yet. Change your plan, or finish the check: " + spell_call(
        call, "check_moves", rest
    )


def _judge(
    call: BabaCall,
    segment: BabaSegment,
    start: Board,
    played: Sequence[Action],
    expectations: Sequence[Expectation],
    trail: Trail,
    report: CheckReport,
) -> None:
    """`start` and `played` are of the whole check, of which `segment` may be only the last part."""
    # A pass from an earlier attempt must not satisfy an expected win.
    status = COMPLETED if segment.passed else OPEN
    delta = delta_between(start, segment.last_board)
    seen = Observed(delta, segment.last_board, status)
    changes = unit_changes(delta)
    report.observed = {
        "rules_added": delta.rules_added,
        "rules_removed": delta.rules_removed,
        "active_rules_after": delta.active_rules_after,
        **{kind: changes[kind][:20] for kind in ("moved", "appeared", "disappeared")},
        "completion_status": f"{segment.place.level}={status}",
        "after_turn": segment.keys[-1].turn,
        "after_event": segment.keys[-1].event,
    }
    report.you_at = _player_cells(call, segment.place)
    report.missing = missing_items(expectations, seen)
    report.check = "fail" if report.missing else "pass"
    if segment.passed:
        report.hints = {"record_pass_score_hint": "record_pass reads the score from the journal"}
        report.next = "record_pass"
    elif report.missing:
        blockages = [(key, it) for key, it in trail.blockages if key <= len(segment.keys)]
        report.hints = failure_hints(expectations, seen, played, blockages, trail.undos)
        undo_call = spell_undo(call, trail.undos or 0)
        report.next = way_back(call, segment) or next_after_failure(played, trail.undos, undo_call)
    else:
        report.next = way_back(call, segment) or "check_moves"
    report.route_plan = str(call.session.run.folder / "baba_route_plan.md")
    observed = {key: show(value) for key, value in report.observed.items()}
    call.session.record(
        events.Checked(
            segment.place,
            compact(played),
            report.expected,
            not report.missing,
            observed,
            report.missing,
            report.next,
        )
    )


def _player_cells(call: BabaCall, place: Place) -> list[str] | None:
    if call.session.state.attempt is None or call.session.state.attempt.place != place:
        return None
    seen = call.session.observe_board()
    held = properties_on(seen.board, seen.game, seen.backend)
    cells = [f"({it.x},{it.y})" for it in seen.board.units if PLAYERS & held.get(it.id, set())]
    shown, cut = capped(cells, _MOST_PLAYERS)
    return [*shown, f"{cut} more"] if cut else shown
