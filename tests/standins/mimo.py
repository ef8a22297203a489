"""A MiMo speech service on loopback. The "audio" that it makes of a text is that text."""

import base64
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-0123456789abcdef"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, body))
        text = body["messages"][-1]["content"]
        if text in self.server.held:
            self.server.held[text].wait(60)
        if self.server.replies:
            self.answer(*self.server.replies.pop(0))
        elif self.headers["api-key"] != KEY:
            self.answer(401, {"error": {"message": f"Unknown key {self.headers['api-key']}"}})
        elif not self.path.endswith("/chat/completions"):
            self.answer(404, {})
        else:
            self.answer(200, with_audio(base64.b64encode(text.encode()).decode()))

    def answer(self, status, body, headers=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def with_audio(data):
    return {"choices": [{"message": {"role": "assistant", "audio": {"data": data}}}]}


@contextmanager
def mimo_service():
    """`replies` are given first, one a request. A text in `held` waits for its event."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.replies, server.held = [], [], {}
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        try:
            yield server
        finally:
            for event in server.held.values():
                event.set()
            server.shutdown()
