"""A game in a home: finds the current run, begins one if need be, and opens sessions on it."""

import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic

from puzzlehand.backends.campaign import CampaignBackend
from puzzlehand.backends.pack_levels import LevelSource, PackLevels
from puzzlehand.backends.protocol import Backend, BoardT, GameT
from puzzlehand.backends.sim import SimBackend
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.errors import BudgetSpent, Error, InputError, LimitError, Refusal
from puzzlehand.core.locks import file_lock
from puzzlehand.core.settings import Assist, Settings, load_settings, run_folder
from puzzlehand.runs import events
from puzzlehand.runs.campaign_session import CampaignSession
from puzzlehand.runs.header import (
    FIXED_SETTINGS,
    moved_pack,
    new_header,
    refuse_conflicts,
    this_release,
)
from puzzlehand.runs.journal import FILE_NAME
from puzzlehand.runs.plan import bench_of, is_bench
from puzzlehand.runs.run import DraftRun, Run
from puzzlehand.runs.session import Session
from puzzlehand.runs.store import RunStore

_PATIENCE_TO_NOTE = 2.0  # seconds; a call that plays nothing must not wait out one that does


def numbered_id(runs: Path, name: str) -> str:
    """Such as `004_name`, after the last number in use. Hold the lock on `runs`."""
    numbers = [re.match(r"([0-9]{3,9})_", path.name) for path in runs.glob("*")]
    last = max((int(number[1]) for number in numbers if number), default=0)
    return f"{last + 1:03}_{name}"


