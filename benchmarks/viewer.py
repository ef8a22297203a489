"""What a frame costs, and how the viewer bears a long run, a campaign and a large home.

`python -m benchmarks.viewer [PART...] [--benches 500] [--home DIR]`. The campaign is timed by the
clock in Chromium, and needs ../shared; the rest is CPU time. A home that is named is kept, and used
again: filling one with 500 benches takes minutes.
"""

import argparse
import contextlib
import io
import itertools
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import psutil
from msgspec.structs import replace

from puzzlehand.art.picture import picture
from puzzlehand.baba.plugin import BABA
from puzzlehand.cli.main import run
from puzzlehand.runs.journal import BENCH_FILE, Cursor, Journal
from puzzlehand.runs.plan import read_plan
from puzzlehand.runs.workspace import Workspace
from puzzlehand.tools.dispatch import call_tool
from puzzlehand.viewer.chunks import CHUNK_LENGTH
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.routes import Query, Routes
from puzzlehand.viewer.saving import saved_page

FRAMES = 2_000
MOVES = 25_000
MOVES_A_CALL = 10
T = TypeVar("T")


def timed(label: str, work: Callable[[], T], per: int = 1) -> T:
    start = time.process_time()
    result = work()
    print(f"{label}: {(time.process_time() - start) * 1000 / per:,.2f} ms", flush=True)
    return result


def draw_frames() -> None:
    game = BABA.open_pack("starter").load("01").new_game()
    for number in range(FRAMES):
        game.step("left" if number % 2 else "right")
        picture(BABA.pictures.scene(game.board()), 16)


def full_size_level() -> str:
    """33 by 18 with 300 pieces, as the game's larger levels are. It cannot be won or lost."""
    rows = [["tile" if (x + y) % 2 else "." for x in range(33)] for y in range(18)]
    for y, rule in enumerate(["BABA IS YOU", "ROCK IS PUSH", "WALL IS STOP", "FLAG IS WIN"]):
        rows[y][:4] = [*rule.split(), "wall"]
    rows[4][:4], rows[9][16:19] = ["wall"] * 4, ["baba", ".", "rock"]
    return "puzzlehand baba 1\n" + "\n".join(" ".join(row) for row in rows)


