"""One MCP call, run on a worker thread: it can be cancelled, and can report its progress."""

import base64
import threading
import time
from collections.abc import Callable
from typing import Any

import anyio.from_thread
import anyio.to_thread
from mcp import types
from mcp.server import ServerRequestContext

from puzzlehand.core.caller import KEYS_PLAYED, Caller, called_by
from puzzlehand.tools.reply import FAULTS, Reply, error_for_model

Context = ServerRequestContext[Any]
Answerer = Callable[[str, dict[str, Any]], Reply]
"""Answers a tool's name and arguments, as `call_tool` does."""

GIVEN_UP = "puzzlehand.given_up"
"""The key, in an HTTP request's scope, of an event that is set when its client stops waiting."""

_PROGRESS_SECONDS = 0.1
_LONGEST_RECAP = 1_000


class _Client(Caller):
    """Made on the server's loop, and used on the call's thread."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._given_up = getattr(context.request, "scope", {}).get(GIVEN_UP) or threading.Event()
        self._cancellation = anyio.get_cancelled_exc_class()
        self._told, self._quiet_until = 0, 0.0
        self.keys_played = False

    def has_cancelled(self) -> bool:
        try:
            anyio.from_thread.check_cancelled()
        except self._cancellation:
            return True
        return self._given_up.is_set()

    def tell_progress(self, done: int, total: int | None, unit: str) -> None:
        self.keys_played |= unit == KEYS_PLAYED
        # MCP wants figures that only rise, also where a search goes on to play its route.
        if done > self._told and time.monotonic() >= self._quiet_until:
            self._told, self._quiet_until = done, time.monotonic() + _PROGRESS_SECONDS
            anyio.from_thread.run(self._send, done, total, f"{done:,} {unit}")

    async def _send(self, done: int, total: int | None, message: str) -> None:
        """Does nothing unless the client asked. One that stops reading must not stall play."""
        with anyio.move_on_after(1, shield=True):
            await self._context.session.report_progress(done, total, message)


class Calls:
    def __init__(self, answer: Answerer) -> None:
        self._answer = answer
        self._unheard: list[str] = []
        """What cancelled calls played. Their replies reached nobody, so the next one says it."""

    async def __call__(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        # The thread is always waited for, so that a key is never left half sent.
        client, arguments = _Client(context), params.arguments or {}
        return await anyio.to_thread.run_sync(self._run, client, params.name, arguments)

    def _run(self, client: _Client, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        try:
            with called_by(client):
                reply = self._answer(name, arguments)
        except FAULTS as error:
            text = error_for_model(error, arguments)
            return types.CallToolResult(content=[_text(text)], is_error=True)
        if not client.has_cancelled():
            unheard, self._unheard = self._unheard, []
            reply.notices[:0] = unheard
        elif client.keys_played:
            recap = "; ".join(reply.report.text().splitlines())[-_LONGEST_RECAP:]
            self._unheard.append(f"A cancelled {name} had already played keys: {recap}")
        return _result(reply)


def _result(reply: Reply) -> types.CallToolResult:
    content: list[types.ContentBlock] = [_text(reply.for_model())]
    if picture := reply.report.png():
        data = base64.b64encode(picture).decode()
        content.append(types.ImageContent(data=data, mime_type="image/png"))
    return types.CallToolResult(content=content, is_error=reply.exit_code != 0)


def _text(text: str) -> types.TextContent:
    # A path from a non-UTF-8 locale holds surrogates, which JSON cannot carry.
    data = text.encode(errors="surrogateescape")
    return types.TextContent(text=data.decode(errors="replace"))
