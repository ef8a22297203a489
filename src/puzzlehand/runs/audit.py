"""Follows a journal on today's simulator. Every front end judges a journal here."""

from pathlib import Path
from typing import Any

from puzzlehand.backends.pack_levels import LevelMissing, LevelSource
from puzzlehand.backends.protocol import Place
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.errors import Error
from puzzlehand.core.game import Game, Level
from puzzlehand.runs import events
from puzzlehand.runs.events import Event, Header, hex_hash
from puzzlehand.runs.journal import FILE_NAME, JournalError
from puzzlehand.runs.state import RunState


class Audit:
    """Folds events into `state`, and notes there each pass that the simulator cannot repeat.

    On the rules that played it, the simulator can disagree only with moves that it never played,
    so that is forgery. After a rules fix, or on the real game, it only leaves a pass unconfirmed.
    """

    def __init__(
        self, spec: GameSpec[Any, Any], folder: Path, header: Header, levels: LevelSource
    ) -> None:
        self.state = RunState.begin(header)
        self.moves = 0
        self.game: Game | None = None
        self.doubt: str | None = None
        """Why the current attempt cannot be followed."""
        self.missing: Error | None = None
        """The first level that was played and cannot be found."""
        self._spec = spec
        self._path = folder / FILE_NAME
        self._levels = levels
        self._places = {level.place for level in header.levels}
        self._level: Level[Any] | None = None
        self._unfound: Error | None = None

    def follow(self, event: Event, line: int) -> None:
        """Raises JournalError for an event that the moves before it contradict."""
        state = self.state
        was_passed = bool(state.attempt and state.attempt.passed)
        if fault := self._contradiction(event) or self._replay(event):
            raise JournalError(f"{self._path}, line {line}: {fault}. No score stands.")
        state.apply(event)
        if self.doubt and state.attempt and state.attempt.passed and not was_passed:
            state.unconfirmed[state.attempt.place.key] = self.doubt

    def _contradiction(self, event: Event) -> str | None:
        state = self.state
        match event:
            case events.Entered() if self._places and event.place not in self._places:
                return f"{event.place.key} is not a level of the run's pack"
            case events.Moved() if state.attempt is None:
                return "a move outside any level"
            case events.Moved() if event.move not in self._spec.moves:
                return f"'{event.move}' is no move of this game"
            case events.Moved() if state.spent_allowance() == "steps" or state.clock.closed:
                return f"a move although {state.spent_limit()}"
            case events.Progressed() if state.header.campaign is None:
                return "progress outside a campaign"
            case events.Recorded():
                totals = state.level_totals.get(event.result.place.key)
                if totals is None or totals.latest_pass != event.result:
                    return "a recorded pass that the moves do not give"
        return None

    def _replay(self, event: Event) -> str | None:
        """Returns a disagreement that nothing explains."""
        match event:
            case events.Entered():
                self._load(event.place)
                fault = self._start(event.state)
                if event.midway:
                    fault = self._foreign("the level was already in play when the run found it")
                return fault
            case events.Restarted():
                return self._start(event.state)
            case events.Left():
                self._level, self._unfound = None, None
                return self._start(None)
            case events.External():
                return self._foreign(event.cause)
            case events.Moved():
                self.moves += 1
                self.missing = self.missing or self._unfound
                return self._move(event)
        return None

    def _load(self, place: Place) -> None:
        self._level, self._unfound = None, None
        try:
            if not place.is_map:
                self._level = self._levels(place)
        except Error as error:
            self._unfound = LevelMissing(str(error))

    def _start(self, state: str | None) -> str | None:
        self.doubt = str(self._unfound) if self._unfound else None
        self.game = self._level.new_game(self.state.header.seed) if self._level else None
        return self._compare(state, "at the start")

    def _move(self, event: events.Moved) -> str | None:
        if self.doubt or not (self.game and self._level):
            return None
        self.game.step(event.move)
        fault = self._compare(event.state, f"after '{event.move}'")
        replayed = self._level.is_passed_by(self.game.outcome), self.game.outcome
        if not self.doubt and replayed != (bool(event.passed_by), event.outcome):
            return self._disagree(f"on the outcome of '{event.move}'")
        return fault

    def _compare(self, state: str | None, when: str) -> str | None:
        if self.game and state is not None and state != hex_hash(self.game.board_hash()):
            return self._disagree(f"on the board {when}")
        return None

    def _disagree(self, where: str) -> str | None:
        reason = f"the simulator disagrees {where}"
        if self.game and self._spec.used_chance(self.game):
            reason += ", where chance is at play"
        release, today = self.state.release, self._spec.rules_version()
        if not self.state.header.is_simulated or release.rules_version == today:
            return self._foreign(reason)
        self.state.outdated = True
        self.doubt = (
            f"puzzlehand {release.version} played it on rules version {release.rules_version}; "
            f"on version {today} {reason}"
        )
        return None

    def _foreign(self, reason: str) -> str | None:
        """Only the real game can do what our simulator did not."""
        self.doubt = self.doubt or reason
        return reason if self.state.header.is_simulated else None
