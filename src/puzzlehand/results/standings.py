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
from puzzlehand.runs.plan import Plan, bench_of, is_bench, read_plan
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
            return natural_order(name for name in folders if not bench_of(self.folder / name))
        return []

    def stamp(self, name: str) -> object:
        """Cheap, and changes whenever the scorecard may have."""
        own = [file_stamp(self.folder / name / file) for file in (FILE_NAME, BENCH_FILE)]
        with suppress(Error):
            plan = read_plan(self.folder / name)
            trials = plan.trial_ids(plan.repeats_in(self.folder))
            own += [file_stamp(f"{self.folder}/{trial}/{FILE_NAME}") for trial in trials]
        return hash(tuple(own))

    def card(self, name: str) -> Scorecard | None:
        """None for a folder in which nothing has begun. Raises Error for one that is damaged."""
        if is_bench(self.folder / name):
            return self._bench(read_plan(self.folder / name))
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

    def _bench(self, plan: Plan) -> Scorecard:
        path = self.folder / plan.bench_id / CACHE_FILE
        game = plan.header.game
        release = this_release(registry.find_game(game)) if registry.is_game(game) else None
        cache = _Cache(release, plan.hash)
        known = _remembered(path, cache)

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
        if cache.trials != known:
            with suppress(Error):
                replace_file(path, msgspec.msgpack.encode(cache), sync=False)
        return card


def _remembered(path: Path, like: _Cache) -> dict[str, tuple[Stamp, TrialScore]]:
    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        cache = msgspec.msgpack.decode(path.read_bytes(), type=_Cache)
        if (cache.release, cache.plan_hash) == (like.release, like.plan_hash):
            return cache.trials
    return {}
