"""Serves an agent's tools from the bench's own process, so that the agent needs no file of ours."""

import hmac
import secrets
import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import anyio
import anyio.to_thread
from mcp.server import Server
from mcp.server.context import CallNext, HandlerResult
from mcp.server.stdio import stdio_server

from puzzlehand.bench.agents.handout import Handout
from puzzlehand.bench.playthrough import Playthrough
from puzzlehand.bench.redaction import Redactor
from puzzlehand.runs.plan import LOOPBACK
from puzzlehand.server.app import build_server
from puzzlehand.server.calls import Context
from puzzlehand.server.endpoint import Endpoint
from puzzlehand.tools.reply import Reply


@contextmanager
def served(play: Playthrough, folder: Path, redactor: Redactor) -> Iterator[Handout]:
    def call(name: str, arguments: Mapping[str, Any]) -> Reply:
        return play.call(name, redactor.value(arguments))  # they are journalled

    async def witness(ctx: Context, call_next: CallNext) -> HandlerResult:
        if not play.connected:
            await anyio.to_thread.run_sync(play.note_contact)
        return await call_next(ctx)

    server = build_server(play.trial.workspace, call)
    server.middleware.append(witness)
    token, url, port = secrets.token_hex(24), "", 0
    redactor.learn({"token": token})
    with ExitStack() as cleanup:
        if address := play.assignment.agent.http:
            from puzzlehand.server.http import serving

            endpoint = Endpoint(address.port, address.host, address.aliases, token)
            url = cleanup.enter_context(serving(server, endpoint))
        else:
            port = cleanup.enter_context(_serving_relays(server, token))
        handout = Handout(play.prompt(), folder, token, url, port, play.max_cost)
        handout.write()
        yield handout


@contextmanager
def _serving_relays(server: Server[Any], token: str) -> Iterator[int]:
    """Each connection sends the token on a line, and is then a stdio session."""
    sessions: list[tuple[socket.socket, threading.Thread]] = []
    closing = threading.Event()

    def accept() -> None:
        while (connection := listener.accept()[0]) and not closing.is_set():
            thread = threading.Thread(
                target=_converse, args=(server, connection, token), daemon=True
            )
            sessions.append((connection, thread))
            thread.start()
        connection.close()

    with socket.create_server((LOOPBACK, 0)) as listener:
        acceptor = threading.Thread(target=accept, daemon=True)
        acceptor.start()
        try:
            yield listener.getsockname()[1]
        finally:
            closing.set()
            socket.create_connection(listener.getsockname()).close()  # wakes the acceptor
            acceptor.join()
            for connection, thread in sessions:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
                thread.join()


def _converse(server: Server[Any], connection: socket.socket, token: str) -> None:
    async def serve() -> None:
        async with stdio_server(anyio.wrap_file(requests), anyio.wrap_file(replies)) as streams:
            await server.run(streams[0], streams[1], server.create_initialization_options())

    try:
        with (
            connection,
            connection.makefile("r", encoding="utf-8", errors="replace") as requests,
            connection.makefile("w", encoding="utf-8", newline="\n") as replies,
        ):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if hmac.compare_digest(requests.readline(100).strip().encode(), token.encode()):
                anyio.run(serve)
    except* (OSError, anyio.BrokenResourceError):
        pass  # the agent has gone
