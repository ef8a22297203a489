"""Checks official pars by exact search, and prints what official_pars.txt should say instead."""

import time

import click

from benchmarks.baba_solver import solve_within
from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.levels.reader import read_level
from tests.needs import shared_data

_CHANCE = {f"text_{word}" for word in ("tele", "chill", "often", "seldom", "empty")}
"""With these, a proof may hold for one seed only."""


def check(name: str, level: BabaLevel, par: int, seconds: float) -> None:
    began = time.process_time()
    solution = solve_within(level.new_game(), seconds, optimal="moves")
    cost = f"{solution.states:,} states, {time.process_time() - began:.1f} s"
    if solution.route is None or not solution.optimal:
        print(f"{name}: par {par} is open, at least {solution.at_least}; {cost}", flush=True)
        return
    moves, is_proven = len(solution.route), _CHANCE.isdisjoint(unit.name for unit in level.units)
    verdict = f"{moves} {'proven' if is_proven else 'for this seed'}"
    if (moves, is_proven) != (par, level.par_proven):
        verdict += f", but the table differs: {solution.route}"
    print(f"{name}: {verdict}; {cost}", flush=True)


@click.command(context_settings={"show_default": True})
@click.argument("only", nargs=-1)
@click.option("--seconds", default=10.0, help="CPU time for each level.")
@click.option("--most-moves", default=1000, help="Skip levels with a higher par.")
def main(only: tuple[str, ...], seconds: float, most_moves: int) -> None:
    """ONLY are names such as baba/294level."""
    for world in ("baba", "new_adv"):
        for path in sorted(shared_data(f"baba-install/Data/Worlds/{world}").glob("*.l")):
            name = f"{world}/{path.stem}"
            if only and name not in only:
                continue
            level = read_level(path)
            if level.par and level.par <= most_moves and not level.warnings:
                check(name, level, level.par, seconds)


if __name__ == "__main__":
    main()
