from contextlib import ExitStack

import click

from puzzlehand.bench.report import BenchReport
from puzzlehand.cli.output import finish_with, json_flag
from puzzlehand.core.settings import find_home
from puzzlehand.results.bundle import located
from puzzlehand.results.merging import Shard, merge
from puzzlehand.results.standings import Standings
from puzzlehand.runs.levels import Levels


@click.command("merge")
@click.argument("shards", nargs=-1, required=True, metavar="ID_OR_BUNDLE...")
@click.option("--name", help="The new bench's id.  [default: the next number]")
@click.option("--pack", help="Where the levels are, if the shards do not hold them.")
@json_flag
def command(shards: tuple[str, ...], name: str | None, pack: str | None, as_json: bool) -> None:
    """Join benches of one agent, such as shards from several machines, into a new bench."""
    home, levels = find_home(), Levels(pack)
    with ExitStack() as cleanup:
        places = [cleanup.enter_context(located(shard)) for shard in shards]
        plan = merge([Shard(Standings(at, levels), run_id) for at, run_id in places], home, name)
    card = Standings(home, levels).require(plan.bench_id)
    finish_with(BenchReport(plan=plan, card=card), as_json)
