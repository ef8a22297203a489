"""check_moves: play a few moves, and test a guess about them."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from puzzlehand.baba.checks import refusals
from puzzlehand.baba.checks.action import NamedAction
from puzzlehand.baba.checks.expectations import (
    COMPLETION,
    RULE_KINDS,
    UNIT_KINDS,
    Expectation,
    Observed,
    parse_expectations,
    twin_name,
)
from puzzlehand.baba.checks.verdict import Hints, failure_hints, missing_items, next_after_failure
from puzzlehand.baba.reports import properties_on
from puzzlehand.baba.tools.actions import submit_check
from puzzlehand.baba.tools.moving import ActionId, Moves, Resume
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.baba.view.delta import delta_between, unit_changes
from puzzlehand.baba.view.properties import PLAYERS
from puzzlehand.backends.protocol import Place
from puzzlehand.core.actions import Action, compact
from puzzlehand.core.report import Report, capped, lines, pairs, show
from puzzlehand.core.settings import Assist
from puzzlehand.runs import events
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.guards import reset_loop_guard
from puzzlehand.tools.moving import DryRun
from puzzlehand.tools.segment import Focus, Limit, SegmentReport, names_in
from puzzlehand.tools.status import COMPLETED, OPEN

Texts = list[str]
_MOST_PLAYERS = 8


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
    action_id: ActionId = ""
    resume: Resume = False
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


class CheckReport(Report, kw_only=True):
    moves: str
    expanded_move_count: int
    expected: list[str]
    command: str
    check: str
    """`planned`, `pass`, `fail`, `cancelled` or `error`."""
    result: SegmentReport | None = None
    observed: Hints = {}
    you_at: list[str] | None = None
    """The focus often hides the player's own move."""
    missing: list[str] = []
    hints: Hints = {}
    loop_guard_path: str | None = None
    route_plan: str | None = None
    next: str | None = None

    def text(self) -> str:
        plan = ("expanded_move_count", "expected", "command")
        return lines(
            [
                *(pairs(**{key: getattr(self, key)}) for key in plan),
                self.result or pairs(moves=self.moves),
                *(pairs(**{f"observed_{key}": value}) for key, value in self.observed.items()),
                pairs(you_at=self.you_at) if self.you_at is not None else None,
                pairs(check=self.check) if self.check != "error" else None,
                pairs(missing=self.missing) if self.missing else None,
                *(pairs(**{key: value}) for key, value in self.hints.items()),
                self.loop_guard_path and f"loop_guard=reset path={self.loop_guard_path}",
                self.route_plan and pairs(route_plan=self.route_plan),
                self.next and pairs(next=self.next),
            ]
        )

    def exit_status(self) -> int:
        return 0 if self.check in ("planned", "pass") else 1


@tool(assist=Assist.GUIDED)
def check_moves(call: BabaCall, args: CheckArguments) -> Report:
    """Play up to 8 moves and test what you expect of them. Pauses when a rule changes.
    Nothing is rolled back on failure. Losing a YOU rule fails unless you expected it."""
    expectations, faults = args.expectations()
    if faults:
        return refusals.malformed(faults)
    actions = call.spec.grammar.parse(args.moves)
    if refusal := _refusal(args, actions, expectations):
        return refusal
    expected = [each.label for each in expectations]
    if args.background and not args.dry_run:
        return submit_check(call, actions, expected, args.action_id, args.resume)

    report = CheckReport(
        moves=compact(actions),
        expanded_move_count=len(actions),
        expected=expected,
        command=f"puzzlehand baba try-moves '{compact(actions)}'",
        check="planned",
    )
    if not args.dry_run:
        reset_loop_guard(call, "check_moves")
    board = call.session.observe_board().board
    if not args.resume and (refusal := refusals.win_without_rule(expectations, board)):
        return refusal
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


def _play(
    call: BabaCall,
    args: CheckArguments,
    actions: Sequence[Action],
    expectations: Sequence[Expectation],
    report: CheckReport,
) -> None:
    action = NamedAction(call, actions, report.expected, args.action_id, args.resume)
    action.play()
    segment = action.segment
    named = {name for each in expectations for name in each.names()}
    focus = names_in(args.focus) or sorted(named | set(map(twin_name, named)))
    report.result = segment.report(focus, args.limit)
    report.result.action_id, report.result.next = action.record.action_id, None
    report.loop_guard_path = str(call.session.run.journal.path)
    if segment.error:
        report.check = "error"
    elif segment.stop_reason == "cancel_requested":
        report.check = "cancelled"
    else:
        _judge(call, action, expectations, focus, report)
    action.close(report)


def _judge(
    call: BabaCall,
    action: NamedAction,
    expectations: Sequence[Expectation],
    focus: Sequence[str],
    report: CheckReport,
) -> None:
    segment = action.segment
    played = segment.actions[: len(segment.keys)]
    # A pass from an earlier attempt must not satisfy an expected win.
    status = COMPLETED if segment.passed else OPEN
    delta = delta_between(segment.first_board, segment.last_board)
    seen = Observed(delta, segment.last_board, status)
    changes = unit_changes(delta.focused(focus))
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
        report.hints = failure_hints(expectations, seen, played, action.trail)
        report.next = next_after_failure(played)
    else:
        report.next = "check_moves"
    if action.is_unfinished:
        report.hints["paused"] = "The check covers the keys played; the remaining were not sent."
        if segment.stop_reason == "rule_change":
            report.hints["paused"] = (
                "A rule changed, so the check covers only the keys played. To play and check the "
                f"rest, repeat the call with action_id={action.record.action_id} and resume."
            )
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
