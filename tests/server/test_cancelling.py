"""A call stops when its client cancels it or hangs up, and reports progress when asked."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import anyio
import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from puzzlehand.backends.sim import SimBackend
from puzzlehand.core.caller import Caller, called_by, caller
from puzzlehand.server.app import build_server
from puzzlehand.server.endpoint import Endpoint
from puzzlehand.server.http import serving
from tests.playing import WALK, Agent, agent_on, write_pack
from tests.standins.waiting import wait_until

MOVES = {"moves": "wait*30"}
CALL = {
    "jsonrpc": "2.0",
    "id": 7,
    "method": "tools/call",
    "params": {"name": "try_moves", "arguments": MOVES},
}
ACCEPT = {"Accept": "application/json, text/event-stream"}
ENDLESS = "\n".join(
    [
        "BABA IS YOU ROCK IS PUSH FLAG IS WIN WALL IS STOP",
        "# " * 12,
        *([". . . . . . . . . . # .", ". rock . rock . rock . rock . . # ."] * 4),
        "baba . . . . . . . . . # flag",
    ]
)
"""It cannot be won, and has far too many positions to try."""


@pytest.fixture
def third_key(monkeypatch):
    """Set once the third key is under way. That key lasts until its call is cancelled."""
    reached, keys, act = threading.Event(), [], SimBackend.act

    def slow_act(self, action):
        keys.append(action)
        if len(keys) == 3:
            reached.set()
            wait_until(caller().has_cancelled)
        return act(self, action)

    monkeypatch.setattr(SimBackend, "act", slow_act)
    return reached


@contextmanager
def served(agent):
    with serving(build_server(agent.workspace), Endpoint(0)) as url:
        yield url


def test_a_cancelled_batch_stops_at_the_next_key_and_the_next_reply_says_so(tmp_path, third_key):
    agent = agent_on(tmp_path, "bare", a=WALK)

    async def cancel_and_look():
        async with Client(build_server(agent.workspace)) as client:
            async with anyio.create_task_group() as group:
                group.start_soon(client.call_tool, "try_moves", MOVES)
                assert await anyio.to_thread.run_sync(third_key.wait, 60)
                group.cancel_scope.cancel()
            looks = [await client.call_tool("read_state", {"raw_json": True}) for _ in range(2)]
        return [json.loads(look.content[0].text) for look in looks]

    first, second = anyio.run(cancel_and_look)
    assert (first["meta"]["turn"], "notices" in second) == (3, False)
    assert "confirmed_steps=3 remaining_steps=27" in first["notices"][0]


def test_over_http_a_cancellation_stops_the_batch_unless_it_is_foreign(tmp_path, third_key):
    agent, replies = agent_on(tmp_path, "bare", a=WALK), []
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 7}}
    with served(agent) as url, httpx2.Client(headers=ACCEPT, trust_env=False, timeout=60) as http:
        waiting = threading.Thread(target=lambda: replies.append(http.post(url, json=CALL)))
        waiting.start()
        assert third_key.wait(60)
        foreign = http.post(url, json=cancel, headers={"Origin": "https://elsewhere.invalid"})
        waiting.join(0.2)
        assert (foreign.status_code, replies) == (403, [])
        http.post(url, json=cancel)
        waiting.join()
    assert agent.turn() == 3


@pytest.mark.parametrize("meta", [{}, {"progressToken": 1}])
def test_over_http_hanging_up_stops_the_batch(tmp_path, third_key, meta):
    agent = agent_on(tmp_path, "bare", a=WALK)
    body = json.dumps(CALL | {"params": CALL["params"] | {"_meta": meta}})
    with served(agent) as url:
        where = urlsplit(url)
        with socket.create_connection((where.hostname, where.port)) as connection:
            connection.sendall(
                f"POST /mcp HTTP/1.1\r\nHost: {where.netloc}\r\nAccept: {ACCEPT['Accept']}\r\n"
                f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
                f"\r\n{body}".encode()
            )
            assert third_key.wait(60)
        assert agent.turn() == 3


def test_over_http_progress_is_sent_when_asked_for(tmp_path):
    heard = []

    async def hear(done, total, message):
        heard.append((done, total))

    async def play(url):
        async with (
            httpx2.AsyncClient(trust_env=False, timeout=60) as http,
            Client(streamable_http_client(url, http_client=http)) as client,
        ):
            return await client.call_tool("try_moves", MOVES, progress_callback=hear)

    with served(agent_on(tmp_path, a=WALK)) as url:
        assert not anyio.run(play, url).is_error
    assert heard[0] == (1, 30)


def test_on_stdio_a_search_reports_progress_and_stops_when_cancelled_or_left(tmp_path):
    pack = write_pack(tmp_path / "pack", a=ENDLESS)
    command = [sys.executable, "-m", "puzzlehand", "mcp", "baba", "--pack", pack]
    with subprocess.Popen(
        [*command, "--assist", "solver"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:

        def send(method, params, **number):
            message = {"jsonrpc": "2.0", "method": method, "params": params, **number}
            print(json.dumps(message), file=server.stdin, flush=True)

        def read_until(wanted):
            return next(filter(wanted, map(json.loads, server.stdout)))

        def search(number, name, **arguments):
            call = {"name": name, "arguments": arguments, "_meta": {"progressToken": number}}
            send("tools/call", call, id=number)
            told = read_until(lambda it: it.get("params", {}).get("progressToken") == number)
            assert told["params"]["progress"] > 0

        try:
            hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
            send("initialize", {**hello, "clientInfo": {"name": "test", "version": "1"}}, id=0)
            read_until(lambda it: it.get("id") == 0)
            search(1, "search_route", time_limit=3600, timeout=0, max_states=10**9)
            send("notifications/cancelled", {"requestId": 1})
            send("tools/call", {"name": "show_score", "arguments": {}}, id=2)
            assert not read_until(lambda it: it.get("id") in (1, 2))["result"]["isError"]
            search(3, "solve", seconds=3600, optimal="moves")
            server.stdin.close()
            assert server.wait(60) == 0
        finally:
            server.kill()


class Gone(Caller):
    def has_cancelled(self):
        return True


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("try_moves", {"moves": "right"}),
        ("check_moves", {"moves": "right", "expect_moved": "baba"}),
        ("undo_moves", {}),
        ("restart_level", {}),
        ("navigate_next", {"target": "b"}),
        ("search_route", {"execute": True}),
    ],
)
def test_a_call_that_was_cancelled_while_it_waited_its_turn_plays_nothing(
    tmp_path, tool, arguments
):
    agent = agent_on(tmp_path, a=WALK, b=WALK)
    agent.try_moves(moves="right")
    with called_by(Gone()):
        getattr(agent, tool)(**arguments)
    assert (Agent().turn(), agent.cell_of("baba")) == (1, (2, 3))
