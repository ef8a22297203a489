"""Replays a journal on the simulator and confirms its scores."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from puzzlehand.backends.protocol import Place
from puzzlehand.backends.sim import load_unchanged
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.errors import Error
from puzzlehand.core.game import Game, Level
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.core.settings import Settings
from puzzlehand.runs import events
from puzzlehand.runs.events import Event, Header, hex_hash
from puzzlehand.runs.header import list_levels, pack_hash
from puzzlehand.runs.journal import Journal, JournalError
from puzzlehand.runs.score import RunScore, run_score
from puzzlehand.runs.state import RunState

LevelSource = Callable[[Place], Level[Any]]


class Verdict(Report, kw_only=True):
    verify: Literal["ok", "unconfirmed"]
    moves: int
    score: RunScore
    unconfirmed: list[str]
    """Passes on the real game that the simulator could not repeat, each with the reason."""
    notices: list[str]

    def text(self) -> str:
        return lines(
            [
                *(pairs(notice=notice) for notice in self.notices),
                self.score.text(),
                *(pairs(unconfirmed=reason) for reason in self.unconfirmed),
                pairs(verify=self.verify, moves=self.moves),
            ]
        )

    def exit_status(self) -> int:
        return 1 if self.unconfirmed else 0


def level_source(
    spec: GameSpec[Any, Any], header: Header, settings: Settings, pack: str | None = None
) -> LevelSource:
    """Finds the levels that a journal names. `pack` is where its pack is now, if it moved."""
    if header.pack is None:
        return lambda place: spec.live_level(settings, place)
    opened = spec.open_pack(pack or header.pack)
    return lambda place: load_unchanged(opened, place)


class Replay:
    """Follows a journal's events on the simulator, for as long as the two agree."""

    def __init__(self, spec: GameSpec[Any, Any], header: Header, levels: LevelSource) -> None:
        self.game: Game | None = None
        self.doubt: str | None = None
        """Why the current attempt cannot be followed."""
        self._spec = spec
        self._seed = header.seed
        self._levels = levels
        self._level: Level[Any] | None = None

    def follow(self, event: Event) -> None:
        match event:
            case events.Entered():
                self._level = None if event.place.is_map else self._levels(event.place)
                self._start(event.state)
                if event.midway:
                    self.doubt = "the level was already in play when the run found it"
            case events.Restarted():
                self._start(event.state)
            case events.Left():
                self._level = None
                self._start(None)
            case events.External():
                self.doubt = self.doubt or event.cause
            case events.Moved() if self.game and self._level and not self.doubt:
                self.game.step(event.move)
                self._compare(event.state, f"after '{event.move}'")
                passed = self._level.is_passed_by(self.game.outcome)
                if (passed, self.game.outcome) != (bool(event.passed_by), event.outcome):
                    self._disagree(f"on the outcome of '{event.move}'")

    def _start(self, state: str | None) -> None:
        self.doubt = None
        self.game = self._level.new_game(self._seed) if self._level else None
        self._compare(state, "at the start")

    def _compare(self, state: str | None, when: str) -> None:
        if self.game and state is not None and state != hex_hash(self.game.board_hash()):
            self._disagree(f"on the board {when}")

    def _disagree(self, where: str) -> None:
        by_chance = self._spec.used_chance(self.game)
        self.doubt = self.doubt or (
            f"the simulator disagrees {where}" + (", where chance is at play" if by_chance else "")
        )


def verify(
    spec: GameSpec[Any, Any], folder: Path, header: Header, settings: Settings, pack: str | None
) -> Verdict:
    """Raises JournalError for a journal that its own moves contradict."""
    notices = check_conditions(spec, header, pack)
    replay = Replay(spec, header, level_source(spec, header, settings, pack))
    return replay_journal(folder, header, replay, notices)


def replay_journal(folder: Path, header: Header, replay: Replay, notices: list[str]) -> Verdict:
    journal = Journal(folder)
    state = RunState.begin(header)
    places = {level.place for level in header.levels}
    unconfirmed, moves = [], 0
    for event, cursor in journal.read():
        passed_before = bool(state.attempt and state.attempt.passed)
        replay.follow(event)
        fault = contradiction(event, state, places) or (header.pack and replay.doubt)
        if fault:
            raise JournalError(f"{journal.path}, line {cursor.line}: {fault}. No score stands.")
        state.apply(event)
        moves += isinstance(event, events.Moved)
        if replay.doubt and state.attempt and state.attempt.passed and not passed_before:
            unconfirmed.append(f"{state.attempt.place.key}: {replay.doubt}")
    if journal.torn:
        notices.append("The journal's last line was torn by a crash, and was dropped.")
    return Verdict(
        verify="unconfirmed" if unconfirmed else "ok",
        moves=moves,
        score=run_score(state),
        unconfirmed=unconfirmed,
        notices=notices,
    )


def check_conditions(spec: GameSpec[Any, Any], header: Header, pack: str | None) -> list[str]:
    """Raises Error if the pack is not the one that was played. Returns notices."""
    notices: list[str] = []
    if header.rules_version != spec.rules_version():
        notices.append(
            f"The run was played on rules version {header.rules_version}, and is replayed on "
            f"{spec.rules_version()}."
        )
    if header.pack:
        levels = list_levels(spec.open_pack(pack or header.pack), notices)
        found = pack_hash(levels)
        if header.trial:  # played on a part of the pack
            part = {each.place.level for each in header.levels}
            levels = [each for each in levels if each.place.level in part]
        if found != header.pack_hash or pack_hash(levels) != pack_hash(header.levels):
            raise Error(
                f"The run was played on pack {header.pack_hash}, but {pack or header.pack} is "
                f"now {found}. Give the pack as it was with --pack."
            )
    return notices


def contradiction(event: Event, state: RunState, places: set[Place]) -> str | None:
    match event:
        case events.Entered() if places and event.place not in places:
            return f"{event.place.key} is not a level of the run's pack"
        case events.Moved() if state.attempt is None:
            return "a move outside any level"
        case events.Moved() if limit := state.spent_limit():
            return f"a move although {limit}"
        case events.Recorded():
            tally = state.tallies.get(event.result.place.key)
            if tally is None or tally.latest_pass != event.result:
                return "a recorded pass that the moves do not give"
    return None
