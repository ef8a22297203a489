"""Eight confirmed moves through the bridge mod, against the 60 Hz stand-in game on `1level`."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from puzzlehand.baba.plugin import BABA
from puzzlehand.runs.workspace import Workspace
from puzzlehand.tools.dispatch import call_tool
from tests.standins.baba.computer import Computer

CALLS = 30
MOVES = ",".join(["left", "right"] * 4)
TARGET_MS = 250


def milliseconds(workspace, tool, **arguments):
    start = time.perf_counter()
    reply = call_tool(workspace, tool, arguments)
    text = reply.render()
    assert reply.exit_code == 0, text
    return (time.perf_counter() - start) * 1000


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        os.environ["XDG_CACHE_HOME"] = folder
        computer = Computer(Path(folder), home, "official")
        computer.install("bridge")
        computer.launch(level="1level")
        try:
            workspace = Workspace(BABA, {"home": home})
            reads = [
                milliseconds(workspace, "read_state", ignore_loop_guard=True) for _ in range(CALLS)
            ]
            cpu_before = time.process_time()
            moves = [milliseconds(workspace, "try_moves", moves=MOVES) for _ in range(CALLS)]
            cpu_ms = (time.process_time() - cpu_before) * 1000 / CALLS
        finally:
            computer.quit()
    assert len(computer.keys_played("1level")) == 8 * CALLS
    print(f"read_state: median {statistics.median(reads):.0f} ms")
    print(
        f"eight confirmed moves: median {statistics.median(moves):.0f} ms, "
        f"slowest {max(moves):.0f} ms, {cpu_ms:.0f} ms of CPU (target: at most {TARGET_MS} ms)"
    )


if __name__ == "__main__":
    main()
