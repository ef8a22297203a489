"""What the SDK's stateless HTTP transport leaves undone: cancellation, and a way for progress."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
import msgspec
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message, Receive, Scope, Send

from puzzlehand.server.calls import GIVEN_UP

_ACCEPTED = 202


class _Parameters(msgspec.Struct):
    request_id: int | str | None = msgspec.field(default=None, name="requestId")
    meta: dict[str, Any] = msgspec.field(default_factory=dict, name="_meta")


class _Message(msgspec.Struct):
    id: int | str | None = None
    method: str = ""
    params: _Parameters = msgspec.field(default_factory=_Parameters)


class Requests:
    """An ASGI app. It answers in plain JSON, or with a stream where progress is asked for."""

    def __init__(self, server: Server[Any], security: TransportSecuritySettings) -> None:
        # Stateless: the journal holds the state, so a client survives a restart.
        self._plain, self._streaming = (
            StreamableHTTPSessionManager(
                server, json_response=plain, stateless=True, security_settings=security
            )
            for plain in (True, False)
        )
        self._waiting: dict[threading.Event, int | str | None] = {}

    @asynccontextmanager
    async def lifespan(self, app: object) -> AsyncIterator[None]:
        async with self._plain.run(), self._streaming.run():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            body = await Request(scope, receive).body()
        except ClientDisconnect:
            return
        message = _Message()
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):  # the SDK will say so
            message = msgspec.json.decode(body, type=_Message)
        unread: list[Message] = [{"type": "http.request", "body": body}]
        given_up, hung_up = threading.Event(), anyio.Event()

        async def watch() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            given_up.set()
            hung_up.set()

        async def receive_again() -> Message:
            if unread:
                return unread.pop()
            await hung_up.wait()
            return {"type": "http.disconnect"}

        async def send_on(reply: Message) -> None:
            # Only once the SDK has accepted it, so that a foreign origin can cancel nothing.
            if message.method == "notifications/cancelled" and reply.get("status") == _ACCEPTED:
                self._cancel(message.params.request_id)
            await send(reply)

        manager = self._streaming if "progressToken" in message.params.meta else self._plain
        self._waiting[given_up] = message.id
        try:
            async with anyio.create_task_group() as group:
                group.start_soon(watch)
                await manager.handle_request({**scope, GIVEN_UP: given_up}, receive_again, send_on)
                group.cancel_scope.cancel()
        finally:
            del self._waiting[given_up]

    def _cancel(self, request_id: int | str | None) -> None:
        for given_up, waiting_id in self._waiting.items():
            if waiting_id is not None and str(waiting_id) == str(request_id):
                given_up.set()
