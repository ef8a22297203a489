"""How cost grows with a pack's size and a home's: `python benchmarks/growth.py [BENCHES]`."""

import os
import resource
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import msgspec
import psutil

from puzzlehand.results.copying import copy_run
from puzzlehand.runs.plan import read_plan, write_plan

COMMAND = [sys.executable, "-m", "puzzlehand"]


def cpu_seconds(home: Path, *arguments: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = os.environ | {"PUZZLEHAND_HOME": str(home)}
    subprocess.run(
        [*COMMAND, *map(str, arguments)], env=environment, check=True, capture_output=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_pack(folder: Path, size: int) -> Path:
    """Levels that differ in their scenery, and are each won in two moves."""
    folder.mkdir()
    for number in range(size):
        scenery = " ".join("tile" if number >> bit & 1 else "." for bit in range(13))
        rows = [f"{row}{' .' * 10}" for row in ("BABA IS YOU", "FLAG IS WIN", "baba . flag")]
        text = "\n".join(["puzzlehand baba 1", "par: 2", *rows, scenery, ""])
        (folder / f"{number + 1:04}.txt").write_text(text, encoding="utf-8")
    return folder


def trials(scratch: Path) -> None:
    for size in (200, 2000):
        pack, home = write_pack(scratch / f"pack{size}", size), scratch / f"home{size}"
        each = cpu_seconds(home, "bench", "--pack", pack) - cpu_seconds(home, "bench", "--help")
        print(f"a trial in a pack of {size}: {each / size * 1000:.1f} CPU ms")
    pack = write_pack(scratch / "pack6000", 6000)
    first = cpu_seconds(scratch / "home6000", "bench", "--pack", pack, "--levels", "1")
    print(f"one trial of a pack of 6000, start to end: {first:.1f} CPU s")


def fill_home(home: Path, benches: int) -> None:
    cpu_seconds(home, "bench", "--name", "b0", "--pack", "standard")
    runs, plan = home / "runs", read_plan(home / "runs" / "b0")
    for number in range(1, benches):
        name = f"b{number}"
        trial = msgspec.structs.replace(plan.limits, bench=name)
        header = msgspec.structs.replace(plan.header, run_id=name, trial=trial)
        copy = msgspec.structs.replace(plan, header=header)
        write_plan(runs / name, copy)
        for index in range(len(header.levels)):
            own = copy.trial_header(index, 1)
            copy_run(runs / plan.trial_id(index, 1), runs / own.run_id, own, None)


def look(home: Path, label: str, *names: str) -> None:
    """From starting the viewer to having its leaderboard."""
    began = time.perf_counter()
    arguments = [*COMMAND, "view", *names, "--port", "0", "--home", str(home)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as viewer:
        try:
            url = viewer.stdout.readline().split(" at ")[1].split()[0]
            urllib.request.urlopen(f"{url.split('#')[0].rstrip('/')}/standings").read()
            process = psutil.Process(viewer.pid)
            cpu, megabytes = sum(process.cpu_times()[:2]), process.memory_info().rss / 1e6
        finally:
            viewer.terminate()
    print(f"{label}: {time.perf_counter() - began:.1f} s, {cpu:.1f} CPU s, {megabytes:.0f} MB")


def main() -> None:
    benches = int(sys.argv[1]) if sys.argv[1:] else 500
    with tempfile.TemporaryDirectory() as name:
        trials(Path(name))
        fill_home(home := Path(name) / "home", benches)
        look(home, f"viewing one of {benches} benches", "b0")
        look(home, "a first look at all")
        look(home, "a second look at all")


if __name__ == "__main__":
    main()
