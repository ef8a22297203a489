"""An action's record under `actions/`: how far it got, so that it can be watched and resumed."""

import os
import re

import msgspec

from puzzlehand.baba.board import Board
from puzzlehand.core.errors import MoveError
from puzzlehand.core.files import decode_text, parse_json
from puzzlehand.runs.events import now, stamp
from puzzlehand.runs.store import RunStore

RUNNING = ("submitted", "accepted", "sending", "focusing", "waiting_state", "confirmed")
"""The last three occur only in the original's records."""
_LAST_PAUSED = "actions/last_paused.txt"


class PendingKey(msgspec.Struct):
    index: int
    move: str


class ActionRecord(msgspec.Struct, kw_only=True):
    action_id: str
    moves: str | list[str]
    """A list only in a record of the original's."""
    request: object = None
    """The expectations, which a resumption must repeat."""
    phase: str = "accepted"
    confirmed_steps: int = 0
    pending: PendingKey | None = None
    """A key that went to the real game and was not confirmed."""
    stop_reason: str | None = None
    error: str | None = None
    events: list[dict[str, object]] = []
    start: Board | None = None
    """Kept only while there is more to play."""
    fingerprint: str | None = None
    undos: int | None = 0
    created_at: str | float = msgspec.field(default_factory=lambda: stamp(now()))
    updated_at: str | float = ""
    worker_pid: int | None = None
    wrapper_pid: int | None = None
    """The process whose background thread runs it, until that thread ends."""
    exit_code: int | None = None
    output: str = ""


class ActionFiles:
    def __init__(self, store: RunStore, action_id: str = "") -> None:
        if action_id and not re.fullmatch(r"[A-Za-z0-9_-]{1,80}", action_id):
            raise MoveError(
                "invalid_action_id",
                "An action id is 1 to 80 letters, digits, '_' or '-'. Nothing moved.",
            )
        self.action_id = action_id or f"a{os.urandom(5).hex()}"
        self._store = store
        self._record = f"actions/{self.action_id}.json"
        self._cancel = f"actions/{self.action_id}.cancel"

    def read(self) -> ActionRecord | None:
        if not self._store.has(self._record):
            return None
        path = self._store.folder / self._record
        return parse_json(decode_text(self._store.read(self._record), path), path, ActionRecord)

    def require(self) -> ActionRecord:
        if (record := self.read()) is None:
            raise MoveError(
                "action_not_found",
                f"This run has no action {self.action_id}. Give an id that check_moves printed.",
            )
        return record

    def write(self, record: ActionRecord) -> None:
        record.updated_at = stamp(now())
        self._store.write(self._record, msgspec.json.encode(record))

    def mark_paused(self) -> None:
        self._store.write(_LAST_PAUSED, self.action_id.encode())

    @classmethod
    def last_paused(cls, store: RunStore) -> ActionRecord | None:
        """The latest check to pause, which may have gone on since."""
        if not store.has(_LAST_PAUSED):
            return None
        return cls(store, store.read(_LAST_PAUSED).decode(errors="replace").strip()).read()

    def request_cancel(self) -> None:
        self._store.write(self._cancel, b"")

    def is_cancelled(self) -> bool:
        return self._store.has(self._cancel)
