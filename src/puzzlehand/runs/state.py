"""Where a run stands: the fold of its journal's events."""

import math

import msgspec

from puzzlehand.backends.campaign import Achievements, Saved, with_changes
from puzzlehand.backends.protocol import Place, Position
from puzzlehand.core.game import Outcome
from puzzlehand.core.moves import Move, letter_of
from puzzlehand.runs import events
from puzzlehand.runs.clock import Clock
from puzzlehand.runs.events import Event, Header, Pass, Release, Usage


class Attempt(msgspec.Struct):
    """Play since the current level last started."""

    place: Place
    started_at: float
    state: str | None
    mark: str | None
    verified: bool = True
    keys: bytearray = msgspec.field(default_factory=bytearray)
    turns: int = 0
    last_move: str | None = None
    outcome: Outcome | None = None
    passed: bool = False
    replayed: bool = False
    last_check_passed: bool = False
    rules_version: int = 0
    """Under which it began."""

    @property
    def route(self) -> str:
        return self.keys.decode()


class LevelTotals(msgspec.Struct):
    """One level over the whole run."""

    place: Place
    total_steps: int = 0
    """Stops counting at the first pass."""
    first_pass: Pass | None = None
    best_pass: Pass | None = None
    latest_pass: Pass | None = None
    recorded: bool = False
    """Whether record_pass has reported the latest pass."""


