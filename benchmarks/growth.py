"""How the cost of a trial grows with the size of its pack."""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        trials(Path(name))
