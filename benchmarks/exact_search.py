"""The time and memory of `--optimal moves`. It also runs on release 0.1, for a comparison."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import click

import puzzlehand
from puzzlehand.baba.search.solver import solve as solve_baba
from puzzlehand.core.solving import Budget, Solution
from puzzlehand.snowman.solver import solve as solve_snowman
from tests.needs import shared_data

STANDARD = {"baba": 60, "snowman": 40}
"""How many levels each pack has."""
PROVEN_BY_FIRST_RELEASE = (
    *(0, 1, 5, 9, 10, 20, 50, 77, 93, 105, 243, 257, 263, 294, 297, 302, 306, 310, "n2"),
)
"""Official levels that release 0.1 proves, the slowest in seven seconds."""
TOO_LARGE = (6, 11, 90)
"""Official levels on which the search stores as many states as it may."""
STORED_STATES = 1_000_000


def official(number: int | str) -> str:
    return str(shared_data(f"baba-install/Data/Worlds/baba/{number}level.l"))


def search(name: str, states: int | None = None) -> Solution:
    game: Any = puzzlehand.load(name)
    solve = solve_snowman if name.startswith("snowman:") or name.endswith(".lvl") else solve_baba
    return solve(game, "moves", Budget(seconds=None, states=states, threads=1))


def time_proofs(title: str, names: list[str]) -> None:
    began = time.process_time()
    for name in names:
        puzzlehand.load(name)
    loading, began = time.process_time() - began, time.process_time()
    solutions = [search(name) for name in names]
    print(
        f"{title}: {sum(solution.optimal for solution in solutions)} of {len(names)} proven in "
        f"{time.process_time() - began - loading:.2f} CPU s, "
        f"{sum(solution.states for solution in solutions):,} states",
        flush=True,
    )


def peak_bytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def bytes_per_state(name: str) -> float:
    """From a tenth of the states to all, which leaves out what any search holds."""
    few = search(name, STORED_STATES // 10).states
    before = peak_bytes()
    many = search(name, STORED_STATES).states
    return (peak_bytes() - before) / (many - few)


def measure_memory() -> None:
    names = [official(number) for number in TOO_LARGE]
    names.append(str(shared_data("snowman/rooms/rob_james_matthew.lvl")))
    with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as pool:
        for name, size in zip(names, pool.map(bytes_per_state, names), strict=True):
            print(f"{name.rpartition('/')[2]}: {size:.0f} bytes a state", flush=True)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(["standard", "official", "memory"]))
def main(parts: tuple[str, ...]) -> None:
    """The targets are a fifth of release 0.1's time, and half of its memory."""
    if "standard" in parts or not parts:
        for game, count in STANDARD.items():
            names = [f"{game}:standard/{number:02}" for number in range(1, count + 1)]
            time_proofs(f"{game} standard", names)
    if "official" in parts or not parts:
        time_proofs("official", [official(number) for number in PROVEN_BY_FIRST_RELEASE])
    if "memory" in parts or not parts:
        measure_memory()


if __name__ == "__main__":
    main()
