"""start_benchmark: opens an attempt on the current level, and tells the agent how to play."""

from typing import Annotated, Any

import msgspec

from puzzlehand.backends.guide import BOARD_LOOK
from puzzlehand.backends.protocol import Place
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.runs import events
from puzzlehand.runs.score import Conditions, conditions
from puzzlehand.tools.definition import AnyCall, arg, tool
from puzzlehand.tools.guards import usual_mover, would_allow
from puzzlehand.tools.moving import DryRun
from puzzlehand.tools.segment import Limit
from puzzlehand.tools.status import completion_status, look

Facts = dict[str, object]
_PRIMER = "primer"


class StartArguments(msgspec.Struct):
    run_id: Annotated[str, arg("Start or continue this run.", pinned=True)] = ""
    force_new: Annotated[bool, arg("Abandon an attempt on another level.", lifts_guard=True)] = (
        False
    )
    skip_primer: Annotated[bool, arg("Leave out the rules primer.", rare=True)] = False
    no_inspect: Annotated[bool, arg("Leave out the board.", rare=True)] = False
    enter_next: Annotated[bool, arg("If between levels, enter the next first.", rare=True)] = False
    dry_run: DryRun = False
    state_limit: Limit = 0


class StartReport(Report, kw_only=True):
    status: str
    """`started_attempt`, `planned_attempt`, `active_attempt`, `stale_attempt`, `level_passed`
    or `map`."""
    primer: str | None
    conditions: Conditions
    attempt: Facts
    details: Facts
    now: Report | None
    just_shown: bool
    """Whether the reply on arrival has shown this very board, which the text then leaves out."""
    next_mcp_tool: str

    def text(self) -> str:
        heads = {"map": "== Map detected ==", "stale_attempt": "active_attempt"}
        return lines(
            [
                self.primer and self.primer + "\n",
                self.conditions.text(),
                f"{heads.get(self.status, self.status)} {pairs(**self.attempt)}".rstrip(),
                *(pairs(**{key: it}) for key, it in self.details.items() if key != "active"),
                "board=as just shown" if self.just_shown else self.now,
                pairs(next_mcp_tool=self.next_mcp_tool),
            ]
        )

    def exit_status(self) -> int:
        return 2 if self.status == "stale_attempt" else 0


@tool()
def start_benchmark(call: AnyCall, args: StartArguments) -> StartReport:
    """Call first on each level: opens an attempt and shows the board."""
    session = call.session
    if args.run_id and not args.dry_run:
        call.workspace.select_run(call.settings, args.run_id, call.notices)
    place = _level_to_start(call, enter_next=args.enter_next and not args.dry_run)
    active = session.state.benchmark
    stale = active is not None and place is not None and active.place.key != place.key
    replace = args.force_new or (stale and not (call.guarded and session.state.benchmark_has_moves))
    won = _is_won(call)

    attempt: Facts = {}
    details: Facts = {}
    if place is None:
        status, next_tool = "map", "navigate_next"
    elif won and not (active and session.state.awaits_record(active.place)):
        # No move can be played here, so an attempt would only go stale.
        status, attempt = "level_passed", {"level": place.key}
        next_tool = "record_pass" if session.state.awaits_record(place) else "navigate_next"
    elif active and (won or not replace):
        status, attempt, details, next_tool = _resume(call, active, place)
    else:
        status = "planned_attempt" if args.dry_run else "started_attempt"
        attempt, details = _open(call, place, active, args.dry_run)
        next_tool = usual_mover(call)

    show_board = not args.no_inspect and status not in ("stale_attempt", "level_passed")
    now = look(call, args.state_limit) if show_board and would_allow(call, BOARD_LOOK) else None
    state = session.state
    return StartReport(
        status=status,
        primer=None if args.skip_primer else _primer_once(call),
        conditions=conditions(state),
        attempt=attempt,
        details=details,
        now=now,
        just_shown=bool(now and status != "active_attempt")
        and state.board_told_at == state.sequence,
        next_mcp_tool=next_tool,
    )


def _primer_once(call: AnyCall) -> str | None:
    state = call.session.state
    if state.header.trial or _PRIMER in state.told:  # a trial's prompt has it
        return None
    call.session.run.add(events.Told([_PRIMER]))
    return primer_for(call.spec, state.header)


def primer_for(spec: GameSpec[Any, Any], header: events.Header) -> str:
    return lines([spec.primer(header.assist), spec.worlds().primer if header.campaign else None])


def _is_won(call: AnyCall) -> bool:
    """Where there is a map, a win returns to it. Elsewhere play stays in the level."""
    attempt = call.session.state.attempt
    return attempt is not None and attempt.passed


def _level_to_start(call: AnyCall, *, enter_next: bool) -> Place | None:
    session = call.session
    seen = session.observe()
    between_levels = seen is None or seen.place.is_map or _is_won(call)
    if (
        between_levels
        and enter_next
        and (place := session.backend.choose(None, session.state.passed_keys()))
    ):
        session.enter(place)
        seen = session.observe()
    return seen.place if seen and not seen.place.is_map else None


def _resume(call: AnyCall, active: events.Started, place: Place) -> tuple[str, Facts, Facts, str]:
    state = call.session.state
    attempt: Facts = {"run_id": state.header.run_id, "level": active.place.key}
    details: Facts = {
        "active_completion_status": completion_status(state, active.place),
        "current_state": place.key,
        "elapsed_seconds": round(events.now() - active.at, 1),
    }
    if state.awaits_record(active.place):
        return "active_attempt", attempt, details | {"active_level_complete": "true"}, "record_pass"
    if active.place.key != place.key:
        details["active_state_mismatch"] = "true"
        return "stale_attempt", attempt, details, "start_benchmark with force_new"
    return "active_attempt", attempt, details, usual_mover(call)


def _open(
    call: AnyCall, place: Place, active: events.Started | None, dry_run: bool
) -> tuple[Facts, Facts]:
    session = call.session
    state = session.state
    details: Facts = {}
    if active and state.benchmark_has_moves:
        details = {
            "force_new_warning": "Steps spent on the abandoned attempt stay counted.",
            "force_new_abandons_active": "true",
            "previous_active": active.place.key,
            "previous_active_completion_status": completion_status(state, active.place),
            "new_active": place.key,
        }
    if not dry_run:
        session.record(
            events.Started(
                place,
                turn=state.attempt.turns if state.attempt else 0,
                passed=state.has_passed(place),
                rules=call.spec.guide.rules_on(session.observe_board().board),
                abandoned=active.place if active else None,
                abandoned_passed=bool(active and state.has_passed(active.place)),
            )
        )
    details |= {
        "active": str(session.run.journal.path),
        "benchmark_mode": "from_zero_state_guided" if call.guarded else "from_zero_state_bare",
        "score_metric": "pass_step_count",
        "known_routes_used": int(bool(state.attempt and state.attempt.replayed)),
    }
    names: Facts = {"world": place.world, "level": place.level, "name": place.name}
    return names | {"run_id": state.header.run_id}, details
