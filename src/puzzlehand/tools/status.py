"""Where play stands, as the tools report it."""

from collections.abc import Mapping
from typing import Any

from puzzlehand.backends.guide import Guide
from puzzlehand.backends.protocol import Observation, Place
from puzzlehand.core.game import Outcome
from puzzlehand.core.moves import Move
from puzzlehand.core.report import Report, flag, lines, pairs
from puzzlehand.runs import events
from puzzlehand.runs.state import Attempt, RunState
from puzzlehand.tools.definition import AnyCall
from puzzlehand.tools.level_list import LevelList, level_list

COMPLETED, OPEN = 3, 2
"""A level's `completion_status`."""


class Moment(Report, kw_only=True):
    backend: str
    world: str
    level: str
    name: str
    is_map: bool
    turn: int
    seq: int
    event: str
    command: str
    outcome: Outcome | None
    passed: bool

    def text(self) -> str:
        where = pairs(backend=self.backend, level=f"{self.world}/{self.level}", name=self.name)
        ending = f" outcome={self.outcome}" if self.outcome else ""
        return f"{where} turn={self.turn}{ending}"


def event_of(attempt: Attempt, guide: Guide[Any, Any]) -> tuple[str, str]:
    """The latest event and the command that led to it, in the game's own words."""
    move = attempt.last_move
    if move is None:
        start = guide.event_names.get("start", "start")
        return start, start
    if attempt.outcome is Outcome.WIN:
        return guide.event_names.get("win", "win"), "win"
    event = "undo" if move == Move.UNDO else "move"
    return guide.event_names.get(event, event), move


def moment_now(call: AnyCall) -> Moment | None:
    return moment_of(call.session.state, call.spec.guide)


def moment_of(state: RunState, guide: Guide[Any, Any]) -> Moment | None:
    if (attempt := state.attempt) is None:
        return None
    event, command = event_of(attempt, guide)
    return Moment(
        backend=state.header.backend,
        world=attempt.place.world,
        level=attempt.place.level,
        name=attempt.place.name,
        is_map=attempt.place.is_map,
        turn=attempt.turns,
        seq=state.sequence,
        event=event,
        command=command,
        outcome=attempt.outcome,
        passed=attempt.passed,
    )


def completion_status(state: RunState, place: Place) -> int:
    return COMPLETED if state.has_passed(place) else OPEN


def new_meanings(call: AnyCall, board: object, within: str | None = None) -> dict[str, str]:
    """Those that this run has not been told, and from now on has: all, or of a text's words."""
    told, wanted = call.session.state.told, within and within.upper().split()
    new = {
        key: meaning
        for key, meaning in call.spec.guide.meanings(board).items()
        if key not in told and (wanted is None or key in wanted)
    }
    if new:
        call.session.run.add(events.Told(list(new)))
    return new


def meanings_text(meanings: Mapping[str, str]) -> str:
    return lines(["Meanings:", *(f"{key}: {it}" for key, it in meanings.items())]) * bool(meanings)


class Scene(Report, kw_only=True):
    """The current level with its board."""

    moment: Moment
    par: int | None
    par_proven: bool
    warnings: tuple[str, ...]
    view: Report
    meanings: dict[str, str]

    def text(self) -> str:
        par = f" par={self.par} par_proven={flag(self.par_proven)}" if self.par else ""
        warnings = (pairs(warning=warning) for warning in self.warnings)
        return lines([self.moment.text() + par, *warnings, self.view, meanings_text(self.meanings)])


def look(call: AnyCall, limit: int = 0) -> Scene | LevelList:
    seen: Observation[Any, Any] | None = call.session.observe()
    moment = moment_now(call)
    if seen is None or moment is None:
        return level_list(call.session.state)
    return Scene(
        moment=moment,
        par=seen.place.par,
        par_proven=seen.place.par_proven,
        warnings=seen.warnings,
        view=call.spec.view(seen, limit),
        meanings=new_meanings(call, seen.board),
    )


def look_on_arrival(call: AnyCall, limit: int = 0) -> Report:
    """Noted in the journal, so that start_benchmark does not show it again."""
    now = look(call, limit)
    call.session.run.add(events.Told(board=True))
    return now
