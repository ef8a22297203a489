import click

from puzzlehand.cli.output import finish_with, json_flag
from puzzlehand.core.errors import InputError
from puzzlehand.core.files import user_path


@click.command("trace")
@click.argument("file")
@click.argument("worlds", required=False)
@click.option("--only", metavar="NAME", help="Replay just this trace, or those of this level.")
@json_flag
def command(file: str, worlds: str | None, only: str | None, as_json: bool) -> None:
    """Replay the Baba traces in FILE, and show both boards at the first turn that differs.

    WORLDS is the game's Data/Worlds folder, for traces on its levels.
    """
    from puzzlehand.baba.traces import compare, read_traces

    traces = read_traces(user_path(file))
    chosen = [trace for trace in traces if only is None or only in (trace.id, trace.level)]
    if not chosen:
        raise InputError(f"{file} has no trace {only!r}. Its names look like {traces[0].id!r}.")
    finish_with(compare(chosen, user_path(worlds) if worlds else None), as_json)
