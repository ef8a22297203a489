import click

from puzzlehand.cli.output import file_ending, finish_with, json_flag
from puzzlehand.core.files import user_path
from puzzlehand.core.report import Report
from puzzlehand.core.settings import find_home
from puzzlehand.results.bundle import SPOILER, SUFFIX
from puzzlehand.results.exporting import export
from puzzlehand.results.standings import Standings
from puzzlehand.runs.levels import Levels

_NO_LEVELS = (
    "The levels are the game's own files, or are gone, so they and the replies that show them "
    "were left out. Whoever verifies the bundle gives their own copy with --pack."
)


class Exported(Report):
    wrote: str
    has_levels: bool


@click.command("export")
@click.argument("run_id")
@click.option(
    "--out", metavar="FILE.zip", callback=file_ending(SUFFIX), help="[default: RUN_ID.zip]"
)
@click.option("--pack", help="Where the run's pack is now, if it has moved.")
@json_flag
def command(run_id: str, out: str | None, pack: str | None, as_json: bool) -> None:
    """Write a bench or a run as one file that verify and view open anywhere."""
    path = user_path(out or run_id + SUFFIX)
    manifest = export(Standings(find_home(), Levels(pack)), run_id, path)
    notices = (SPOILER,) if manifest.has_levels else (SPOILER, _NO_LEVELS)
    finish_with(Exported(str(path), manifest.has_levels), as_json, notices)
