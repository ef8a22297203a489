"""How fast input beyond a limit is refused, and what input at the limits costs.

Each command is a process of its own under a 1 GB address-space cap, so this needs Linux.
"""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tests.inputs.largest import COMMANDS, LARGEST, write_largest
from tests.inputs.oversize import FILES, LONG_CALLS, write_oversize
from tests.inputs.samples import arguments, write_samples

CAP = 1 << 30
PATIENCE = 12
"""CPU seconds, after which a command is ended."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    exit_code: int
    what: str

    def __str__(self) -> str:
        return f"{self.seconds:5.2f} s {self.megabytes:4.0f} MB  exit {self.exit_code}  {self.what}"


def _confine() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))


def cost_of(command: str, folder: Path, case: str = "") -> Cost:
    """In CPU time, which other programs on the machine change little."""
    process = subprocess.Popen(
        [sys.executable, "-m", "puzzlehand", *arguments(command, folder)],
        env={**os.environ, "PUZZLEHAND_HOME": str(folder / "home")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=_confine,
    )
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    what = f"{case}: {command[:60]}".removeprefix(": ")
    return Cost(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, process.returncode, what)


def refusals() -> Iterator[Cost]:
    for case in FILES:
        with tempfile.TemporaryDirectory() as folder:
            for command in write_oversize(case, write_samples(Path(folder))):
                yield cost_of(command, Path(folder), case)
    with tempfile.TemporaryDirectory() as folder:
        yield from (cost_of(call, Path(folder)) for call in LONG_CALLS)


def at_the_limits() -> Iterator[Cost]:
    for case, (game, _) in LARGEST.items():
        with tempfile.TemporaryDirectory() as folder:
            write_largest(case, Path(folder))
            for command in COMMANDS[game]:
                yield cost_of(command, Path(folder), case)


def main() -> None:
    if "--largest" in sys.argv:
        for cost in at_the_limits():
            print(cost, flush=True)
        return
    costs = sorted(refusals(), reverse=True)
    print(f"{len(costs)} refusals; the slowest (target: at most 1 s, exit 2):")
    print(*costs[:5], *(cost for cost in costs[5:] if cost.exit_code != 2), sep="\n")


if __name__ == "__main__":
    main()
