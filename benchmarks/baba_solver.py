"""The Baba solver against its targets, from each level's start. `--help` lists the options."""

import gzip
import json
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

import click

from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.levels.json_board import level_from_board
from puzzlehand.baba.levels.reader import read_level
from puzzlehand.baba.search.solver import solve
from puzzlehand.core.solving import Budget, Solution
from tests.needs import shared_data

TARGETS = {
    "keke": "130 of 141 at 1 CPU second",
    "baba": "45 of 174 at 10 seconds and 1 GB",
    "new_adv": "none",
}


def records(name: str) -> list[dict[str, Any]]:
    data = shared_data(name).read_bytes()
    text = gzip.decompress(data) if name.endswith(".gz") else data
    return [json.loads(line) for line in text.splitlines()]


def levels_of(suite: str, pattern: str) -> Iterator[tuple[str, BabaLevel]]:
    if suite == "keke":
        for record in records("keke/levels.jsonl.gz"):
            if fnmatchcase(record["id"], pattern):
                yield record["id"], level_from_board(record["board"])
        return
    for name in sorted({record["level"] for record in records("baba-replays/solutions.jsonl")}):
        if fnmatchcase(name, f"{suite}/{pattern}"):
            yield name, read_level(shared_data(f"baba-install/Data/Worlds/{name}.l"))


class OutOfTime(Exception):
    pass


def solve_within(game: BabaGame, seconds: float, threads: int) -> Solution:
    """On one thread the seconds are CPU time, so that a busy machine gives the same count."""
    if threads > 1:
        return solve(game, None, Budget(seconds=seconds, threads=threads))
    deadline, seen = time.process_time() + seconds, 0

    def watch(states: int) -> None:
        nonlocal seen
        seen = states
        if time.process_time() > deadline:
            raise OutOfTime

    with suppress(OutOfTime):
        solution = solve(game, None, Budget(seconds=None, threads=1), watch)
        watch(solution.states)
        return solution
    return Solution("budget", states=seen)


def measure(suite: str, pattern: str, seconds: float, threads: int) -> None:
    best_known = {record["level"]: record for record in records("baba-replays/best-known.jsonl")}
    tried = solved = states = 0
    began = time.process_time()
    for name, level in levels_of(suite, pattern):
        game = level.new_game()
        solution = solve_within(game, seconds, threads)
        tried, states = tried + 1, states + solution.states
        if solution.route is None:
            continue
        moves = game.play(solution.route)
        solved += level.is_passed_by(game.outcome)
        if (known := best_known.get(name)) and moves < known["moves"]:
            kind = "record" if known["record"] else "unoptimised route"
            chance = "; it depends on chance" if game.used_chance else ""
            print(f"  {name}: {moves} moves, against the known {kind} of {known['moves']}{chance}")
    spent = time.process_time() - began
    print(
        f"{suite}: {solved} of {tried} at {seconds:g} s on {threads} thread(s) "
        f"(target {TARGETS[suite]}); {spent:.0f} CPU s, {states / spent:,.0f} states a CPU second"
    )


@click.command(context_settings={"show_default": True})
@click.argument("suites", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--seconds", default=1.0, help="For each level; CPU time on one thread.")
@click.option("--threads", default=1)
@click.option("--levels", default="*", help="Only the level ids that match, such as '1*'.")
def main(suites: tuple[str, ...], seconds: float, threads: int, levels: str) -> None:
    """By default the Keke boards and the official `baba` levels: about two minutes."""
    for suite in suites or ("keke", "baba"):
        measure(suite, levels, seconds, threads)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1024 ** (2 if sys.platform == "darwin" else 1)
    print(f"process peak: {megabytes:.0f} MB (target 1024)")


if __name__ == "__main__":
    main()
