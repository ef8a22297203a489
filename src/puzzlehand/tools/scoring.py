"""Tools that report scores. They read them from the journal, and take none from the agent."""

from typing import Annotated

import msgspec

from puzzlehand.core.actions import Command, compact
from puzzlehand.core.errors import Error
from puzzlehand.core.moves import parse_route
from puzzlehand.core.report import Report, flag, lines, pairs
from puzzlehand.runs import events
from puzzlehand.runs.events import Pass
from puzzlehand.runs.header import refuse_conflicts
from puzzlehand.runs.run import Run
from puzzlehand.runs.score import Conditions, RunScore, conditions, level_score, run_score
from puzzlehand.runs.state import RunState
from puzzlehand.runs.verify import note_outdated_passes
from puzzlehand.tools.definition import AnyCall, Live, NoArguments, arg, tool
from puzzlehand.tools.guards import next_step_on_arrival
from puzzlehand.tools.moving import DryRun


class PassArguments(msgspec.Struct):
    note: Annotated[str, arg("What you learned.")] = ""
    moves: Annotated[str, arg("Your route, as a cross-check.", rare=True, commas=True)] = ""
    game_turns: Annotated[int | None, arg("Your count, as a cross-check.", rare=True)] = None
    world: Annotated[str, arg("The passed level's world.", rare=True)] = ""
    level: Annotated[str, arg("If not the latest.")] = ""
    name: Annotated[str, arg("The name to write in the notes.", rare=True)] = ""
    no_run_updates: Annotated[bool, arg("Leave the Markdown notes alone.", rare=True)] = False
    dry_run: DryRun = False


class PassReport(Report, kw_only=True):
    level: str
    score_steps: int
    total_steps: int
    par: int | None
    efficiency: float | None
    par_proven: bool
    score_source: str
    route_steps: int
    game_turns: int
    elapsed_seconds: float
    marks: list[str]
    mismatches: list[str]
    conditions: Conditions
    next: str
    route_plan: dict[str, object] = {}

    def text(self) -> str:
        figures = {key: getattr(self, key) for key in self.__struct_fields__[:10]}
        figures["par_proven"] = flag(self.par_proven)
        return lines(
            [
                " ".join(["recorded_pass", pairs(**figures), *self.marks]),
                pairs(**self.route_plan),
                *(pairs(mismatch=mismatch) for mismatch in self.mismatches),
                self.conditions.text(),
                pairs(next=self.next),
            ]
        )


@tool(live=Live.NONE)
def record_pass(call: AnyCall, args: PassArguments) -> PassReport:
    """After a win: report scores, keep a note."""
    return report_pass(call, args, find_pass(call.session.state, args))


def report_pass(call: AnyCall, args: PassArguments, result: Pass) -> PassReport:
    state = call.session.state
    note_outdated_passes(call.spec, call.session.run)
    started, seconds = state.benchmark, result.elapsed_seconds
    if started and started.place.key == result.place.key:
        seconds = max(seconds, round(result.at - started.at, 3))
    if not args.dry_run and (state.awaits_record(result.place) or args.note):
        hold_ms = call.settings.flags.get("hold_ms")
        call.session.record(
            events.Recorded(result, args.note, args.name, hold_ms, not args.no_run_updates)
        )
    mismatches = [moves_mismatch(call, "moves", args.moves, result)] if args.moves else []
    if args.game_turns not in (None, result.score_steps):
        mismatches.append(
            f"game_turns is {args.game_turns}, but the journal has {result.score_steps}"
        )
    score = level_score(state, result.place)
    return PassReport(
        level=result.place.level,
        score_steps=result.score_steps,
        total_steps=score.total_steps,
        par=score.par,
        par_proven=score.par_proven,
        efficiency=score.efficiency,
        score_source=result.score_source,
        route_steps=len(result.route),
        game_turns=result.score_steps,
        elapsed_seconds=seconds,
        marks=sorted({*score.marks, *result.marks}),
        mismatches=[mismatch for mismatch in mismatches if mismatch],
        conditions=conditions(state),
        next=next_step_on_arrival(call),
    )


def find_pass(state: RunState, args: PassArguments) -> Pass:
    place = state.place_to_record()
    if args.level:
        places = (totals.place for totals in state.level_totals.values())
        place = next((each for each in places if args.level in (each.level, each.key)), None)
    totals = state.level_totals.get(place.key) if place else None
    if totals and totals.latest_pass and args.world in ("", totals.place.world):
        playing = state.attempt and not state.attempt.place.is_map and not state.attempt.passed
        if args.level or not (playing and totals.recorded):
            return totals.latest_pass
    wanted = "/".join(filter(None, [args.world, args.level])) or (
        state.attempt and state.attempt.place.level
    )
    waiting = [
        each.place.level for each in state.level_totals.values() if state.awaits_record(each.place)
    ]
    advice = f"Give level, one of: {', '.join(waiting[:8])}." if waiting else "Win the level first."
    raise Error(
        f"The journal has no new win{f' on {wanted}' if wanted else ''}, so no pass was recorded. "
        + advice
    )


def moves_mismatch(call: AnyCall, source: str, moves: str, result: Pass) -> str | None:
    """How a claimed route differs from the journal's, if it does."""
    played = parse_route(result.route, call.spec.moves)
    truth = f"the journal has {len(played)} keys: {compact(played)[:300]}"
    try:
        claimed = call.spec.grammar.parse(moves)
    except Error:
        return f"{source} is {moves[:60]!r}, which is no move list; {truth}"
    if Command.RESTART in claimed:
        claimed = claimed[len(claimed) - claimed[::-1].index(Command.RESTART) :]
    return (
        None if claimed == played else f"{source} is another route, of {len(claimed)} keys; {truth}"
    )


@tool(read_only=True, live=Live.NONE)
def show_score(call: AnyCall, args: NoArguments) -> RunScore:
    """Show the scorecard."""
    header = call.workspace.header(call.settings)
    if header and header.proctored and not call.workspace.locked:
        # A session would mark the run unproctored, and a score tells nothing of a board.
        refuse_conflicts(header, call.settings)
        run = Run(call.workspace.store(call.settings))
        run.catch_up()
    else:
        run = call.session.run
    note_outdated_passes(call.spec, run)
    return run_score(run.state)
