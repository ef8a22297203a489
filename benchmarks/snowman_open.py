"""The published rooms that have no known optimum: any solution, then a try for the optimum."""

import click

from benchmarks.snowman import timed
from puzzlehand.core.solving import Budget
from puzzlehand.snowman.solver import solve
from tests.snowman.rooms import published_rooms


@click.command()
@click.option("--states", default=2_000_000, show_default=True, help="For each search.")
@click.argument("only", nargs=-1)
def main(states: int, only: tuple[str, ...]) -> None:
    for facts, level in published_rooms():
        is_open = facts["optimal_pushes"] is None and facts["solvable"] is not False
        if not is_open or (only and facts["id"] not in only):
            continue
        for optimal in (None, "pushes"):
            game = level.new_game()
            solution, spent = timed(solve, game, optimal, Budget(None, states))
            game.play(solution.route or "")
            found = f"{game.pushes} pushes" if game.outcome else solution.status
            if solution.at_least:
                found = f"at least {solution.at_least}"
            kind = "fewest pushes" if optimal else "any solution"
            print(f"{facts['id']}, {kind}: {found}; {solution.states:,} states, {spent:.1f} s")


if __name__ == "__main__":
    main()
