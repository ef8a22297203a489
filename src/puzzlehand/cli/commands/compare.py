import click

from puzzlehand.cli.output import finish_with, json_flag
from puzzlehand.results.bundle import located
from puzzlehand.results.comparison import compare
from puzzlehand.results.standings import Standings
from puzzlehand.runs.scorecard import Scorecard


@click.command("compare")
@click.argument("a")
@click.argument("b")
@json_flag
def command(a: str, b: str, as_json: bool) -> None:
    """Compare two benches, runs or bundles on the levels that both played."""
    finish_with(compare(_card(a), _card(b)), as_json)


def _card(name: str) -> Scorecard:
    with located(name) as (home, run_id):
        return Standings(home).require(run_id)
