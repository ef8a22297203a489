"""The time that `puzzlehand generate` takes on two processes.

Give `difficulty` or `depth` to run one half. Each half takes about two minutes of CPU.
"""

import os
import subprocess
import sys
import tempfile
import time

BY_DIFFICULTY = (
    ("baba", "medium", 100),
    ("snowman", "medium", 100),
    ("baba", "easy", 100),
    ("baba", "hard", 16),
)
TARGET_SECONDS = 120
BY_DEPTH = (("snowman", 40, 4), ("baba", 20, 4))
TARGET_CPU_SECONDS_A_LEVEL = 30


def wall_and_cpu_seconds(game: str, count: int, kind: str) -> tuple[float, float]:
    settings = ["--seed", "1", "--count", str(count), kind, "--jobs", "2"]
    with tempfile.TemporaryDirectory() as folder:
        start, before = time.perf_counter(), os.times()
        command = [sys.executable, "-m", "puzzlehand", "generate", game, "--out", folder]
        subprocess.run([*command, *settings], check=True, stdout=subprocess.DEVNULL)
        wall, after = time.perf_counter() - start, os.times()
    cpu = after.children_user + after.children_system
    return wall, cpu - before.children_user - before.children_system


def by_difficulty() -> None:
    for game, difficulty, count in BY_DIFFICULTY:
        wall, cpu = wall_and_cpu_seconds(game, count, f"--difficulty={difficulty}")
        target = f" (target {TARGET_SECONDS} s)" if difficulty == "medium" else ""
        print(f"{count} {difficulty} {game} levels: {wall:.0f} s{target}, {cpu:.0f} s of CPU")


def by_depth() -> None:
    for game, depth, count in BY_DEPTH:
        _, cpu = wall_and_cpu_seconds(game, count, f"--depth={depth}")
        print(
            f"{count} {game} levels of depth {depth}: {cpu / count:.1f} s of CPU a level "
            f"(target {TARGET_CPU_SECONDS_A_LEVEL} s)"
        )


if __name__ == "__main__":
    halves = {"difficulty": by_difficulty, "depth": by_depth}
    for name in sys.argv[1:] or halves:
        halves[name]()
