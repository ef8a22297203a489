"""The loop guard: between two checked moves, one read, one suggestion, one search."""

from typing import Annotated, Literal

from puzzlehand.core.report import Report
from puzzlehand.runs import events
from puzzlehand.tools.definition import Answered, AnyCall, arg

Kind = Literal["read_state", "suggest", "search", "search_analyze"]

IgnoreLoopGuard = Annotated[bool, arg("Answer even if the loop guard would block.", rare=True)]

_STATE_AFTER: dict[Kind, str] = {
    "read_state": "after_read",
    "suggest": "after_suggest",
    "search": "after_analyze",
    "search_analyze": "after_analyze",
}
_ALLOWED: dict[str, tuple[Kind, ...]] = {
    "open": ("read_state", "suggest", "search", "search_analyze"),
    "after_read": ("suggest",),
    "after_suggest": ("search_analyze",),
    "after_analyze": (),
}
_TOOLS_OF: dict[Kind, str] = {
    "read_state": "read_state",
    "suggest": "suggest_hypotheses, rule_goal_scan, spatial_diagnostics",
    "search": "search_route",
    "search_analyze": "search_route with analyze",
}


class LoopGuardBlock(Report, kw_only=True):
    loop_guard: str = "action_required"
    loop_guard_state: str
    loop_guard_path: str
    reason: str
    allowed_next: list[str]
    forbidden_next: list[str]

    def json_value(self) -> object:
        state = {"loop_guard": self.loop_guard, "state": self.loop_guard_state}
        return state | {"reason": self.reason, "allowed_next": self.allowed_next}

    def exit_status(self) -> int:
        return 2


def allowed_next(state: str) -> list[str]:
    return ["check_moves", *(_TOOLS_OF[kind] for kind in _ALLOWED[state])]


def would_allow(call: AnyCall, kind: Kind) -> bool:
    return not _is_active(call) or kind in _ALLOWED[call.session.state.loop_guard]


def pass_loop_guard(
    call: AnyCall, kind: Kind, *, ignore: bool = False, force: bool = False
) -> None:
    """Spend this kind of look, or end the call. `force` skips the test yet spends the look."""
    if call.workspace.locked:
        ignore = force = False
    if ignore or not _is_active(call):
        return
    state = call.session.state.loop_guard
    if not force and kind not in _ALLOWED[state]:
        raise Answered(
            LoopGuardBlock(
                loop_guard_state=state,
                loop_guard_path=str(call.session.run.journal.path),
                reason="You have looked since your last check. Test a guess with check_moves; "
                "read_state with `at` still shows single cells.",
                allowed_next=allowed_next(state),
                forbidden_next=[
                    tools for each, tools in _TOOLS_OF.items() if each not in _ALLOWED[state]
                ],
            )
        )
    call.session.run.add(events.GuardMoved(_STATE_AFTER[kind], kind))


def reset_loop_guard(call: AnyCall, cause: str) -> None:
    if call.session.state.loop_guard != "open":
        call.session.run.add(events.GuardMoved("open", cause))


def _is_active(call: AnyCall) -> bool:
    """It exists to send an agent to check_moves, which a map or a finished level has no use for."""
    if not call.guarded or "check_moves" not in call.spec.tools:
        return False
    call.session.observe()
    attempt = call.session.state.attempt
    return attempt is not None and not attempt.place.is_map and not attempt.passed
