"""The time that `puzzlehand generate` takes on two processes. About two minutes of CPU."""

import os
import subprocess
import sys
import tempfile
import time

CASES = (
    ("baba", "medium", 100),
    ("snowman", "medium", 100),
    ("baba", "easy", 100),
    ("baba", "hard", 16),
)
TARGET_SECONDS = 120


def main() -> None:
    for game, difficulty, count in CASES:
        settings = ["--seed", "1", "--count", str(count), "--difficulty", difficulty, "--jobs", "2"]
        with tempfile.TemporaryDirectory() as folder:
            start, before = time.perf_counter(), os.times()
            command = [sys.executable, "-m", "puzzlehand", "generate", game, "--out", folder]
            subprocess.run([*command, *settings], check=True, stdout=subprocess.DEVNULL)
            wall, after = time.perf_counter() - start, os.times()
        cpu = after.children_user + after.children_system
        cpu -= before.children_user + before.children_system
        target = f" (target {TARGET_SECONDS} s)" if difficulty == "medium" else ""
        print(f"{count} {difficulty} {game} levels: {wall:.0f} s{target}, {cpu:.0f} s of CPU")


if __name__ == "__main__":
    main()
