"""Tools that change level."""

from typing import Annotated

import msgspec

from puzzlehand.backends.guide import BOARD_LOOK
from puzzlehand.backends.protocol import Place
from puzzlehand.core.actions import Command
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.runs.score import RunScore, run_score
from puzzlehand.tools.definition import AnyCall, arg, tool
from puzzlehand.tools.guards import next_step_on_arrival, would_allow
from puzzlehand.tools.moving import DryRun
from puzzlehand.tools.segment import Limit
from puzzlehand.tools.spelling import spell_call
from puzzlehand.tools.status import look, look_on_arrival


class LeaveArguments(msgspec.Struct):
    dry_run: DryRun = False


class LeaveReport(Report, kw_only=True):
    return_to_map_moves: str = Command.LEAVE
    command: str
    now: Report | None

    def text(self) -> str:
        if self.now:
            return self.now.text()
        plan = pairs(dry_run="true", return_to_map_moves=self.return_to_map_moves)
        return lines([plan, pairs(command=self.command)])


@tool(destructive=True)
def return_to_map(call: AnyCall, args: LeaveArguments) -> LeaveReport:
    """Leave the level. Its steps stay counted."""
    call.session.refuse_unsupported([Command.LEAVE])
    if not args.dry_run and call.session.observe():
        call.session.act(Command.LEAVE)
    return LeaveReport(
        command=spell_call(call, "return_to_map", {}),
        now=None if args.dry_run else look(call),
    )


class NavigateArguments(msgspec.Struct):
    target: Annotated[str, arg("A level's id or name.", positional=True)] = ""
    state_limit: Limit = 0
    dry_run: DryRun = False


class Arrival(Report, kw_only=True):
    target: Place
    entered: bool
    now: Report | None
    next: str

    def text(self) -> str:
        head = pairs(target=self.target.level, entered=self.entered)
        return lines([head, self.now, pairs(next=self.next)])


class NothingLeft(Report, kw_only=True):
    target: None = None
    reason: str = "Every level within reach is passed. Give a target to play one again."
    score: RunScore

    def text(self) -> str:
        return lines([self.score.text(), pairs(target="<none>", reason=self.reason)])


@tool(destructive=True)
def navigate_next(call: AnyCall, args: NavigateArguments) -> Arrival | NothingLeft:
    """Enter the first unpassed level, or `target`, and show its board."""
    session = call.session
    seen = session.observe()
    place = session.backend.choose(args.target or None, session.state.passed_keys())
    if place is None:
        return NothingLeft(score=run_score(session.state))
    if args.dry_run:
        return Arrival(target=place, entered=False, now=None, next="navigate_next")
    if seen and seen.place.key == place.key and not seen.at_start and not args.target:
        return Arrival(
            target=place,
            entered=False,
            now=look_on_arrival(call, args.state_limit) if would_allow(call, BOARD_LOOK) else None,
            next="play on, as this level is not passed yet; to skip it, give a target"
            + _other_levels(call, place),
        )
    session.enter(place)
    now = look_on_arrival(call, args.state_limit)
    return Arrival(target=place, entered=True, now=now, next=next_step_on_arrival(call))


def _other_levels(call: AnyCall, current: Place) -> str:
    """Nothing where the levels are on maps."""
    state = call.session.state
    if state.header.campaign or not state.header.levels:
        return ""
    places = [level.place for level in state.header.levels if level.place != current]
    unpassed = [place.level for place in places if not state.has_passed(place)]
    return f": {', '.join(unpassed[:8]) or 'none is left'}"
