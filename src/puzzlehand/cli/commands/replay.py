import click

from puzzlehand import registry
from puzzlehand.cli.output import finish_with, json_flag
from puzzlehand.core.game import Outcome
from puzzlehand.core.limits import check_move_count
from puzzlehand.core.report import Report, pairs
from puzzlehand.core.settings import check_seed


class Replayed(Report):
    outcome: Outcome | None
    steps: int

    def text(self) -> str:
        return pairs(outcome=self.outcome, steps=self.steps)


@click.command("replay")
@click.argument("level")
@click.argument("route")
@click.option("--seed", default=0, help="The simulator's seed.")
@json_flag
def command(level: str, route: str, seed: int, as_json: bool) -> None:
    """Play ROUTE, such as RRUW, on LEVEL: a file, or a name like baba:starter/01."""
    check_seed(seed)
    check_move_count(len("".join(route.split())))
    _, loaded = registry.find_level(level)
    for warning in loaded.warnings:
        click.echo(f"warning: {warning}", err=True)
    game = loaded.new_game(seed)
    steps = game.play(route)
    finish_with(Replayed(game.outcome, steps), as_json)
