"""The benches and runs of a home that are on show: their scores, and their replays."""

import os
import threading
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

import msgspec
from msgspec.structs import replace

from puzzlehand.core.errors import Error, InputError
from puzzlehand.results.standings import Standings as Scores
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.plan import bench_of
from puzzlehand.runs.scorecard import Scorecard
from puzzlehand.viewer.watched import WatchedRun

_RUNS_KEPT = 32


class Entry(msgspec.Struct):
    """A bench, or a run by itself."""

    id: str
    version: str
    """Changes whenever the rest may have."""
    ranking_group: str
    card: Scorecard
    marks: list[str]
    replays: list[str]
    """Its runs that have something to show."""
    latest: str | None
    """Of those, the last to change."""
    rank: int | None = None
    """Given by the standings, to an entry that is finished."""


class Fault(msgspec.Struct):
    message: str
    run_id: str | None = None
    """A run that can be replayed as far as the fault."""


class Standings(msgspec.Struct):
    groups: list[list[Entry]]
    """Each is ranked by itself, best first, and never against another."""
    faults: list[Fault]


class _Scored(msgspec.Struct):
    stamp: int
    entry: Entry | None
    faults: list[Fault]


class Library:
    """Threads may share its scores. One that uses a `run` holds `replay_lock` meanwhile.

    The two are kept apart, so that scoring a large home stalls no replay.
    """

    def __init__(self, home: Path, only: Collection[str] = (), pack: str | None = None) -> None:
        """`only` names runs and benches; a trial brings its bench. `pack` is one that moved."""
        self.home, self.pack = home, pack
        self.folder = home / "runs"
        self.replay_lock = threading.Lock()
        self._score_lock = threading.Lock()
        self._scores = Scores(home, Levels(pack))
        self._scored: dict[str, _Scored] = {}
        self._levels = Levels(pack)
        self._runs: dict[str, WatchedRun] = {}
        self._only: list[str] = []
        for name in only:
            self._require(name)
        self._only = list(dict.fromkeys(self._owner(name) for name in only))

    def run(self, run_id: str) -> WatchedRun:
        self._require(run_id)
        run = self._runs.pop(run_id, None) or WatchedRun(self.folder / run_id, self._levels)
        self._runs[run_id] = run
        if len(self._runs) > _RUNS_KEPT:
            del self._runs[next(iter(self._runs))]
        run.refresh()
        return run

    def run_apart(self, run_id: str, *, transcript: bool) -> WatchedRun:
        """Read once, for the caller alone."""
        run = WatchedRun(self.folder / run_id, self._levels, transcript=transcript)
        run.refresh()
        return run

    def entry(self, name: str) -> Entry | None:
        """Of this id, or of the bench that it is a trial of. No other is read."""
        return self._score(self._owner(name)).entry if self._has(name) else None

    def standings(self) -> Standings:
        scored = {name: self._score(name) for name in self._names()}
        self._scored = dict(scored)  # which forgets those that are gone
        groups: dict[str, list[Entry]] = defaultdict(list)
        for entry in filter(None, (each.entry for each in scored.values())):
            groups[entry.ranking_group].append(entry)
        faults = [fault for each in scored.values() for fault in each.faults]
        return Standings(sorted(map(_ranked, groups.values()), key=_group_order), faults)

    def _names(self) -> list[str]:
        return self._only or self._scores.names()

    def _owner(self, name: str) -> str:
        return bench_of(self.folder / name) or name

    def _has(self, name: str) -> bool:
        """No name can lead out of the folder."""
        is_plain = Path(name).name == name and bool(name.strip("."))
        is_there = is_plain and os.path.isdir(self.folder / name)  # noqa: PTH112 (never raises)
        return is_there and (not self._only or self._owner(name) in self._only)

    def _require(self, name: str) -> None:
        if not self._has(name):
            others = [each for each in self._names() if each != name]
            raise InputError(
                f"There is no run {name[:90]!r} in {self.folder}. "
                f"Runs there: {', '.join(others[-10:]) or 'none'}."
            )

    def _score(self, name: str) -> _Scored:
        stamp = self._scores.stamp(name)
        with self._score_lock:
            scored = self._scored.get(name)
            if scored is None or scored.stamp != stamp:
                scored = self._scored[name] = _Scored(stamp, *self._read(name, stamp))
            return scored

    def _read(self, name: str, stamp: int) -> tuple[Entry | None, list[Fault]]:
        if not name.isprintable():
            return None, [Fault(f"{name!r} cannot be shown as a run's name. Rename the folder.")]
        try:
            card = self._scores.card(name, stamp)
        except Error as error:
            return None, [self._fault(name, str(error))]
        if card is None:
            return None, []
        invalid = (trial for trial in card.trials if trial.status == "invalid")
        return _entry(name, str(stamp), card), [self._fault(it.run_id, it.detail) for it in invalid]

    def _fault(self, run_id: str, message: str) -> Fault:
        run = WatchedRun(self.folder / run_id, self._scores.levels, transcript=False)
        run.refresh()
        return Fault(message, run_id if run.timeline.frames else None)


def _entry(name: str, version: str, card: Scorecard) -> Entry:
    played = {trial.run_id: trial.updated_at for trial in card.trials if trial.updated_at}
    marks = {mark for trial in card.trials for mark in trial.marks}
    marks |= set() if card.conditions.proctored else {"unproctored"}
    marks |= set() if card.agent is None or card.conditions.sealed else {"unsealed"}
    marks |= set() if card.is_finished else {"unfinished"}
    return Entry(
        id=name,
        version=version,
        ranking_group=card.ranking_group(),
        card=card,
        marks=sorted(marks),
        replays=list(played),
        latest=max(played, key=played.__getitem__, default=None),
    )


def _ranked(entries: list[Entry]) -> list[Entry]:
    merits = [entry.card.merit() for entry in entries]
    ranks = [merit and 1 + sum(other > merit for other in merits if other) for merit in merits]
    ranked = (replace(entry, rank=rank) for entry, rank in zip(entries, ranks, strict=True))
    return sorted(ranked, key=lambda entry: entry.rank or len(entries) + 1)


def _group_order(entries: list[Entry]) -> tuple[bool, str, int, str]:
    facts = entries[0].card.conditions
    return not facts.proctored, facts.game, -len(entries), facts.pack or ""
