"""Snowman through the real front ends: a server process, and the command line."""

import asyncio
import json
import os
import subprocess
import sys

from mcp import Client, StdioServerParameters, stdio_client

from tests.snowman.solutions import STARTER

PUZZLEHAND = ["-m", "puzzlehand"]


def command(*words):
    done = subprocess.run([sys.executable, *PUZZLEHAND, *words], capture_output=True, check=False)
    return done.returncode, done.stdout.decode()


def test_an_mcp_client_wins_a_room_and_the_score_verifies():
    server = StdioServerParameters(
        command=sys.executable, args=[*PUZZLEHAND, "mcp", "snowman"], env=dict(os.environ)
    )

    async def play():
        async with Client(stdio_client(server)) as client:
            listed = {tool.name for tool in (await client.list_tools()).tools}
            await client.call_tool("start_benchmark", {"run_id": "first"})
            await client.call_tool("send_keys", {"moves": "up," + STARTER["01"]})
            return listed, await client.call_tool("record_pass", {})

    listed, recorded = asyncio.run(play())
    assert listed >= {"read_state", "send_keys", "undo_moves", "restart_level", "navigate_next"}
    assert "solve" not in listed
    assert "score_steps=4 total_steps=4 par=3 efficiency=0.75" in recorded.content[0].text
    assert command("verify", "first")[0] == 0


def test_solve_and_replay_take_a_grid_file(tmp_path):
    room = tmp_path / "room.lvl"
    room.write_text("#q'1.4#\n#''1''#\n#'''''#\n#'''''#\n", encoding="utf-8")
    code, printed = command("solve", str(room), "--optimal", "pushes", "--json")
    solution = json.loads(printed)
    assert (code, solution["status"], solution["optimal"]) == (0, "solved", True)
    replayed = json.loads(command("replay", str(room), solution["route"], "--json")[1])
    assert (replayed["outcome"], replayed["steps"]) == ("win", len(solution["route"]))
