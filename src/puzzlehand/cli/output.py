"""Printing a report, as text or as JSON."""

from collections.abc import Callable

import click

from puzzlehand.core.report import Report
from puzzlehand.tools.reply import Reply

json_flag = click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")


def finish(reply: Reply) -> None:
    """Print the answer, and end the command with its exit code."""
    click.echo(reply.render())
    click.get_current_context().exit(reply.exit_code)


def finish_with(report: Report, as_json: bool, notices: tuple[str, ...] = ()) -> None:
    finish(Reply(report, list(notices), as_json))


def file_ending(*suffixes: str) -> Callable[[click.Context, click.Parameter, str | None], object]:
    """Checks the name of a file to be written, so that a slip cannot replace a level or a run."""

    def check(ctx: click.Context, option: click.Parameter, path: str | None) -> str | None:
        if path is not None and not path.lower().endswith(suffixes):
            raise click.BadParameter(f"{path!r} should end in {' or '.join(suffixes)}.")
        return path

    return check
