"""The players' run of the whole game: through `load_world`, and as a journalled run."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import puzzlehand
from benchmarks.tools import COMMAND, command_line_ms, median_ms, report
from tests.baba.campaign.recorded_run import play_as_a_run, seeds, take, whole_world


def in_one_process(folder: Path, steps: list[dict[str, object]]) -> None:
    world = puzzlehand.load_world(folder)
    for step, world.seed in zip(steps, seeds(steps), strict=True):
        take(world, step)
    assert world.counts == (231, 12, 3)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"PUZZLEHAND_HOME": home, "PUZZLEHAND_RUN_ID": "whole"}
        folder, steps = whole_world(Path(home))
        started = time.perf_counter()
        in_one_process(folder, steps)
        report("The route, with reading its files", time.perf_counter() - started, "s", 2)

        score = play_as_a_run(folder, steps).show_score().report.campaign
        print(score.text())
        report("CLI read-state at its end", command_line_ms("read-state"), "ms", 200)
        report("CLI move at its end", command_line_ms("try-moves", "wait"), "ms", 200)
        verify = [*COMMAND, "verify", "whole"]
        took = median_ms(lambda: subprocess.run(verify, check=True, capture_output=True), 3)
        report("verify", took / 1000, "s", 5)


if __name__ == "__main__":
    main()
