"""Every server here is on loopback, and no test opens a socket to anywhere else."""

import socket
import subprocess
import sys

import anyio
import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from puzzlehand.cli.main import run
from puzzlehand.server.app import build_server
from puzzlehand.server.endpoint import Endpoint
from puzzlehand.server.http import serving
from tests.playing import WALK, Agent, write_pack

TOKEN = "a-token-of-some-length"
MOVE = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "tools/call",
    "params": {"name": "try_moves", "arguments": {"moves": "right"}},
}


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "pack", a=(WALK, 3))


def statuses(url, *header_sets):
    accept = {"Accept": "application/json, text/event-stream"}
    with httpx2.Client(headers=accept, trust_env=False, timeout=60) as client:
        return [client.post(url, json=MOVE, headers=each).status_code for each in header_sets]


def test_the_command_serves_a_client_on_loopback(pack):
    async def play(url):
        async with (
            httpx2.AsyncClient(trust_env=False, timeout=60) as http,
            Client(streamable_http_client(url, http_client=http)) as client,
        ):
            await client.call_tool("try_moves", {"moves": "right*3"})
            return (await client.call_tool("record_pass", {})).content[0].text

    command = ["-m", "puzzlehand", "mcp", "baba", "--http", "0", "--locked", "--pack", pack]
    with subprocess.Popen([sys.executable, *command], stderr=subprocess.PIPE, text=True) as server:
        try:
            url = server.stderr.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            answer = anyio.run(play, url)
        finally:
            server.terminate()
    assert "score_steps=3" in answer and "unproctored" not in answer


def test_a_foreign_origin_or_host_moves_nothing(pack):
    agent = Agent(pack=pack)
    with serving(build_server(agent.workspace), Endpoint(0)) as url:
        foreign = [
            {"Origin": "https://elsewhere.invalid"},
            {"Origin": "http://localhost.elsewhere.invalid"},
            {"Origin": "null"},
            {"Host": "elsewhere.invalid"},
        ]
        assert statuses(url, *foreign) == [403, 403, 403, 421]
        assert agent.turn() == 0
        assert statuses(url, {"Origin": "http://localhost:3000", "Host": "localhost:9"}) == [200]


def test_a_named_host_is_answered(pack):
    with serving(
        build_server(Agent(pack=pack).workspace), Endpoint(0, aliases=("lab.invalid",))
    ) as url:
        assert url.startswith("http://lab.invalid:")
        assert statuses(url.replace("lab.invalid", "127.0.0.1"), {"Host": "lab.invalid"}) == [200]


def test_only_the_token_opens_a_server_that_has_one(pack):
    agent = Agent(pack=pack)
    with serving(build_server(agent.workspace), Endpoint(0, token=TOKEN)) as url:
        wrong = [TOKEN, "Bearer", f"Bearer {TOKEN}x", "Bearer é".encode()]
        assert statuses(url, {}, *({"Authorization": each} for each in wrong)) == [401] * 5
        assert statuses(url, {"Authorization": f"Bearer {TOKEN}"}) == [200]
    assert agent.turn() == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *((["--host", host], "needs a token") for host in ("0.0.0.0", "::", "", "lab.invalid")),
        (["--host", "127.0.0.1.invalid"], "needs a token"),
        (["--host", "0.0.0.0", "--token", ""], "16 or more"),
        (["--token", "short"], "16 or more"),
    ],
)
def test_another_address_needs_a_token(options, message, monkeypatch, capsys):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it tried to bind"))
    assert run(["mcp", "baba", "--http", "0", *options]) == 2
    assert message in capsys.readouterr().err


def test_a_port_in_use_is_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run(["mcp", "baba", "--http", str(taken.getsockname()[1])]) == 1
    assert capsys.readouterr().err.startswith("error: Cannot listen on 127.0.0.1 port")
