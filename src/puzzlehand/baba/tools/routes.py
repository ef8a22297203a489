"""Tools over stored routes: a run's route plan, and its known routes."""

from typing import Annotated

import msgspec

from puzzlehand.baba.run_files import known_routes
from puzzlehand.baba.run_files.known_routes import Entry
from puzzlehand.baba.run_files.markdown import planned_moves
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.core.errors import Error, Refusal
from puzzlehand.core.files import read_text, user_path
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.core.settings import Assist
from puzzlehand.runs import events
from puzzlehand.runs.events import Pass
from puzzlehand.tools.definition import Live, arg, tool
from puzzlehand.tools.scoring import (
    PassArguments,
    PassReport,
    find_pass,
    moves_mismatch,
    report_pass,
)
from puzzlehand.tools.segment import Segment
from puzzlehand.tools.segment_report import SegmentReport
from puzzlehand.tools.spelling import spell_call


class PlanArguments(PassArguments):
    from_route_plan: Annotated[bool, arg("Compare with the checks' moves.", rare=True)] = False
    passed_only: Annotated[bool, arg("Leave out failed checks.", rare=True)] = False
    route_plan: Annotated[str, arg("Another route plan file.", rare=True, pinned=True)] = ""
    hold_ms: Annotated[int | None, arg("Stored with the known route.", rare=True)] = None


@tool(live=Live.NONE)
def record_pass(call: BabaCall, args: PlanArguments) -> PassReport:
    """After a win: report scores, keep a note."""
    result = find_pass(call.session.state, args)
    if not args.from_route_plan:
        return report_pass(call, args, result)
    blocks = _plan_blocks(call, args, result)
    used = [moves for moves, passed in blocks if passed or not args.passed_only]
    report = report_pass(call, args, result)
    report.route_plan = {
        "route_source": "route_plan_passed_only" if args.passed_only else "route_plan_all_checks",
        "route_plan_blocks": len(used),
        "skipped_failed": len(blocks) - len(used),
    }
    if mismatch := moves_mismatch(call, "the route plan", ",".join(used), result):
        report.mismatches.append(mismatch)
    return report


def _plan_blocks(call: BabaCall, args: PlanArguments, result: Pass) -> list[tuple[str, bool]]:
    since = round(result.at - result.elapsed_seconds, 3)
    if args.route_plan:
        return planned_moves(read_text(user_path(args.route_plan)), events.stamp(since))
    return [
        (event.moves, event.passed)
        for event, _ in call.session.run.journal.select((events.Checked,))
        if isinstance(event, events.Checked) and event.place == result.place and event.at >= since
    ]


class RouteArguments(msgspec.Struct):
    level: Annotated[str, arg("Default: the current level.")] = ""
    list_routes: Annotated[bool, arg("List every stored route.", flags=("--list",))] = False
    execute: Annotated[bool, arg("Play it. The score is marked as replayed.")] = False
    routes: Annotated[str, arg("Another known routes file.", pinned=True)] = ""


class RouteList(Report):
    routes: dict[str, Entry]

    def text(self) -> str:
        rows = [
            f"{level}: {entry.get('name', '')} -> {entry.get('moves', '')}"
            + (f" best_score={best} steps" if (best := entry.get("best_score_steps")) else "")
            + ("" if entry.get("best_verified") else " unverified")
            for level, entry in self.routes.items()
        ]
        return lines(rows) or "routes=<none>"


class KnownRoute(Report, kw_only=True):
    level: str
    expanded_steps: int
    entry: Entry
    command: str
    result: SegmentReport | None

    def text(self) -> str:
        shown = [key for key in self.entry if key.startswith(("best_", "last_", "note"))]
        return lines(
            [
                pairs(level=self.level, name=self.entry.get("name", "")),
                pairs(moves=self.entry["moves"], expanded_steps=self.expanded_steps)
                + f" {pairs(hold_ms=self.entry.get('hold_ms'), delay=self.entry.get('delay'))}",
                *(pairs(**{key: self.entry[key]}) for key in shown),
                self.result or pairs(command=self.command),
            ]
        )

    def exit_status(self) -> int:
        return self.result.exit_status() if self.result else 0


@tool(assist=Assist.SOLVER, open_between_attempts=True)
def play_known_route(call: BabaCall, args: RouteArguments) -> RouteList | KnownRoute:
    """List or print stored routes, or play one from the level's start."""
    path = (
        user_path(args.routes) if args.routes else call.session.run.folder / known_routes.FILE_NAME
    )
    if not args.routes and not path.exists():
        raise Error(f"{path} does not exist yet: record_pass stores a level's route there.")
    routes = known_routes.read_routes(path)
    if args.list_routes:
        return RouteList(routes)
    level = args.level or call.session.observe_board().place.level
    if not isinstance(moves := routes.get(level, {}).get("moves"), str):
        raise Error(f"{path} has no route for {level}. It has: {', '.join(list(routes)[:20])}.")
    actions = call.spec.grammar.parse(moves)
    result = None
    if args.execute:
        _require_playable(call, level)
        segment = Segment(call, actions, replayed=True)
        segment.play()
        result = segment.report()
    return KnownRoute(
        level=level,
        expanded_steps=len(actions),
        entry=routes[level],
        command=spell_call(
            call,
            "play_known_route",
            {"execute": True} | ({"routes": str(path)} if args.routes else {}),
        ),
        result=result,
    )


def _require_playable(call: BabaCall, level: str) -> None:
    seen = call.session.observe_board()
    if seen.place.level != level:
        raise Refusal(f"The route is for {level}. Nothing moved; enter it with navigate_next.")
    if not call.session.assist.allows(Assist.SOLVER) and not call.session.state.has_passed(
        seen.place
    ):
        raise Refusal(
            f"Playing {level} is a scored attempt, and a stored route needs assist level solver. "
            "Nothing moved."
        )
    if not seen.at_start:
        raise Refusal("A stored route begins at the start. Nothing moved; call restart_level.")
