import click

from puzzlehand import registry
from puzzlehand.bench.verdict import verify_bench
from puzzlehand.cli.output import finish_with, json_flag
from puzzlehand.core.settings import run_folder
from puzzlehand.results.bundle import located
from puzzlehand.results.standings import Standings
from puzzlehand.runs.journal import Journal
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.plan import is_bench, read_plan
from puzzlehand.runs.verify import verify


@click.command("verify")
@click.argument("run_id")
@click.option("--pack", help="Where the run's pack is now, if it has moved.")
@click.option("--config", help="The game's JSON config, for a run on the real game.")
@json_flag
def command(run_id: str, pack: str | None, config: str | None, as_json: bool) -> None:
    """Replay a run, a bench or an exported FILE.zip and confirm its scores, or exit 1."""
    with located(run_id) as (home, name):
        folder, notices = run_folder(home, name), list[str]()
        if is_bench(folder):
            plan = read_plan(folder)
            report = verify_bench(registry.find_game(plan.header.game), home, plan, notices, pack)
            report.unfinished_exit = 0
            finish_with(report, as_json, tuple(notices))
        if (header := Journal(folder).header()) is None:
            raise Standings(home).no_such_run(name)
        levels = Levels(pack, only_there=True, config=config)
        finish_with(verify(registry.find_game(header.game), folder, levels), as_json)
