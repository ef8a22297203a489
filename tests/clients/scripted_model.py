"""A model provider on loopback that plays a script, in the dialects of four clients.

Each reply is chosen by counting the tool results in the request, so a new client starts the script
again. Every reply reasons, and costs the same tokens.
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

FRESH, CACHED, SAID, THOUGHT = 1000, 200, 40, 10
REASONING = "The flag is to the right."
LAST_WORDS = "That is all."
HANG = "hang"
TOO_LONG = "too long"


class Foreign(NamedTuple):
    """A call of one of the client's own tools, and not one of puzzlehand's."""

    name: str
    arguments: object


class ScriptedModel(ThreadingHTTPServer):
    """`fault(turn)` gives an HTTP status, HANG, TOO_LONG or None, for each request in turn."""

    daemon_threads = True

    def __init__(self, script, fault=lambda turn: None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.fault = script, fault
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.headers, self.answered = [], [], 0
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        model = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        dialect = next((each for each in DIALECTS if path.endswith(each.path)), None)
        if dialect is None:
            return self._send(404, "application/json", "{}")
        model.requests.append(body)
        model.headers.append(str(self.headers))
        turn = sum(dialect.is_result(part) for part in _parts(body))
        fault = model.fault(turn)
        if fault == HANG:
            return model.closing.wait()
        if fault == TOO_LONG:
            return self._send(*dialect.too_long)
        if fault:
            key = self.headers["x-api-key"] or self.headers["x-goog-api-key"]
            words = f"Scripted fault {fault} for key {key or self.headers['Authorization']}"
            return self._send(*_error(fault, words))
        model.answered += 1
        call = model.script[turn] if turn < len(model.script) else None
        return self._send(200, "text/event-stream", _stream(dialect.reply(body, turn, call)))

    def _send(self, status, kind, text):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())


def _parts(value):
    """Every JSON object within a value."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _parts(item)


def _error(status, message, **details):
    error = {"type": "error", "error": {"code": status, "message": message} | details}
    return status, "application/json", json.dumps(error)


def _stream(events):
    return "".join(
        (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"
        for event in events
    )


def _named(prefix, call):
    return call if isinstance(call, Foreign) else (prefix + call[0], call[1])


class _Anthropic:
    path = "/v1/messages"
    too_long = _error(
        400, "prompt is too long: 2000000 tokens > 1000000 maximum", type="invalid_request_error"
    )

    def is_result(self, part):
        return part.get("type") == "tool_result"

    def reply(self, body, turn, call):
        usage = {"input_tokens": FRESH, "cache_read_input_tokens": CACHED, "output_tokens": 1}
        message = {"id": f"msg_{turn}", "type": "message", "role": "assistant", "content": []}
        yield {
            "type": "message_start",
            "message": message | {"model": body["model"], "usage": usage},
        }
        thinking = {"type": "thinking_delta", "thinking": REASONING}
        signature = {"type": "signature_delta", "signature": "c2ln"}
        yield from self._block(0, {"type": "thinking", "thinking": ""}, thinking, signature)
        if call:
            name, arguments = _named("mcp__puzzlehand__", call)
            block = {"type": "tool_use", "id": f"toolu_{turn}", "name": name, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
        else:
            block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": LAST_WORDS}
        yield from self._block(1, block, delta)
        yield {
            "type": "message_delta",
            "delta": {"stop_reason": "tool_use" if call else "end_turn"},
            "usage": {"output_tokens": SAID + THOUGHT},
        }
        yield {"type": "message_stop"}

    def _block(self, index, block, *deltas):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}


class _Responses:
    path = "/v1/responses"
    _failure = {"code": "context_length_exceeded", "message": "Your input is too long."}
    too_long = (
        200,
        "text/event-stream",
        _stream([{"type": "response.failed", "response": {"id": "r", "error": _failure}}]),
    )

    def is_result(self, part):
        return part.get("type") in ("custom_tool_call_output", "function_call_output")

    def reply(self, body, turn, call):
        summary = [{"type": "summary_text", "text": REASONING}]
        items = [{"type": "reasoning", "id": f"rs_{turn}", "summary": summary}]
        if call:
            name, arguments = _named("mcp__puzzlehand__", call)
            code = f"text(await tools.{name}({json.dumps(arguments)}))"
            items.append(
                {"type": "custom_tool_call", "call_id": f"c{turn}", "name": "exec", "input": code}
            )
        else:
            content = [{"type": "output_text", "text": LAST_WORDS}]
            items.append({"type": "message", "role": "assistant", "id": "m", "content": content})
        usage = {
            "input_tokens": FRESH + CACHED,
            "input_tokens_details": {"cached_tokens": CACHED},
            "output_tokens": SAID + THOUGHT,
            "output_tokens_details": {"reasoning_tokens": THOUGHT},
            "total_tokens": FRESH + CACHED + SAID + THOUGHT,
        }
        yield {"type": "response.created", "response": {"id": f"r{turn}"}}
        yield from ({"type": "response.output_item.done", "item": item} for item in items)
        yield {"type": "response.completed", "response": {"id": f"r{turn}", "usage": usage}}


class _Chat:
    path = "/v1/chat/completions"
    too_long = _error(
        400, "This model's maximum context length is 9 tokens.", code="context_length_exceeded"
    )

    def is_result(self, part):
        return part.get("role") == "tool"

    def reply(self, body, turn, call):
        said = {"content": LAST_WORDS}
        if call:
            name, arguments = _named("puzzlehand_", call)
            function = {"name": name, "arguments": json.dumps(arguments)}
            said = {"tool_calls": [{"index": 0, "id": f"call_{turn}", "function": function}]}
        usage = {
            "prompt_tokens": FRESH + CACHED,
            "prompt_tokens_details": {"cached_tokens": CACHED},
            "completion_tokens": SAID + THOUGHT,
            "completion_tokens_details": {"reasoning_tokens": THOUGHT},
        }
        for delta in ({"role": "assistant", "reasoning_content": REASONING}, said):
            yield {"choices": [{"index": 0, "delta": delta}]}
        ending = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}
        yield {"choices": [ending], "usage": usage}


class _Gemini:
    path = ":streamGenerateContent"
    too_long = _error(
        400,
        "The input token count (2000000) exceeds the maximum number of tokens allowed (1048576).",
        status_name="INVALID_ARGUMENT",
    )

    def is_result(self, part):
        return "functionResponse" in part

    def reply(self, body, turn, call):
        said = {"text": LAST_WORDS}
        if call:
            name, arguments = _named("mcp_puzzlehand_", call)
            said = {"functionCall": {"name": name, "args": arguments}}
        usage = {
            "promptTokenCount": FRESH + CACHED,
            "cachedContentTokenCount": CACHED,
            "candidatesTokenCount": SAID,
            "thoughtsTokenCount": THOUGHT,
            "totalTokenCount": FRESH + CACHED + SAID + THOUGHT,
        }
        thought = {"role": "model", "parts": [{"text": REASONING, "thought": True}]}
        yield {"candidates": [{"content": thought}]}
        content = {"role": "model", "parts": [said]}
        yield {"candidates": [{"content": content, "finishReason": "STOP"}], "usageMetadata": usage}


DIALECTS = (_Anthropic(), _Responses(), _Chat(), _Gemini())
