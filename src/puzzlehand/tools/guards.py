"""The guards of assist level `guided`: on looking without testing, on undoing and on restarting."""

from collections.abc import Sequence
from typing import Annotated

from puzzlehand.core.actions import Action, Command
from puzzlehand.core.moves import Move
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.runs import events
from puzzlehand.tools.definition import Answered, AnyCall, arg
from puzzlehand.tools.dispatch import find_tool

IgnoreLoopGuard = Annotated[bool, arg("Skip the loop guard, if the run is not locked.", rare=True)]
Force = Annotated[bool, arg("Allow a restart after a passed check.", lifts_guard=True)]
AllowMultiStep = Annotated[bool, arg("Allow more than one undo.", lifts_guard=True)]

_OPEN = "open"
"""The loop guard's state after a check. Otherwise it names the looks since: `after_read_search`."""


class LoopGuardBlock(Report, kw_only=True):
    loop_guard: str = "action_required"
    loop_guard_state: str
    reason: str
    allowed_next: list[str]
    forbidden_next: list[str]

    def text(self) -> str:
        keys = ("loop_guard", "reason", "allowed_next", "forbidden_next")
        return lines(pairs(**{key: getattr(self, key)}) for key in keys)

    def json_value(self) -> object:
        state = {"loop_guard": self.loop_guard, "state": self.loop_guard_state}
        return state | {"reason": self.reason, "allowed_next": self.allowed_next}

    def exit_status(self) -> int:
        return 2


class UndoRefusal(Report, kw_only=True):
    undo: str = "error"
    reason: str

    def exit_status(self) -> int:
        return 2


class RestartRefusal(Report, kw_only=True):
    restart_guard: str = "preserved_progress"
    reason: str = (
        "The last check on this level passed, and a restart would throw that away. Nothing moved."
    )
    route_plan: str
    allowed_next: list[str]
    force_next: str = "the same call with force"

    def text(self) -> str:
        keys = ("restart_guard", "reason", "allowed_next", "force_next")
        return lines(pairs(**{key: getattr(self, key)}) for key in keys)

    def exit_status(self) -> int:
        return 2


def usual_mover(call: AnyCall) -> str:
    """The tool that this game's agents move with, at the run's assist level."""
    guide = call.spec.guide
    return guide.checker if guide.checker and call.guarded else guide.mover


def next_on_arrival(call: AnyCall) -> tuple[str, dict[str, object], str]:
    """The tool to call where the run now stands, with its arguments and the reason."""
    state = call.session.state
    attempt, active = state.attempt, state.benchmark
    if active and state.awaits_record(active.place):
        return "record_pass", {}, f"{active.place.level} is passed, and not yet recorded."
    if attempt is None or attempt.place.is_map or attempt.passed:
        return "navigate_next", {}, "No level is in play."
    if active and active.place.key == attempt.place.key:
        return usual_mover(call), {}, "An attempt is open. Play a few moves and see what changes."
    if active and state.benchmark_has_moves and call.guarded:
        reason = f"The open attempt is on {active.place.level}: give force_new."
        return "start_benchmark", {"force_new": True}, reason
    return "start_benchmark", {}, "No attempt is open on this level."


def next_step_on_arrival(call: AnyCall) -> str:
    tool_name, arguments, _ = next_on_arrival(call)
    return " with ".join([tool_name, *arguments])


def pass_move_guards(
    call: AnyCall, actions: Sequence[Action], *, force: bool = False, allow_multi_step: bool = False
) -> None:
    """End the call unless the undos and restarts among these actions are allowed."""
    if actions.count(Move.UNDO) > 1 and not allow_multi_step and call.guarded:
        reason = (
            "Several undos at once need allow_multi_step. Nothing moved. Each undo takes back "
            "one turn that changed something, so count those, not keys."
        )
        raise Answered(UndoRefusal(reason=reason))
    if Command.RESTART in actions and not force and call.guarded:
        seen, attempt = call.session.observe(), call.session.state.attempt
        is_lost = seen and (seen.game.outcome or not call.spec.guide.has_control(seen.game))
        if attempt and attempt.last_check_passed and not (attempt.passed or is_lost):
            plan = call.session.run.folder / f"{call.spec.name}_route_plan.md"
            allowed = [usual_mover(call), "undo_moves"]
            raise Answered(RestartRefusal(route_plan=str(plan), allowed_next=allowed))


def would_allow(call: AnyCall, look: str) -> bool:
    return not _is_active(call) or look not in _looks_taken(call)


def require_look(call: AnyCall, look: str, *, ignore: bool = False) -> None:
    """End the call if this kind of look was taken since the last check."""
    if _is_lifted(call, ignore) or would_allow(call, look):
        return
    raise Answered(
        LoopGuardBlock(
            loop_guard_state=call.session.state.loop_guard,
            reason="You have had this since your last check. Test a guess with "
            f"{call.spec.guide.checker} first.",
            allowed_next=allowed_next(call),
            forbidden_next=_calls_of(call, taken=True),
        )
    )


def spend_look(call: AnyCall, look: str, *, ignore: bool = False) -> None:
    if not _is_lifted(call, ignore) and _is_active(call) and look not in _looks_taken(call):
        state = "_".join(["after", *_looks_taken(call), look])
        call.session.run.add(events.GuardMoved(state, look))


def pass_loop_guard(call: AnyCall, look: str, *, ignore: bool = False) -> None:
    require_look(call, look, ignore=ignore)
    spend_look(call, look, ignore=ignore)


def reset_loop_guard(call: AnyCall, cause: str) -> None:
    if call.session.state.loop_guard != _OPEN:
        call.session.run.add(events.GuardMoved(_OPEN, cause))


def allowed_next(call: AnyCall) -> list[str]:
    return [usual_mover(call), *_calls_of(call, taken=False)]


def _calls_of(call: AnyCall, *, taken: bool) -> list[str]:
    """Those of the looks that are taken, or left, which this run's agent has at all."""
    assist, locked = call.session.assist, call.workspace.locked
    return [
        each
        for look, calls in call.spec.guide.looks.items()
        for each in calls
        if (look in _looks_taken(call)) == taken
        and assist.allows(find_tool(call.spec, each.split()[0]).needs(locked=locked))
    ]


def _looks_taken(call: AnyCall) -> list[str]:
    return call.session.state.loop_guard.split("_")[1:]


def _is_lifted(call: AnyCall, ignore: bool) -> bool:
    return ignore and not call.workspace.locked


def _is_active(call: AnyCall) -> bool:
    """It sends an agent to the checker, which a map or a finished level has no use for."""
    if not (call.spec.guide.checker and call.guarded):
        return False
    call.session.observe()
    attempt = call.session.state.attempt
    return attempt is not None and not attempt.place.is_map and not attempt.passed
