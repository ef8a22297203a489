"""The runs of a home, as leaderboards that follow their journals."""

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

import msgspec

from puzzlehand.core.errors import Error, InputError
from puzzlehand.core.packs import natural_order
from puzzlehand.runs.journal import BENCH_FILE, FILE_NAME
from puzzlehand.runs.plan import is_bench
from puzzlehand.runs.scorecard import Scorecard, TrialScore
from puzzlehand.runs.standings import read_standings
from puzzlehand.runs.state import RunState
from puzzlehand.viewer.levels import Levels
from puzzlehand.viewer.watched import WatchedRun, file_stamp


class Entry(msgspec.Struct):
    card: Scorecard
    marks: list[str]
    replays: list[str]
    """Its runs that have something to show."""
    latest: str | None
    """Of those, the last to change."""
    updated_at: float
    rank: int = 1


class Fault(msgspec.Struct):
    message: str
    run_id: str | None = None
    """A run that can be replayed as far as the fault."""


class Standings(msgspec.Struct):
    groups: list[list[Entry]]
    """Each is ranked by itself, best first, and never against another."""
    faults: list[Fault]


class Library:
    """Not for two threads at once."""

    def __init__(self, home: Path, only: Collection[str] = (), pack: str | None = None) -> None:
        """`only` names runs and benches; a trial brings its bench. `pack` is one that moved."""
        self.folder = home / "runs"
        self._levels = Levels(home, pack)
        self._runs: dict[str, WatchedRun] = {}
        self._latest: tuple[object, Standings] | None = None
        self._only: set[str] = set()
        for name in only:
            self._require(name)
        self._only = {self._bench_of(name) or name for name in only}

    def run(self, run_id: str) -> WatchedRun:
        if run_id not in self._runs:
            self._require(run_id)
        return self._watch(run_id)

    def standings(self) -> Standings:
        stamps = {
            name: [file_stamp(self.folder / name / file) for file in (FILE_NAME, BENCH_FILE)]
            for name in self._names()
        }
        if self._latest is None or self._latest[0] != stamps:
            self._latest = stamps, self._read_standings(set(stamps))
        return self._latest[1]

    def _names(self) -> list[str]:
        names = (path.name for path in self.folder.glob("*") if path.is_dir())
        return [name for name in names if self._is_wanted(name)]

    def _is_wanted(self, name: str) -> bool:
        return not self._only or name in self._only or self._bench_of(name) in self._only

    def _bench_of(self, name: str) -> str | None:
        bench, *numbers = name.rsplit(".", 2)
        return bench if numbers and is_bench(self.folder / bench) else None

    def _require(self, name: str) -> None:
        """A name is only ever matched against those there, so none can lead out of the folder."""
        if name not in (names := self._names()):
            known = [each for each in natural_order(names) if not self._bench_of(each)]
            raise InputError(
                f"There is no run {name[:90]!r} in {self.folder}. "
                f"Runs there: {', '.join(known[-10:]) or 'none'}."
            )

    def _watch(self, name: str) -> WatchedRun:
        if name not in self._runs:
            self._runs[name] = WatchedRun(self.folder / name, self._levels)
        self._runs[name].refresh()
        return self._runs[name]

    def _state(self, folder: Path) -> RunState | None:
        if not self._is_wanted(folder.name):
            return None
        if not folder.name.isprintable():
            raise Error(f"{folder.name!r} cannot be shown as a run's name. Rename the folder.")
        run = self._watch(folder.name)
        if run.damage:
            raise Error(run.damage)
        return run.state

    def _read_standings(self, names: set[str]) -> Standings:
        self._runs = {name: run for name, run in self._runs.items() if name in names}
        messages: list[str] = []
        groups: dict[str, list[Entry]] = defaultdict(list)
        for card in read_standings(self.folder, messages, self._state):
            if self._is_wanted(card.conditions.run_id):
                groups[card.ranking_group()].append(self._entry(card))
        damaged = {run.damage: run for run in self._runs.values() if run.damage}
        faults = [Fault(message) for message in messages if message not in damaged] + [
            Fault(message, run.run_id if run.timeline.frames else None)
            for message, run in damaged.items()
        ]
        return Standings(sorted(map(_ranked, groups.values()), key=_group_order), faults)

    def _entry(self, card: Scorecard) -> Entry:
        runs: dict[str, WatchedRun] = {}
        trials: list[TrialScore] = []
        for level in card.levels:
            for trial in level.trials:
                trials.append(trial)
                if (run := self._runs.get(trial.run_id)) and run.timeline.frames:
                    runs[run.run_id] = run
                    if trial.solved and level.level in run.unconfirmed:
                        trial.marks.append("unconfirmed")
        marks = {mark for trial in trials for mark in trial.marks}
        marks |= set() if card.conditions.proctored else {"unproctored"}
        marks |= set() if card.is_finished else {"unfinished"}
        latest = max(runs.values(), key=lambda run: run.updated_at, default=None)
        return Entry(
            card=card,
            marks=sorted(marks),
            replays=list(runs),
            latest=latest.run_id if latest else None,
            updated_at=latest.updated_at if latest else 0.0,
        )


def _ranked(entries: list[Entry]) -> list[Entry]:
    def merit(entry: Entry) -> tuple[float, float]:
        return round(entry.card.share_solved, 9), round(entry.card.mean_efficiency or 0, 9)

    for entry in entries:
        entry.rank = 1 + sum(merit(other) > merit(entry) for other in entries)
    return sorted(entries, key=lambda entry: entry.rank)


def _group_order(entries: list[Entry]) -> tuple[bool, str, int, str]:
    facts = entries[0].card.conditions
    return not facts.proctored, facts.game, -len(entries), facts.pack or ""
