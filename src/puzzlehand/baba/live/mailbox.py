"""Asking our mod: a request is a Lua file that it loads, a reply a JSON value that it stores."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from puzzlehand.baba.live.errors import BridgeFault
from puzzlehand.baba.live.game_file import parse_game_ini
from puzzlehand.baba.live.mods import BRIDGE
from puzzlehand.baba.live.replies import PROTOCOL, Envelope, Reply
from puzzlehand.core.locks import file_lock
from puzzlehand.desktop.errors import StaleFile, UnreadableFile
from puzzlehand.desktop.watch import WatchedFile

REPLY_FILE = "reply.ini"
REINSTALL = "Run `puzzlehand baba install-exporter`, then restart the game."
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
                "Please report it, with the output of `puzzlehand doctor`.",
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