class RunState(msgspec.Struct):
    header: Header
    """As the run began, but with its pack where that is now."""
    proctored: bool
    release: Release
    """The latest to use the run."""
    played_by: list[Release] = []
    """Those under which a move was played."""
    earlier_packs: list[str] = []
    updated_at: float = 0.0
    calls: int = 0
    searched: set[str] = set()
    """The levels for which a search has given a route."""
    told: set[str] = set()
    board_told_at: int | None = None
    """The `sequence` at which the whole board was last shown."""
    usage: Usage | None = None
    models: set[str] = set()
    """Those that the agent's client said were answering."""
    unconfirmed: dict[str, str] = {}
    """For each level with a pass that an audit could not repeat, the reason."""
    outdated: bool = False
    """Whether an audit found play under other rules that today's would not give."""
    attempt: Attempt | None = None
    level_totals: dict[str, LevelTotals] = {}
    sequence: int = 0
    """Counts the changes of position."""
    key_in_flight: str | None = None
    last_passed: Place | None = None
    benchmark: events.Started | None = None
    """The attempt that start_benchmark opened and record_pass has not closed."""
    benchmark_has_moves: bool = True
    """Whether a turn was played in it."""
    loop_guard: str = "open"
    clock: Clock = msgspec.field(default_factory=Clock)
    earlier_scores: dict[str, int | None] = {}
    steps: int = 0
    """Every turn played, on maps and in levels already passed too."""
    saved: Saved = {}
    """A campaign's progress; likewise `achieved`."""
    achieved: Achievements = Achievements()

    @classmethod
    def begin(cls, header: Header) -> "RunState":
        state = cls(header, header.proctored, header.release)
        if header.campaign:
            state.saved, state.achieved = header.campaign.saved, header.campaign.achieved_in_save
        return state

    @property
    def has_finished_campaign(self) -> bool:
        return self.header.campaign is not None and self.achieved.include(
            self.header.campaign.totals
        )

    def position(self) -> Position | None:
        if (attempt := self.attempt) is None:
            return None
        board_hash = int(attempt.state, 16) if attempt.state else None
        return Position(attempt.place, attempt.route, attempt.mark, board_hash)

    def passed_keys(self) -> set[str]:
        return {key for key, totals in self.level_totals.items() if totals.first_pass}

    def has_passed(self, place: Place) -> bool:
        return (
            place.key in self.level_totals and self.level_totals[place.key].first_pass is not None
        )

    def awaits_record(self, place: Place) -> bool:
        return self.has_passed(place) and not self.level_totals[place.key].recorded

    def place_to_record(self) -> Place | None:
        """The level that record_pass means when it is given none."""
        if self.benchmark and self.awaits_record(self.benchmark.place):
            return self.benchmark.place
        attempt = self.attempt
        if attempt and not attempt.place.is_map and (attempt.keys or not self.last_passed):
            return attempt.place
        return self.last_passed

    def seconds_left(self, wanted: float = math.inf) -> float:
        """How much of `wanted` a trial's clock allows. A search must not outlast its trial."""
        return min(wanted, self.clock.seconds_left())

    @property
    def out_of_calls(self) -> bool:
        return self.header.trial is not None and self.calls >= self.header.trial.max_keys

    def spent_allowance(self) -> str | None:
        """Which of a trial's `steps`, `keys` and `calls` has run out."""
        if (trial := self.header.trial) is None:
            return None
        if self.header.campaign:
            if self.steps >= trial.max_steps:
                return "steps"
        else:
            for totals in self.level_totals.values():
                if totals.total_steps >= trial.max_steps and not totals.first_pass:
                    return "steps"
        if self.sequence > (most := trial.max_keys):  # the first was entering the level
            return "keys"
        return "calls" if self.calls >= most else None

    def spent_limit(self) -> str | None:
        """Why a trial allows no further move now, if it does not."""
        if (trial := self.header.trial) is None:
            return None
        whose = "campaign" if self.header.campaign else "level"
        if spent := self.spent_allowance():
            most = trial.max_steps if spent == "steps" else trial.max_keys
            return f"the {whose}'s {most} {spent} are spent"
        if self.clock.closed:
            return "the trial is closed"
        if not self.clock.seconds_left():
            return f"the {whose}'s {trial.max_seconds:g} seconds are spent"
        return None

    def apply(self, event: Event) -> None:
        if self.header.trial:
            self.clock.apply(event, self.header.trial.max_seconds)
        attempt, self.updated_at = self.attempt, event.at
        match event:
            case events.Moved() if attempt:
                self._move(attempt, event)
            case events.Called():
                self.calls += 1
            case events.Opened():
                pass  # only the clock minds it
            case events.Entered():
                self._start(
                    Attempt(event.place, event.at, event.state, event.mark, not event.midway)
                )
            case events.Restarted() if attempt:
                self._start(Attempt(attempt.place, event.at, event.state, event.mark))
            case events.Left():
                self._start(None)
            case events.Progressed():
                self.saved, self.achieved = with_changes(self.saved, event.changes), event.achieved
                if event.via:
                    self.attempt = None
            case events.Intent():
                self.key_in_flight = event.action
            case events.Pressed() if attempt:
                self._settle(attempt, event.state, event.mark)
            case events.External() if attempt:
                attempt.verified = False
                if event.before_run:
                    attempt.turns += event.turns
                else:
                    self._count(attempt, event.turns)
                self._settle(attempt, event.state, event.mark)
            case events.Unproctored():
                self.proctored = False
            case events.Started():
                self.benchmark, self.benchmark_has_moves = event, False
            case events.Imported():
                self.earlier_scores = event.earlier.scores
                if place := event.earlier.open_attempt:
                    self.benchmark = events.Started(place, 0, False, at=event.earlier.opened_at)
            case events.Checked() if attempt:
                attempt.last_check_passed = event.passed
            case events.Recorded() if event.result.place.key in self.level_totals:
                self.level_totals[event.result.place.key].recorded = True
                if self.benchmark and self.benchmark.place.key == event.result.place.key:
                    self.benchmark = None
            case events.GuardMoved():
                self.loop_guard = event.state
            case events.Searched():
                self.searched.add(event.place.key)
            case events.Told():
                self.told.update(event.topics)
                if event.board:
                    self.board_told_at = self.sequence
            case events.Spent():
                self.usage = self.usage + event.usage if self.usage else event.usage
                self.models.update(filter(None, [event.model]))
            case events.Upgraded():
                self.release = event.release
            case events.PackMoved():
                self.earlier_packs.append(str(self.header.pack))
                self.header = msgspec.structs.replace(self.header, pack=event.pack)

    def _start(self, attempt: Attempt | None) -> None:
        self.attempt = attempt
        self.sequence += 1
        self.key_in_flight = None
        self.loop_guard = "open"
        if attempt:
            attempt.rules_version = self.release.rules_version
        if attempt and not attempt.place.is_map:
            self.level_totals.setdefault(attempt.place.key, LevelTotals(attempt.place))

    def _settle(self, attempt: Attempt, state: str | None, mark: str | None) -> None:
        attempt.state, attempt.mark = state, mark
        self.sequence += 1
        self.key_in_flight = None

    def _count(self, attempt: Attempt, turns: int) -> None:
        if attempt.passed:
            return
        attempt.turns += turns
        if not self.benchmark_has_moves and self.benchmark:
            self.benchmark_has_moves = self.benchmark.place.key == attempt.place.key
        totals = self.level_totals.get(attempt.place.key)
        if totals and not totals.first_pass:
            totals.total_steps += turns

    def _move(self, attempt: Attempt, event: events.Moved) -> None:
        if event.move != Move.UNDO:
            self.steps += 1
            self._count(attempt, 1)
        self._settle(attempt, event.state, event.mark)
        attempt.keys += letter_of(event.move).encode()
        attempt.last_move = event.move
        attempt.outcome = event.outcome
        attempt.replayed |= event.replayed
        if self.release not in self.played_by:
            self.played_by.append(self.release)
        if event.passed_by and not attempt.passed and not attempt.place.is_map:
            self._pass(attempt, event.passed_by, event.at)

    def _pass(self, attempt: Attempt, evidence: str, at: float) -> None:
        attempt.passed = True
        totals = self.level_totals[attempt.place.key]
        result = Pass(
            place=attempt.place,
            route=attempt.route,
            score_steps=attempt.turns,
            score_source=evidence,
            verified=attempt.verified,
            replayed=attempt.replayed,
            elapsed_seconds=round(at - attempt.started_at, 3),
            at=at,
            searched=attempt.place.key in self.searched,
        )
        if not totals.first_pass:
            # A pass that builds on turns from before the run pays for them.
            totals.first_pass, totals.total_steps = result, max(totals.total_steps, attempt.turns)
        if not totals.best_pass or result.score_steps < totals.best_pass.score_steps:
            totals.best_pass = result
        totals.latest_pass = result
        totals.recorded = False
        self.last_passed = attempt.place
