"""The Baba solver against its targets, from each level's start. `--help` lists the options."""

import gzip
import json
import resource
import statistics
import sys
import time
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

import click

from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.levels.json_board import level_from_board
from puzzlehand.baba.levels.reader import read_level
from puzzlehand.baba.search.solver import solve
from puzzlehand.core.solving import Budget, Measure, Solution
from tests.needs import shared_data

TARGETS = {
    "keke": "141 of 141 at 1 CPU second",
    "baba": "105 of 174 at 10 seconds and 1 GB",
    "new_adv": "none",
}


def records(name: str) -> list[dict[str, Any]]:
    data = shared_data(name).read_bytes()
    text = gzip.decompress(data) if name.endswith(".gz") else data
    return [json.loads(line) for line in text.splitlines()]


def official_names() -> list[str]:
    return sorted({record["level"] for record in records("baba-replays/solutions.jsonl")})


def levels_of(suite: str, pattern: str) -> Iterator[tuple[str, BabaLevel]]:
    if suite == "keke":
        for record in records("keke/levels.jsonl.gz"):
            if fnmatchcase(record["id"], pattern):
                yield record["id"], level_from_board(record["board"])
        return
    for name in official_names():
        if fnmatchcase(name, f"{suite}/{pattern}"):
            yield name, read_level(shared_data(f"baba-install/Data/Worlds/{name}.l"))


def solve_within(
    game: BabaGame, seconds: float, threads: int = 1, optimal: Measure | None = None
) -> Solution:
    """The seconds are CPU time for each thread, so that a busy machine gives the same count."""
    deadline = time.process_time() + seconds * threads

    def watch(states: int) -> None:
        if time.process_time() > deadline:
            raise StopIteration

    return solve(game, optimal, Budget(seconds=None, threads=threads), watch)


def measure(suite: str, pattern: str, seconds: float, threads: int, each: bool) -> None:
    best_known = {record["level"]: record for record in records("baba-replays/best-known.jsonl")}
    tried = states = 0
    solved: list[str] = []
    over_par: list[float] = []
    began = time.process_time()
    for name, level in levels_of(suite, pattern):
        game, before = level.new_game(), time.process_time()
        solution = solve_within(game, seconds, threads)
        tried, states = tried + 1, states + solution.states
        moves = game.play(solution.route or "")
        if each:
            spent = time.process_time() - before
            cost = f"{solution.states:,} states, {spent:.1f} s"
            print(
                f"  {name}: {solution.status}, {moves} moves, par {level.par}; {cost}", flush=True
            )
        if not level.is_passed_by(game.outcome):
            continue
        solved.append(name)
        if name in best_known and level.par:
            over_par.append(moves / level.par)
            if moves < level.par:
                chance = "; it depends on chance" if game.used_chance else ""
                print(f"  {name}: {solution.route} beats the par of {level.par}{chance}")
    spent = time.process_time() - began
    print(
        f"{suite}: {len(solved)} of {tried} at {seconds:g} s on {threads} thread(s) "
        f"(target {TARGETS[suite]}); {spent:.0f} CPU s, {states / spent:,.0f} states a CPU second"
    )
    if suite == "baba":
        print(f"  of those, {len(set(solved) & tuned_on())} are among the levels tuned on")
    if over_par:
        print(f"  median length over par: {statistics.median(over_par):.2f} (target 1.3)")


def tuned_on() -> set[str]:
    """The only levels that the weights may be chosen on: every third of the campaign."""
    return set([name for name in official_names() if name.startswith("baba/")][::3])


@click.command(context_settings={"show_default": True})
@click.argument("suites", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--seconds", default=1.0, help="CPU time for each level and thread.")
@click.option("--threads", default=1)
@click.option("--levels", default="*", help="Only the level ids that match, such as '1*'.")
@click.option("--each", is_flag=True, help="A line for each level, with its states and time.")
def main(suites: tuple[str, ...], seconds: float, threads: int, levels: str, each: bool) -> None:
    """By default the Keke boards and the official `baba` levels: about four minutes."""
    for suite in suites or ("keke", "baba"):
        measure(suite, levels, seconds, threads, each)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1024 ** (2 if sys.platform == "darwin" else 1)
    print(f"process peak: {megabytes:.0f} MB (target 1024)")


if __name__ == "__main__":
    main()
