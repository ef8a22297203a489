"""Where play stands, as the tools report it."""

from typing import Any

from puzzlehand.backends.protocol import Observation, Place
from puzzlehand.core.game import Outcome
from puzzlehand.core.moves import Move
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.runs.state import RunState
from puzzlehand.tools.definition import AnyCall

COMPLETED, OPEN = 3, 2
"""A level's status, numbered as in Baba's save file."""


class Moment(Report, kw_only=True):
    """`event` and `command` use the original exporter's words."""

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

    def brief(self) -> str:
        keys = ("world", "level", "name", "turn", "seq", "event", "command")
        return " ".join(f"{key}:{getattr(self, key)}" for key in keys)

    def text(self) -> str:
        where = pairs(backend=self.backend, level=f"{self.world}/{self.level}", name=self.name)
        ending = f" outcome={self.outcome}" if self.outcome else ""
        return f"{where} turn={self.turn}{ending}"


def moment_of(state: RunState) -> Moment | None:
    if (attempt := state.attempt) is None:
        return None
    if attempt.last_move is None:
        event = command = "level_start"
    elif attempt.outcome is Outcome.WIN:
        event, command = "level_win_after", "win"
    else:
        event = "undoed_after" if attempt.last_move is Move.UNDO else "effect_once"
        command = attempt.last_move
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


class LevelList(Report, kw_only=True):
    """What stands in for a map where the backend has none."""

    backend: str
    context: str = "map"
    passed: list[str]
    unpassed: list[str]

    def text(self) -> str:
        total = len(self.passed) + len(self.unpassed)
        shown, cut = self.unpassed[:30], len(self.unpassed[30:])
        return lines(
            [
                pairs(
                    backend=self.backend, context=self.context, passed=len(self.passed), of=total
                ),
                pairs(unpassed=shown) + (f" unpassed_remaining={cut}" if cut else ""),
                "next=navigate_next" if self.unpassed else "next=show_score",
            ]
        )


def level_list(state: RunState) -> LevelList:
    places = [level.place for level in state.header.levels]
    return LevelList(
        backend=state.header.backend,
        passed=[place.level for place in places if state.has_passed(place)],
        unpassed=[place.level for place in places if not state.has_passed(place)],
    )


class Scene(Report, kw_only=True):
    """The current level with its board."""

    moment: Moment
    par: int | None
    warnings: tuple[str, ...]
    view: Report

    def text(self) -> str:
        par = f" par={self.par}" if self.par else ""
        warnings = (pairs(warning=warning) for warning in self.warnings)
        return lines([self.moment.text() + par, *warnings, self.view.text()])


def look(call: AnyCall, limit: int = 0) -> Scene | LevelList:
    seen: Observation[Any, Any] | None = call.session.observe()
    moment = moment_of(call.session.state)
    if seen is None or moment is None:
        return level_list(call.session.state)
    view = call.spec.view(seen, limit)
    return Scene(moment=moment, par=seen.place.par, warnings=seen.warnings, view=view)


def mover_name(call: AnyCall) -> str:
    """The tool that this game's agents move with, at the run's assist level."""
    preferred = ["check_moves"] if call.guarded else []
    return next(name for name in [*preferred, "try_moves", "send_keys"] if name in call.spec.tools)
