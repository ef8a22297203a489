"""A run: its journal, kept in step with the state that derives from it."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from puzzlehand.core.errors import Error
from puzzlehand.core.version import VERSION
from puzzlehand.runs.events import Event, Header, Timed
from puzzlehand.runs.journal import Cursor, Journal
from puzzlehand.runs.state import RunState
from puzzlehand.runs.store import RunStore

_CHECKPOINT = "checkpoint.bin"
_CHECKPOINT_EVERY = 500  # lines; replaying as many takes a few milliseconds


class _Checkpoint(msgspec.Struct):
    cursor: Cursor
    state: RunState


class Run:
    """Reading needs no lock. Hold the run's lock from `catch_up` to `commit` to add events."""

    def __init__(self, store: RunStore) -> None:
        self.store = store
        self.folder = store.folder
        self.journal = store.open_journal()
        self.pending: list[Event] = []
        """Applied to the state, but not yet in the journal."""
        self._checkpoint_line = 0
        self._cursor = Cursor()
        self._state: RunState | None = None

    @property
    def exists(self) -> bool:
        return self._state is not None

    @property
    def state(self) -> RunState:
        if self._state is None:
            raise Error(f"There is no run {self.folder.name!r} in {self.folder.parent}.")
        return self._state

    def catch_up(self) -> None:
        """Take in what other processes wrote, and drop anything that was never committed."""
        if self.pending or not self.exists or not self.journal.holds(self._cursor):
            self.pending = []
            self._cursor, self._state = self._read_checkpoint()
            self._checkpoint_line = self._cursor.line
        for event, cursor in self.journal.read(self._cursor):
            self._apply(event)
            self._cursor = cursor

    def add(self, event: Event) -> None:
        if isinstance(event, Timed) and event.tick is None and self.state.header.trial:
            event.tick = int(time.monotonic() * 1000) / 1000
        self.pending.append(event)
        self._apply(event)

    def commit(self, *, sync: bool = True) -> None:
        if not self.pending and not self.journal.torn:
            return
        self._cursor = self.journal.append(self.pending, self._cursor, sync=sync)
        self.pending = []
        if self._cursor.line - self._checkpoint_line >= _CHECKPOINT_EVERY:
            self._write_checkpoint()

    def _apply(self, event: Event) -> None:
        if isinstance(event, Header):
            self._state = RunState.begin(event)
        else:
            self.state.apply(event)

    def _read_checkpoint(self) -> tuple[Cursor, RunState | None]:
        """A checkpoint only saves time: any doubt about it means reading the whole journal."""
        with suppress(Error, OSError, msgspec.DecodeError):
            data = self.store.read(_CHECKPOINT) if self.store.has(_CHECKPOINT) else b""
            seal, _, body = data.partition(b"\n")
            if seal == _seal(body):
                saved = msgspec.json.decode(body, type=_Checkpoint)
                if self.journal.holds(saved.cursor):
                    return saved.cursor, saved.state
        return Cursor(), None

    def _write_checkpoint(self) -> None:
        body = msgspec.json.encode(_Checkpoint(self._cursor, self.state))
        with suppress(Error):
            self.store.write(_CHECKPOINT, _seal(body) + b"\n" + body, sync=False)
        self._checkpoint_line = self._cursor.line


class DraftRun(Run):
    """A run whose new events never reach its journal."""

    def commit(self, *, sync: bool = True) -> None:
        pass


def read_state(folder: Path) -> RunState | None:
    """From the journal alone, never from a checkpoint. None if the run has not begun."""
    state = None
    for event, _ in Journal(folder).read():
        if isinstance(event, Header):
            state = RunState.begin(event)
        elif state:
            state.apply(event)
    return state


def _seal(body: bytes) -> bytes:
    return hashlib.sha256(VERSION.encode() + body).hexdigest().encode()
