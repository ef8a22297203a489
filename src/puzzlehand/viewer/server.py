"""Serves the page to this machine alone. Nothing here can change a run."""

import os
from contextlib import closing, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import msgspec

from puzzlehand.core.errors import Error
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.routes import Answer, Query, Routes

_LOOPBACK = "127.0.0.1"
_OUR_NAMES = (_LOOPBACK, "localhost")
_TEXT = "text/plain; charset=utf-8"


class ViewServer(ThreadingTCPServer):
    """Not an HTTPServer, which looks up this machine's name as it starts and can hang on that."""

    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # there it would let two servers share a port

    def __init__(self, library: Library, port: int, opening: str | None = None) -> None:
        """If `opening` names a run, and not a bench, the page goes straight to its replay."""
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise Error(
                f"Cannot listen on port {port}: {error.strerror}. Choose another with --port, "
                "or any free one with --port 0."
            ) from None
        self.url = f"http://{_LOOPBACK}:{self.server_address[1]}/"
        self.routes = Routes(library, opening)


class _Handler(BaseHTTPRequestHandler):
    server: ViewServer
    timeout = 30

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page was closed while it waited
            super().handle()

    def do_GET(self) -> None:
        # Another site's name can be pointed at loopback, but its requests still carry that name.
        if self.headers.get("Host", "").lower().partition(":")[0] not in _OUR_NAMES:
            self._send(HTTPStatus.FORBIDDEN, Answer(_TEXT, f"Open {self.server.url}".encode()))
            return
        try:
            url = urlsplit(self.path)
            query = msgspec.convert(dict(parse_qsl(url.query)), Query, strict=False)
        except (ValueError, msgspec.ValidationError) as error:
            self._refuse(HTTPStatus.BAD_REQUEST, error)
            return
        try:
            answer = self.server.routes.answer(url.path, query)
        except (Error, OSError) as error:
            self._refuse(HTTPStatus.NOT_FOUND, error)
        else:
            self._send(HTTPStatus.OK, answer)

    def log_message(self, format: str, *args: Any) -> None:
        """The page asks several times a second, which would bury the address that was printed."""

    def _refuse(self, status: HTTPStatus, error: Exception) -> None:
        self._send(status, Answer(_TEXT, str(error).encode(errors="replace")))

    def _send(self, status: HTTPStatus, answer: Answer) -> None:
        content_type, body = answer
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        if isinstance(body, bytes):
            self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        if isinstance(body, bytes):
            self.wfile.write(body)
        else:
            with closing(body):
                self.wfile.writelines(body)
