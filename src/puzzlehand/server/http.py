"""Serving over streamable HTTP, so that the agent can be kept apart from the server's files."""

import hmac
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn
from mcp.server import Server
from mcp.server.streamable_http_manager import (  # where mcp 2.0 has them too
    DEFAULT_MAX_REQUEST_BODY_SIZE,
    RequestBodyLimitMiddleware,
)
from mcp.server.transport_security import TransportSecuritySettings
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from puzzlehand.core.errors import Error
from puzzlehand.runs.workspace import Workspace
from puzzlehand.server.app import build_server
from puzzlehand.server.endpoint import Endpoint
from puzzlehand.server.http_requests import Requests


def serve_http(
    workspace: Workspace[Any, Any], endpoint: Endpoint, announce: Callable[[str], None]
) -> None:
    """Serve until interrupted. `announce` is given the URL once it takes connections."""
    with _prepared(build_server(workspace), endpoint) as (server, listener, url):
        announce(url)
        server.run([listener])


@contextmanager
def serving(tools: Server[Any], endpoint: Endpoint) -> Iterator[str]:
    """Serve in the background for the length of the block, which is given the URL."""
    with _prepared(tools, endpoint) as (server, listener, url):
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def _prepared(
    tools: Server[Any], endpoint: Endpoint
) -> Iterator[tuple[uvicorn.Server, socket.socket, str]]:
    endpoint.check()
    config = uvicorn.Config(
        _app(tools, endpoint),
        log_config=None,
        access_log=False,
        ws="none",
        timeout_graceful_shutdown=2,
    )
    with _listen(endpoint) as listener:
        url = f"http://{endpoint.names()[0]}:{listener.getsockname()[1]}/mcp"
        yield uvicorn.Server(config), listener, url


def _listen(endpoint: Endpoint) -> socket.socket:
    family = socket.AF_INET6 if ":" in endpoint.host else socket.AF_INET
    try:
        listener = socket.create_server((endpoint.host, endpoint.port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        code = error.errno if isinstance(error, OSError) else None
        raise Error(
            f"Cannot listen on {endpoint.host} port {endpoint.port}: "
            f"{os.strerror(code) if code and code > 0 else error}. Choose another port or address."
        ) from None
    # Without this, a reply's body waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _app(tools: Server[Any], endpoint: Endpoint) -> ASGIApp:
    # Any port, as a tunnel may change it.
    hosts = [name + port for name in endpoint.names() for port in ("", ":*")]
    security = TransportSecuritySettings(
        allowed_hosts=hosts,
        allowed_origins=[f"{way}://{host}" for way in ("http", "https") for host in hosts],
    )
    requests = Requests(tools, security)
    limited = RequestBodyLimitMiddleware(requests, DEFAULT_MAX_REQUEST_BODY_SIZE)
    app = Starlette(routes=[Route("/mcp", limited)], lifespan=requests.lifespan)
    return _behind_token(app, endpoint.token) if endpoint.token else app


def _behind_token(app: ASGIApp, token: str) -> ASGIApp:
    refusal = PlainTextResponse(
        "Send the server's token as 'Authorization: Bearer TOKEN'.",
        status_code=401,
        headers={"WWW-Authenticate": "Bearer"},
    )

    def is_authorised(scope: Scope) -> bool:
        scheme, _, given = Headers(scope=scope).get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and hmac.compare_digest(given.encode(), token.encode())

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        allowed = scope["type"] == "lifespan" or is_authorised(scope)
        await (app if allowed else refusal)(scope, receive, send)

    return guarded
