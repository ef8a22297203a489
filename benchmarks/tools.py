"""How long tool calls take, and how a very long run behaves."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import anyio
import psutil
from mcp import Client, StdioServerParameters

from puzzlehand.baba.packs.folders import open_pack

WORLD = Path(__file__).resolve().parents[2] / "shared/data/baba-install/Data/Worlds/baba"
COMMAND = [sys.executable, "-m", "puzzlehand"]


def report(what: str, figure: float, unit: str, target: float) -> None:
    print(f"{what}: {figure:,.1f} {unit} (target: at most {target:,})")


def median_ms(run: Callable[[], object], times: int) -> float:
    samples = []
    for _ in range(times):
        started = time.perf_counter()
        run()
        samples.append(time.perf_counter() - started)
    return statistics.median(samples) * 1000


def command_line_ms(*arguments: str) -> float:
    command = [*COMMAND, "baba", *arguments]
    return median_ms(lambda: subprocess.run(command, check=True, capture_output=True), 15)


def server() -> Client:
    arguments = [*COMMAND[1:], "mcp", "baba"]
    return Client(StdioServerParameters(command=COMMAND[0], args=arguments, env=dict(os.environ)))


async def mcp_ms(client: Client, tool: str, **arguments: object) -> float:
    samples = []
    for _ in range(100):
        started = time.perf_counter()
        result = await client.call_tool(tool, arguments)
        samples.append(time.perf_counter() - started)
        if result.is_error:
            raise SystemExit(result.content)
    return statistics.median(samples) * 1000


async def latency() -> None:
    os.environ["PUZZLEHAND_RUN_ID"] = "001_latency"
    async with server() as client:
        for level in ("0level", "90level"):
            await client.call_tool("navigate_next", {"target": level})
            read = await mcp_ms(client, "read_state", ignore_loop_guard=True)
            report(f"MCP read_state, {level}", read, "ms", 10)
            moves = await mcp_ms(client, "try_moves", moves="LRLRLRLR")
            report(f"MCP eight moves, {level}", moves, "ms", 20)
    report("CLI read-state", command_line_ms("read-state", "--ignore-loop-guard"), "ms", 200)
    report("CLI eight moves", command_line_ms("try-moves", "LRLRLRLR"), "ms", 200)


async def long_run(total: int = 100_000) -> None:
    os.environ |= {"PUZZLEHAND_RUN_ID": "003_long", "PUZZLEHAND_ASSIST": "bare"}
    chance, levels = random.Random(0), open_pack(str(WORLD)).level_ids()
    async with server() as client:
        (process,) = psutil.Process().children()
        played, resident = 0, {}
        while played < total:
            await client.call_tool("navigate_next", {"target": chance.choice(levels)})
            for _ in range(5):
                moves = "".join(chance.choices("UDLR", k=50))
                result = await client.call_tool("try_moves", {"moves": moves, "raw_json": True})
                played += json.loads(result.content[0].text).get("confirmed_steps", 0)
            resident[played * 5 // total] = process.memory_info().rss / 2**20
    print("server memory by fifths of the run:", *(f"{mb:.0f} MB" for mb in resident.values()))
    subprocess.run([*COMMAND, "baba", "navigate-next", "0level"], check=True, capture_output=True)
    report(f"CLI move after {played:,} moves", command_line_ms("try-moves", "left"), "ms", 300)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"PUZZLEHAND_HOME": home, "PUZZLEHAND_PACK": str(WORLD)}
        anyio.run(latency)
        if "--long" in sys.argv:
            anyio.run(long_run)


if __name__ == "__main__":
    main()