class Workspace(Generic[GameT, BoardT]):
    """A server keeps one for its lifetime, so that a call replays only what is new."""

    def __init__(
        self,
        spec: GameSpec[GameT, BoardT],
        flags: Mapping[str, Any] | None = None,
        *,
        locked: bool = False,
    ) -> None:
        self.spec = spec
        self.locked = locked
        """Pinned to one run, whose scores then count as proctored."""
        self._flags = {key: value for key, value in (flags or {}).items() if value is not None}
        self._one_at_a_time = threading.Lock()
        self._run: Run | None = None
        self._simulator: tuple[events.Header, SimBackend[GameT, BoardT]] | None = None
        self._world: tuple[events.Header, CampaignBackend[GameT, BoardT]] | None = None

    def settings(self, overrides: Mapping[str, Any] | None = None) -> Settings:
        """A call may not override what the server was started with and its runs are fixed to."""
        overrides = {key: value for key, value in (overrides or {}).items() if value != ""}
        for name in FIXED_SETTINGS & overrides.keys() & self._flags.keys():
            if overrides[name] != self._flags[name]:
                raise Refusal(
                    f"This server was started with {name}={self._flags[name]}. Nothing changed; "
                    f"omit {name!r}."
                )
        return load_settings(self.spec.name, {**self._flags, **overrides})

    def store(self, settings: Settings, run_id: str | None = None) -> RunStore:
        """Where a run is kept; by default, the current one."""
        return RunStore(run_folder(settings.home, run_id or str(settings.run_id)))

    def open_run(self, store: RunStore) -> Run:
        """The one that sessions use."""
        if self._run is None or self._run.folder != store.folder:
            self._run = Run(store)
        return self._run

    def header(self, settings: Settings) -> events.Header | None:
        """The current run's header, if that run has begun."""
        if settings.run_id is None:
            return None
        return self.store(settings).open_journal().header()

    def assist(self, settings: Settings) -> Assist:
        header = self.header(settings)
        return header.assist if header else settings.assist or self.spec.default_assist

    def level_source(self, header: events.Header, settings: Settings) -> LevelSource:
        if not header.is_simulated:
            return lambda place: self.spec.real_game.level(settings, place)
        return PackLevels(self.spec, str(header.pack)).find

    def select_run(self, settings: Settings, run_id: str, notices: list[str]) -> None:
        """Make this the run of later calls."""
        run_folder(settings.home, run_id)
        settings.save(current_run_id=run_id)
        if "run_id" in self._flags:
            self._flags["run_id"] = run_id
        elif (other := self.settings({"config": str(settings.config_path)}).run_id) != run_id:
            notices.append(f"An environment variable names run {other}, which later calls use.")

    @contextmanager
    def session(self, settings: Settings, notices: list[str]) -> Iterator[Session[GameT, BoardT]]:
        """Lock the run. Its events reach the journal when the block ends without an error."""
        run_id = settings.run_id or self._make_up_run_id(settings, notices)
        if self.locked:
            self._flags["run_id"] = run_id
        store = self.store(settings, run_id)
        with self._one_at_a_time, store.lock(), ExitStack() as cleanup:
            run = self._caught_up(store, notices)
            session = self._open(run, settings, notices, cleanup)
            if run.state.proctored and not self.locked and not run.state.clock.closed:
                run.add(events.Unproctored())
            yield session
            self._commit(run, notices)

    @contextmanager
    def rehearsal(self, settings: Settings, notices: list[str]) -> Iterator[Session[GameT, BoardT]]:
        """A session for a dry run, which changes nothing and so begins no run."""
        run_id = settings.run_id or numbered_id(settings.home / "runs", self.spec.name)
        run = DraftRun(self.store(settings, run_id))
        with self._one_at_a_time, ExitStack() as cleanup:
            if run.store.has(FILE_NAME):
                cleanup.enter_context(run.store.lock())
                run.catch_up()
            yield self._open(run, settings, notices, cleanup)

    def refuse_further_calls(self) -> None:
        if self._run and self._run.exists and self._run.state.out_of_calls:
            raise BudgetSpent(f"No further call is answered: {self._run.state.spent_limit()}.")

    def note_call(self, settings: Settings, call: events.Called, notices: list[str]) -> None:
        """Journal a call that was refused or needed no session. It begins and marks no run."""
        with suppress(Error), ExitStack() as locks:
            header = self.header(settings)
            if not header or header.game != settings.game or (header.proctored and not self.locked):
                return
            if not self._one_at_a_time.acquire(timeout=_PATIENCE_TO_NOTE):
                return
            locks.callback(self._one_at_a_time.release)
            store = self.store(settings)
            locks.enter_context(store.lock(_PATIENCE_TO_NOTE))
            run = self._caught_up(store, notices)
            if not run.state.out_of_calls:
                run.add(call)
                run.commit(sync=False)

    def _open(
        self, run: Run, settings: Settings, notices: list[str], cleanup: ExitStack
    ) -> Session[GameT, BoardT]:
        is_new = not run.exists
        if is_new:
            run.add(self._new_header(settings, run.store, notices))
        state = run.state
        if not is_new:
            refuse_conflicts(state.header, settings)
        if pack := moved_pack(self.spec, state.header, settings.pack, state.earlier_packs):
            run.add(events.PackMoved(pack))
        if state.release != (release := this_release(self.spec)):
            run.add(events.Upgraded(release))
        kind = CampaignSession if state.header.campaign else Session
        session = kind(run, lambda: self._backend(run, settings), notices, cleanup)
        if is_new:
            self._begin(session)
        return session

    def _new_header(self, settings: Settings, store: RunStore, notices: list[str]) -> events.Header:
        folder = store.folder
        if is_bench(folder) or bench_of(folder):
            whose = "a bench's id" if is_bench(folder) else "kept for a trial of a bench"
            raise Refusal(f"{folder.name} is {whose}. Nothing changed; choose another run id.")
        return new_header(self.spec, settings, folder.name, self.locked, notices)

    def _caught_up(self, store: RunStore, notices: list[str]) -> Run:
        run = self.open_run(store)
        run.catch_up()
        if run.journal.torn:
            notices.append("The journal's last line was torn by a crash, and was dropped.")
            run.commit()
        return run

    def _begin(self, session: Session[GameT, BoardT]) -> None:
        files, is_trial = self.spec.run_files, session.state.header.trial is not None
        if not is_trial and (earlier := files.earlier_play(session.run.folder, session.notices)):
            session.record(events.Imported(earlier))
        if session.state.header.campaign:
            session.observe()
        elif levels := session.state.header.levels:
            session.enter(levels[0].place)
        session.run.commit()

    def _commit(self, run: Run, notices: list[str]) -> None:
        looks = events.Called | events.GuardMoved | events.Told | events.Upgraded | events.PackMoved
        only_looked = all(isinstance(event, looks) for event in run.pending)
        try:
            run.commit()
        except Error:
            if not only_looked:
                raise
            notices.append(f"{run.journal.path} cannot be written, so moves will be refused.")

    def _backend(self, run: Run, settings: Settings) -> Backend[GameT, BoardT]:
        header = run.state.header
        if not header.is_simulated:
            return self.spec.real_game.open(settings, run.folder)
        if header.campaign:
            if self._world is None or self._world[0] is not header:
                worlds = self.spec.worlds()
                self._world = header, worlds.open(str(header.pack), header.campaign, header.seed)
            self._world[1].restore(run.state.saved)
            return self._world[1]
        if self._simulator is None or self._simulator[0] is not header:
            places = [level.place for level in header.levels]
            left_out = {
                it.level: (LimitError if it.over_limit else InputError)(it.reason)
                for it in header.left_out
            }
            levels = self.level_source(header, settings)
            self._simulator = header, SimBackend(self.spec, levels, places, left_out, header.seed)
        return self._simulator[1]

    def _make_up_run_id(self, settings: Settings, notices: list[str]) -> str:
        runs = settings.home / "runs"
        with file_lock(runs / ".lock", str(runs)):
            if chosen_meanwhile := self.settings(settings.flags).run_id:
                return chosen_meanwhile
            run_id = numbered_id(runs, self.spec.name)
            settings.save(current_run_id=run_id)
        notices.append(f"No run id was set, so this run is current_run_id={run_id}")
        return run_id
