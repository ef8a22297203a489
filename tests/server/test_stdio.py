import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager

import anyio
import psutil
import pytest
from mcp import Client, StdioServerParameters, stdio_client

from puzzlehand.cli.main import run
from puzzlehand.core.actions import compact
from puzzlehand.core.moves import parse_route
from puzzlehand.registry import find_game
from puzzlehand.runs.workspace import Workspace
from puzzlehand.server.app import build_server
from tests.needs import shared_data
from tests.playing import WALK, write_pack

SERVER = ["-m", "puzzlehand", "mcp", "baba"]

ORIGINAL_TOOLS = """config_status set_current_run_id app_status read_state parse_rules inspect_state
suggest_next_action try_moves check_moves action_status cancel_action undo_moves restart_level
return_to_map map_route navigate_next play_known_route spatial_diagnostics rule_goal_scan
suggest_hypotheses rank_breakout_targets start_benchmark record_pass"""


@asynccontextmanager
async def server_process():
    """Yields a function that calls a tool, and one that kills the server."""
    others = set(psutil.Process().children())
    launch = StdioServerParameters(command=sys.executable, args=SERVER, env=dict(os.environ))
    async with Client(stdio_client(launch)) as client:
        (process,) = set(psutil.Process().children()) - others

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content[0].text
            return result.content[0].text

        yield call, process.kill


def best_route(level):
    lines = shared_data("baba-replays/solutions.jsonl").read_text(encoding="utf-8").splitlines()
    routes = [row["route"] for row in map(json.loads, lines) if row["level"] == level]
    return parse_route(min(routes, key=len))


def test_official_levels_are_won_across_a_kill_and_the_score_verifies(home, monkeypatch):
    monkeypatch.setenv("PUZZLEHAND_PACK", str(shared_data("baba-install/Data/Worlds/baba")))
    second = best_route("baba/1level")

    async def play():
        async with server_process() as (call, kill):
            assert "level=0level" in await call("start_benchmark", run_id="001_test")
            await call("try_moves", moves=compact(best_route("baba/0level")))
            assert "score_steps=8 total_steps=8 par=8 efficiency=1.0" in await call("record_pass")
            await call("navigate_next", target="1level")
            for move in second[:10]:
                await call("try_moves", moves=move)
            before = await call("read_state", ignore_loop_guard=True)
            kill()
        async with server_process() as (call, _):
            assert await call("read_state") == before
            for move in second[10:]:
                await call("try_moves", moves=move)
            assert "score_steps=19 total_steps=19" in await call("record_pass")

    anyio.run(play)
    assert run(["verify", "001_test"]) == 0
    journal = home / "runs" / "001_test" / "journal.jsonl"
    journal.write_bytes(journal.read_bytes().replace(b'"move":"right"', b'"move":"left"', 1))
    assert run(["verify", "001_test"]) == 1


def test_stdout_is_json_rpc_alone_under_a_non_utf8_locale(tmp_path):
    pack = write_pack(tmp_path / "关卡", a="name: 雪人\n" + WALK)
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    hello = {"protocolVersion": "2024-11-05", "capabilities": {}}
    requests = [
        ("initialize", {**hello, "clientInfo": {"name": "test", "version": "1"}}),
        ("tools/call", {"name": "start_benchmark", "arguments": {}}),
        ("tools/call", {"name": "try_moves", "arguments": {"moves": "up,香蕉"}}),
        (
            "tools/call",
            {"name": "check_moves", "arguments": {"moves": "RRR", "expect_completion": True}},
        ),
        ("tools/call", {"name": "record_pass", "arguments": {"note": "好"}}),
    ]
    replies = []
    with subprocess.Popen(
        [sys.executable, *SERVER, "--pack", pack],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **ascii_only},
    ) as server:
        for number, (method, params) in enumerate(requests):
            request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            server.stdin.write(json.dumps(request, ensure_ascii=False).encode() + b"\n")
            server.stdin.flush()
            replies.append(json.loads(server.stdout.readline())["result"])
        assert server.communicate(timeout=30)[0] == b""
    texts = [reply["content"][0]["text"] for reply in replies[1:]]
    assert "Goal:" in replies[0]["instructions"]
    assert "name=雪人" in texts[0]
    assert (replies[2]["isError"], "香蕉" in texts[1]) == (True, True)
    assert "score_steps=3" in texts[3]


def in_memory(use, game="baba", locked=False, **flags):
    async def session():
        async with Client(build_server(Workspace(find_game(game), flags, locked=locked))) as client:
            return await use(client)

    return anyio.run(session)


def listing(**settings):
    return in_memory(lambda client: client.list_tools(), **settings).tools


def test_a_misspelt_argument_is_refused_and_a_rare_one_is_accepted():
    def move(**arguments):
        return in_memory(lambda client: client.call_tool("try_moves", {"moves": "up", **arguments}))

    assert move(hold_sm=50).is_error
    assert "turn=1 " in move(hold_ms=50).content[0].text
    assert "hold_ms" not in str(listing())


@pytest.mark.parametrize("game", ["baba", "snowman"])
@pytest.mark.parametrize(("assist", "budget"), [("bare", 5_000), ("guided", 12_000)])
def test_the_tool_list_fits_its_budget(game, assist, budget):
    tools = listing(game=game, assist=assist)
    wire = [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]
    assert len(json.dumps(wire)) <= budget


def test_only_the_tools_of_the_assist_level_are_listed():
    bare, guided, solver = (
        {tool.name for tool in listing(assist=assist)} for assist in ("bare", "guided", "solver")
    )
    assert {"check_moves", "action_status"} <= guided - bare
    assert solver - guided == {"solve", "play_known_route"}
    assert "set_current_run_id" not in {tool.name for tool in listing(locked=True)}


def test_a_huge_reply_is_cut_and_says_so():
    arguments = {"moves": "up*9," + "up,wait," * 1000, "limit": 0}
    text = in_memory(lambda client: client.call_tool("try_moves", arguments)).content[0].text
    assert len(text) < 31_000
    assert "characters cut here" in text
    assert "completion_status=01=2" in text


def test_every_tool_of_the_original_is_served():
    assert set(ORIGINAL_TOOLS.split()) <= {tool.name for tool in listing(assist="solver")}


def test_an_error_is_json_too_when_json_is_asked_for():
    async def ask():
        async with Client(build_server(Workspace(find_game("baba")))) as client:
            return await client.call_tool("try_moves", {"moves": "banana", "raw_json": True})

    result = anyio.run(ask)
    assert result.is_error
    assert "banana" in json.loads(result.content[0].text)["error"]