def long_run(home: Path) -> None:
    (home / "pack").mkdir()
    (home / "pack" / "large.txt").write_text(full_size_level(), encoding="utf-8")
    flags = {"home": str(home), "pack": str(home / "pack"), "run_id": "long", "assist": "bare"}
    workspace, dice = Workspace(BABA, flags), random.Random(0)

    def play() -> None:
        moves = "".join(dice.choices("UDLR", k=MOVES_A_CALL))
        assert call_tool(workspace, "try_moves", {"moves": moves}).exit_code == 0

    for _ in range(MOVES // MOVES_A_CALL):
        play()
    routes = Routes(Library(home), None)

    def show(frame: int) -> None:
        routes.answer("/outline", Query("long"))
        routes.answer("/chunk", Query("long", frame // CHUNK_LENGTH))

    timed(f"opening a run of {MOVES:,} moves at a full chunk near its end", lambda: show(MOVES - 1))
    play()
    timed("showing its next call", lambda: show(MOVES + MOVES_A_CALL))
    timed("a seek to its middle", lambda: show(MOVES // 2))
    parts = [Query("long", first, MOVES) for first in range(0, MOVES, 2000)]
    timed("all the marks of its slider", lambda: [routes.answer("/landmarks", it) for it in parts])
    page = timed("saving it as a page", lambda: saved_page(Library(home)))
    print(f"the saved page: {len(page) / 1e6:.1f} MB")


def with_false_starts(steps: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """The players' route is 18,000 moves. Part of each level is played first, and restarted."""
    for before, step in itertools.pairwise([{}, *steps]):
        if before.get("do") == "enter" and step.get("outcome") == "win" and len(step["route"]) > 2:
            yield {"do": "play", "route": step["route"][: len(step["route"]) * 47 // 100]}
            yield {"do": "restart"}
        yield step


def campaign(home: Path) -> None:
    """From opening the address to a board on show, each time with a new server."""
    from playwright.sync_api import sync_playwright

    from tests.baba.campaign.recorded_run import play_as_a_run, whole_world
    from tests.viewer.browser.conftest import launch

    os.environ |= {"PUZZLEHAND_HOME": str(home), "PUZZLEHAND_RUN_ID": "whole"}
    folder, steps = whole_world(home)
    score = play_as_a_run(folder, list(with_false_starts(steps))).show_score().report.campaign
    print(score.text())
    assert score.steps >= MOVES
    command = [sys.executable, "-m", "puzzlehand", "view", "--port", "0"]
    with sync_playwright() as playwright:
        page = launch(playwright, shutil.which("chromium")).new_page()
        for view, address in (("maps", "campaign=whole"), ("replay", "run=whole&follow=1")):
            times = []
            for _ in range(3):
                with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
                    try:
                        url = re.search(r"http://\S+", server.stdout.readline())[0]
                        start, used = time.perf_counter(), cpu_seconds(server)
                        page.goto(f"{url}#{address}")
                        page.wait_for_selector("canvas[aria-label]")
                        times.append((time.perf_counter() - start, cpu_seconds(server) - used))
                    finally:
                        server.kill()
            seconds, cpu = sorted(times)[1]
            print(f"opening its {view}: {seconds:.2f} s (target 2 s); the server's CPU {cpu:.2f} s")


def cpu_seconds(process: subprocess.Popen[str]) -> float:
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def look(home: str, *only: str) -> None:
    """The requests with which the front page opens. For a process of its own."""
    routes = Routes(Library(Path(home), only), None)
    standings = msgspec.json.decode(routes.answer("/standings", Query()).body)
    (group,) = standings["groups"]
    assert not standings["faults"]
    for row in group["rows"][:10]:
        routes.answer("/entry", Query(row["id"]))
    # getrusage would count what the parent process held.
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text(encoding="utf-8"))[1]
    print(f"{time.process_time():.2f} s, {int(peak) / 1024:.0f} MB")
    timed("    asking again", lambda: routes.answer("/standings", Query()))


def large_home(home: Path, benches: int) -> None:
    fill_home(home, benches)
    for label, only in [("one named bench", ["b0"]), ("all", []), ("all, a second look", [])]:
        print(f"{benches} benches of 60 levels, {label}: ", end="", flush=True)
        program = "import sys; from benchmarks.viewer import look; look(*sys.argv[1:])"
        subprocess.run([sys.executable, "-c", program, str(home), *only], check=True)


def fill_home(home: Path, benches: int) -> None:
    """One bench is played. The others are its moves under other names, with sound journals."""
    runs = home / "runs"
    if not (runs / "b0").exists():
        os.environ["PUZZLEHAND_HOME"] = str(home)
        with contextlib.redirect_stdout(io.StringIO()):
            flags = ["--pack", "standard", "--agent", "random", "--max-steps", "20"]
            assert run(["bench", *flags, "--name", "b0"]) == 0
    played = read_plan(runs / "b0")
    trials = [[event for event, _ in Journal(runs / it).read()] for it in played.trial_ids(1)]
    for name in (f"b{number}" for number in range(benches) if not (runs / f"b{number}").exists()):
        header = replace(played.header, run_id=name, trial=replace(played.limits, bench=name))
        plan = replace(played, header=header)
        for index, (_, *events) in enumerate(trials):
            (folder := runs / plan.trial_id(index, 1)).mkdir()
            Journal(folder).append([plan.trial_header(index, 1), *events], Cursor(), sync=False)
        (runs / name).mkdir()
        (runs / name / BENCH_FILE).write_bytes(msgspec.json.encode(plan))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="frame, run, campaign or home; by default all")
    parser.add_argument("--benches", type=int, default=500)
    parser.add_argument("--home", type=Path)
    given = parser.parse_args()
    parts = {
        "frame": lambda _: timed("a move and its frame, 16 pixels a cell", draw_frames, per=FRAMES),
        "run": long_run,
        "campaign": campaign,
        "home": lambda folder: large_home(given.home or folder, given.benches),
    }
    for name in given.parts or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
