"""The runs of a home, as leaderboards that follow their journals."""

import os
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

import msgspec

from puzzlehand.core.errors import Error, InputError
from puzzlehand.results.standings import Standings as Scores
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.plan import bench_of
from puzzlehand.runs.scorecard import Scorecard
from puzzlehand.viewer.watched import WatchedRun


class Entry(msgspec.Struct):
    card: Scorecard
    marks: list[str]
    replays: list[str]
    """Its runs that have something to show."""
    latest: str | None
    """Of those, the last to change."""
    updated_at: float
    rank: int | None = None
    """None while it is unfinished."""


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
        self._scores = Scores(home, Levels(pack))
        self._runs: dict[str, WatchedRun] = {}
        self._latest: tuple[object, Standings] | None = None
        self._only: list[str] = []
        for name in only:
            self._require(name)
        self._only = list(dict.fromkeys(self._owner(name) for name in only))

    def run(self, run_id: str) -> WatchedRun:
        if run_id not in self._runs:
            self._require(run_id)
            self._runs[run_id] = WatchedRun(self.folder / run_id, self._scores.levels)
        self._runs[run_id].refresh()
        return self._runs[run_id]

    def standings(self) -> Standings:
        stamps = {name: self._scores.stamp(name) for name in self._only or self._scores.names()}
        if self._latest is None or self._latest[0] != stamps:
            self._latest = stamps, self._read_standings(list(stamps))
        return self._latest[1]

    def _owner(self, name: str) -> str:
        return bench_of(self.folder / name) or name

    def _require(self, name: str) -> None:
        """No name can lead out of the folder."""
        is_there = Path(name).name == name and name.strip(".") and os.path.isdir(self.folder / name)  # noqa: PTH112
        if not is_there or (self._only and self._owner(name) not in self._only):
            known = self._only or self._scores.names()
            raise InputError(
                f"There is no run {name[:90]!r} in {self.folder}. "
                f"Runs there: {', '.join(known[-10:]) or 'none'}."
            )

    def _read_standings(self, names: list[str]) -> Standings:
        faults: list[Fault] = []
        groups: dict[str, list[Entry]] = defaultdict(list)
        for name in names:
            if not name.isprintable():
                faults.append(
                    Fault(f"{name!r} cannot be shown as a run's name. Rename the folder.")
                )
                continue
            try:
                card = self._scores.card(name)
            except Error as error:
                faults.append(self._fault(name, str(error)))
                continue
            if card:
                groups[card.ranking_group()].append(_entry(card))
                invalid = (trial for trial in card.trials if trial.status == "invalid")
                faults += [self._fault(trial.run_id, trial.detail) for trial in invalid]
        return Standings(sorted(map(_ranked, groups.values()), key=_group_order), faults)

    def _fault(self, run_id: str, message: str) -> Fault:
        return Fault(message, run_id if self.run(run_id).timeline.frames else None)


def _entry(card: Scorecard) -> Entry:
    played = {trial.run_id: trial.updated_at for trial in card.trials if trial.updated_at}
    marks = {mark for trial in card.trials for mark in trial.marks}
    marks |= set() if card.conditions.proctored else {"unproctored"}
    marks |= set() if card.is_finished else {"unfinished"}
    return Entry(
        card=card,
        marks=sorted(marks),
        replays=list(played),
        latest=max(played, key=played.__getitem__, default=None),
        updated_at=max(played.values(), default=0.0),
    )


def _ranked(entries: list[Entry]) -> list[Entry]:
    merits = [entry.card.merit() for entry in entries]
    for entry, merit in zip(entries, merits, strict=True):
        entry.rank = merit and 1 + sum(other > merit for other in merits if other)
    return sorted(entries, key=lambda entry: entry.rank or len(entries) + 1)


def _group_order(entries: list[Entry]) -> tuple[bool, str, int, str]:
    facts = entries[0].card.conditions
    return not facts.proctored, facts.game, -len(entries), facts.pack or ""
