import click

from puzzlehand import registry
from puzzlehand.bench.verdict import verify_bench
from puzzlehand.cli.output import finish_with, json_flag
from puzzlehand.core.errors import Error
from puzzlehand.core.settings import find_home, load_settings, run_folder
from puzzlehand.runs.journal import Journal
from puzzlehand.runs.plan import is_bench, read_plan
from puzzlehand.runs.verify import verify


@click.command("verify")
@click.argument("run_id")
@click.option("--pack", help="Where the run's pack is now, if it has moved.")
@click.option("--config", help="The game's JSON config, for a run on the real game.")
@json_flag
def command(run_id: str, pack: str | None, config: str | None, as_json: bool) -> None:
    """Replay the journals of a run or a bench and confirm their scores, or exit 1."""
    folder = run_folder(find_home(), run_id)
    if is_bench(folder):
        plan, notices = read_plan(folder), list[str]()
        report = verify_bench(
            registry.find_game(plan.header.game), find_home(), plan, notices, pack
        )
        finish_with(report, as_json, tuple(notices))
    header = Journal(folder).header()
    if header is None:
        known = sorted(path.parent.name for path in folder.parent.glob("*/journal.jsonl"))
        raise Error(
            f"There is no journal in {folder}. Runs here: {', '.join(known[-10:]) or 'none'}. "
            "Set PUZZLEHAND_HOME if the run is elsewhere."
        )
    settings = load_settings(header.game, {"config": config})
    finish_with(verify(registry.find_game(header.game), folder, header, settings, pack), as_json)
