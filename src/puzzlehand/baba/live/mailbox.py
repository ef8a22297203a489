"""Asking our mod: a request is a Lua file that it loads, a reply a JSON value that it stores."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.baba.live.errors import BridgeFault
from puzzlehand.baba.live.game_file import parse_game_ini
from puzzlehand.baba.live.mods import BRIDGE
from puzzlehand.baba.live.replies import PROTOCOL, Envelope, Reply
from puzzlehand.core.errors import Error
from puzzlehand.core.files import read_bytes, read_json, write_json
from puzzlehand.core.locks import file_lock
from puzzlehand.desktop.checks import REPORT_IT
from puzzlehand.desktop.errors import StaleFile, UnreadableFile
from puzzlehand.desktop.watch import WatchedFile

REPLY_FILE = "reply.ini"
REINSTALL = "Run `puzzlehand baba install-exporter`, then restart the game."
_FAULT_FILE = "last_fault.json"
_SHARING_SECONDS = 1.0
_POLL_SECONDS = 0.001
"""Short, so that the next request is there for the very next frame."""


class Mailbox:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._request = folder / "request.lua"
        self._replies = WatchedFile(folder / REPLY_FILE, _stored_reply, _POLL_SECONDS)

    def ask(
        self, request: dict[str, str | int], timeout: float, check_alive: Callable[[], None]
    ) -> Reply | None:
        """None if no reply came in time. Either way, the request is gone afterwards."""
        try:
            reply = self._ask(request, timeout, check_alive)
        except BridgeFault as error:
            self._keep_fault(request, error.cause)
            raise
        if reply is None:
            self._keep_fault(request, f"No reply came within {timeout:g} s.")
        return reply

    def last_exchange(self) -> dict[str, Any]:
        """The mod's last reply, which names its request. Of each list it keeps one sample row."""
        try:
            _, text = _stored_reply(read_bytes(self._replies.path))
        except ValueError as error:
            return {"error": str(error)}
        reply: dict[str, Any] = json.loads(text)
        for name, rows in reply.get("board", {}).items():
            if isinstance(rows, list):
                reply["board"][name] = {"count": len(rows), "last": rows[-1:]}
        return reply

    def last_fault(self) -> dict[str, Any] | None:
        path = self._folder / _FAULT_FILE
        return read_json(path, dict[str, Any]) if path.is_file() else None

    def _keep_fault(self, request: dict[str, str | int], fault: str) -> None:
        """For `doctor --report`, as the next request replaces the reply."""
        with suppress(Error):
            at = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
            write_json(self._folder / _FAULT_FILE, {"at": at, "request": request, "fault": fault})

    def _ask(
        self, request: dict[str, str | int], timeout: float, check_alive: Callable[[], None]
    ) -> Reply | None:
        request_id = os.urandom(8).hex()
        with self._posted({"id": request_id, **request}, timeout):
            try:
                envelope, text = self._replies.wait_for(
                    lambda stored: stored[0].id == request_id, timeout, check_alive=check_alive
                )
            except (StaleFile, UnreadableFile):
                return None
        if envelope.protocol != PROTOCOL:
            raise BridgeFault("The game runs another release's bridge mod.", REINSTALL)
        if envelope.error:
            raise BridgeFault(
                f"The game raised an error on {request['op']!r}: {envelope.error}.",
                "Read the state before going on, and run `puzzlehand doctor`.",
            )
        try:
            return msgspec.json.decode(text, type=Reply)
        except msgspec.ValidationError as error:
            raise BridgeFault(
                f"This build of the game gave the bridge mod a state that we cannot read: {error}.",
                REPORT_IT,
            ) from None

    @contextmanager
    def _posted(self, request: dict[str, str | int], timeout: float) -> Iterator[None]:
        fields = ", ".join(f"{key} = {json.dumps(value)}" for key, value in request.items())
        draft = self._request.with_suffix(".tmp")
        try:
            with file_lock(self._folder / "request.lock", "the game", timeout + _SHARING_SECONDS):
                draft.write_text(f"return {{ {fields} }}\n", encoding="ascii")
                _despite_sharing(lambda: draft.replace(self._request))
                try:
                    yield
                finally:
                    _despite_sharing(lambda: self._request.unlink(missing_ok=True))
        except OSError as error:
            raise BridgeFault(
                f"Cannot write in {self._folder}: {error.strerror}.",
                "Allow writing there (on macOS, give your terminal App Management).",
            ) from None


def _stored_reply(data: bytes) -> tuple[Envelope, str]:
    text = parse_game_ini(data).get(BRIDGE.section, {}).get("reply", "")
    try:
        return msgspec.json.decode(text, type=Envelope), text
    except msgspec.DecodeError:
        raise ValueError("its reply is cut off.") from None


def _despite_sharing(change: Callable[[], object]) -> None:
    """Windows refuses to replace or delete a file in the instant that the game has it open."""
    deadline = time.monotonic() + _SHARING_SECONDS
    while True:
        try:
            change()
            return
        except PermissionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.002)
