"""The audited scorecards of a home's benches and runs, remembered until their journals change."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from puzzlehand import registry
from puzzlehand.core.errors import Error
from puzzlehand.core.files import replace_file
from puzzlehand.core.packs import natural_order
from puzzlehand.core.settings import run_folder
from puzzlehand.runs.events import Release
from puzzlehand.runs.header import this_release
from puzzlehand.runs.journal import BENCH_FILE, FILE_NAME, Journal
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.plan import Plan, is_bench, read_plan, without_trials
from puzzlehand.runs.run import read_state
from puzzlehand.runs.scorecard import Scorecard, bench_scorecard, run_scorecard
from puzzlehand.runs.state import RunState
from puzzlehand.runs.trials import TrialScore, planned_trial
from puzzlehand.runs.verify import audit_run

CACHE_FILE = "scores.bin"

Stamp = tuple[int, int, int]


class _Cache(msgspec.Struct):
    """Only saves time. `verify` never reads it."""

    release: Release | None
    plan_hash: str
    trials: dict[str, tuple[Stamp, TrialScore]] = {}
    stamp: int | None = None
    card: Scorecard | None = None
    """The whole bench as it was at `stamp`, if every trial of it could be remembered."""

    def card_at(self, stamp: int) -> Scorecard | None:
        card = self.card if self.stamp == stamp else None
        return card if card and self.release == _release_of(card.conditions.game) else None


def file_stamp(path: str | Path) -> Stamp:
    """Changes whenever the file does; zeros for one that is not there."""
    try:
        status = os.stat(path)  # noqa: PTH116 (a home may hold 30,000 journals)
    except OSError:
        return 0, 0, 0
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Standings:
    """A pass whose level cannot be found keeps its score here, marked `unconfirmed`."""

    def __init__(self, home: Path, levels: Levels | None = None) -> None:
        self.folder = home / "runs"
        self.levels = levels or Levels(home=home)
        self.unchecked: dict[str, str] = {}
        """For each run read whose levels or game are not here, what is missing."""

    def names(self) -> list[str]:
        """Each bench, and each run that is not a bench's trial."""
        with suppress(OSError), os.scandir(self.folder) as entries:
            folders = [entry.name for entry in entries if entry.is_dir()]
            return natural_order(without_trials(self.folder, folders))
        return []

    def stamp(self, name: str) -> int:
        """Cheap, and changes whenever the scorecard may have."""
        own = [file_stamp(self.folder / name / file) for file in (FILE_NAME, BENCH_FILE)]
        with suppress(Error):
            plan = read_plan(self.folder / name)
            trials = plan.trial_ids(plan.repeats_in(self.folder))
            own += [file_stamp(f"{self.folder}/{trial}/{FILE_NAME}") for trial in trials]
        return hash(tuple(own))

    def card(self, name: str, stamp: int | None = None) -> Scorecard | None:
        """None for a folder in which nothing has begun. Raises Error for one that is damaged.

        A caller that has just taken the `stamp` may give it.
        """
        if is_bench(self.folder / name):
            stamp = self.stamp(name) if stamp is None else stamp
            stored = _stored(self.folder / name / CACHE_FILE)
            if stored and (card := stored.card_at(stamp)):
                return card
            return self._bench(read_plan(self.folder / name), stamp, stored)
        if (state := self._audited(self.folder / name)) is None:
            return None
        # A run goes by its folder's name, which a copy does not share with its original.
        state.header = msgspec.structs.replace(state.header, run_id=name)
        return run_scorecard(state)

    def require(self, name: str) -> Scorecard:
        if card := self.card(run_folder(self.folder.parent, name).name):
            return card
        raise self.no_such_run(name)

    def no_such_run(self, name: str) -> Error:
        return Error(
            f"There is no run or bench {name} in {self.folder}. Runs here: "
            f"{', '.join(self.names()[-10:]) or 'none'}. Set PUZZLEHAND_HOME if it is elsewhere."
        )

    def _audited(self, folder: Path) -> RunState | None:
        if (header := Journal(folder).header()) is None:
            return None
        if not registry.is_game(header.game) and (state := read_state(folder)):
            reason = f"the game {header.game} is not installed"
            state.unconfirmed = dict.fromkeys(state.passed_keys(), reason)
            self.unchecked[folder.name] = reason
            return state
        audit = audit_run(registry.find_game(header.game), folder, self.levels, [])
        if audit and audit.missing:
            self.unchecked[folder.name] = str(audit.missing)
        return audit.state if audit else None

    def _bench(self, plan: Plan, bench_stamp: int, stored: _Cache | None) -> Scorecard:
        cache = _Cache(_release_of(plan.header.game), plan.hash)
        holds = stored and (stored.release, stored.plan_hash) == (cache.release, cache.plan_hash)
        known = stored.trials if stored and holds else {}

        def score(index: int, repeat: int) -> TrialScore:
            name = plan.trial_id(index, repeat)
            stamp = file_stamp(f"{self.folder}/{name}/{FILE_NAME}")
            if name in known and known[name][0] == stamp:
                trial = known[name][1]
            else:
                self.unchecked.pop(name, None)
                trial = planned_trial(self.folder, plan, index, repeat, self._audited)
            if name not in self.unchecked and trial.status != "invalid":
                cache.trials[name] = stamp, trial
            return trial

        card = bench_scorecard(plan, plan.repeats_in(self.folder), score)
        if len(cache.trials) == card.trial_count:
            cache.stamp, cache.card = bench_stamp, card
        if cache != stored:
            with suppress(Error):
                path = self.folder / plan.bench_id / CACHE_FILE
                replace_file(path, msgspec.msgpack.encode(cache), sync=False)
        return card


def _release_of(game: str) -> Release | None:
    return this_release(registry.find_game(game)) if registry.is_game(game) else None


def _stored(path: Path) -> _Cache | None:
    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        return msgspec.msgpack.decode(path.read_bytes(), type=_Cache)
    return None
