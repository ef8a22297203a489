"""How soon `puzzlehand say --background` returns. A dry run, so that no service is called."""

import statistics
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

CALLS = 15
TARGET_MS = 200


def milliseconds_to_return(log: Path) -> float:
    program = Path(sysconfig.get_path("scripts"), "puzzlehand")
    command = [program, "say", "--background", "--dry-run", "--background-log", log, "Baba wins."]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    elapsed = time.perf_counter() - start
    while b"tts_done" not in log.read_bytes():  # so that one call's worker does not slow the next
        time.sleep(0.02)
    return 1000 * elapsed


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        times = [milliseconds_to_return(Path(folder, f"{call}.log")) for call in range(CALLS)]
    print(f"say --background: median {statistics.median(times):.0f} ms (target {TARGET_MS})")


if __name__ == "__main__":
    main()
