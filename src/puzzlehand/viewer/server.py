"""Serves the page to this machine alone. Nothing here can change a run."""

import os
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import msgspec

from puzzlehand.art.colours import LIGHT, THEMES
from puzzlehand.core.errors import Error, InputError
from puzzlehand.viewer.gif import gif
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.page import served_page, to_json
from puzzlehand.viewer.reels import Tiles, outline, reels
from puzzlehand.viewer.table import csv_table

_LOOPBACK = "127.0.0.1"
_OUR_NAMES = (_LOOPBACK, "localhost")
_JSON, _TEXT = "application/json", "text/plain; charset=utf-8"


class _Query(msgspec.Struct):
    run: str = ""
    number: int = 0
    """Of a reel, or of a visit."""
    theme: str = ""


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
        self._library = library
        self._page = served_page(opening if opening and library.run(opening).state else None)
        self._one_at_a_time = threading.Lock()

    def answer(self, path: str, query: _Query) -> tuple[str, bytes]:
        """The content type and the body."""
        if path == "/":
            return "text/html; charset=utf-8", self._page
        with self._one_at_a_time:
            match path:
                case "/standings":
                    return _JSON, to_json(self._library.standings()).encode()
                case "/outline":
                    return _JSON, to_json(outline(self._library.run(query.run))).encode()
                case "/reel":
                    return _JSON, self._reel(query)
                case "/replay.gif":
                    return "image/gif", self._gif(query)
                case "/scores.csv":
                    return "text/csv; charset=utf-8", csv_table(self._library)
        raise InputError(f"There is nothing at {path[:80]!r}. Open {self.url}")

    def _reel(self, query: _Query) -> bytes:
        tiles = Tiles()
        run = self._library.run(query.run)
        if query.number < 0 or not (reel := next(reels(run, tiles, query.number), None)):
            raise InputError(f"The run has no reel {query.number}.")
        calls = run.timeline.calls[reel.first_call : reel.end_call]
        return to_json(
            {**msgspec.structs.asdict(reel), "calls": calls, "tiles": tiles.art}
        ).encode()

    def _gif(self, query: _Query) -> bytes:
        run = self._library.run(query.run)
        if not 0 <= query.number < len(run.timeline.visits):
            raise InputError(f"The run has no visit {query.number}.")
        return gif([(run, run.timeline.visits[query.number])], THEMES.get(query.theme, LIGHT))


class _Handler(BaseHTTPRequestHandler):
    server: ViewServer
    timeout = 30

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page was closed while it waited
            super().handle()

    def do_GET(self) -> None:
        # Another site's name can be pointed at loopback, but its requests still carry that name.
        if self.headers.get("Host", "").lower().partition(":")[0] not in _OUR_NAMES:
            self._send(HTTPStatus.FORBIDDEN, _TEXT, f"Open {self.server.url}".encode())
            return
        try:
            url = urlsplit(self.path)
            query = msgspec.convert(dict(parse_qsl(url.query)), _Query, strict=False)
        except ValueError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, error)
            return
        try:
            answer = self.server.answer(url.path, query)
        except (Error, OSError) as error:
            self._refuse(HTTPStatus.NOT_FOUND, error)
        else:
            self._send(HTTPStatus.OK, *answer)

    def log_message(self, format: str, *args: Any) -> None:
        """The page asks every second, which would bury the address that was printed."""

    def _refuse(self, status: HTTPStatus, error: Exception) -> None:
        self._send(status, _TEXT, str(error).encode(errors="replace"))

    def _send(self, status: HTTPStatus, content_type: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        self.wfile.write(body)
