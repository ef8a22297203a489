"""The `puzzlehand` command. Each subcommand is imported only when it is asked for."""

import gc
import importlib
import io
import os
import sys

import click

from puzzlehand.cli import commands
from puzzlehand.core.errors import Error
from puzzlehand.core.version import VERSION


def _command_names() -> list[str]:
    files = os.listdir(commands.__path__[0])  # noqa: PTH208 (pkgutil's way imports far more)
    return sorted(name[:-3] for name in files if name.endswith(".py") and name[0] != "_")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from puzzlehand import registry

        return [*registry.game_names(), *_command_names()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _command_names():
            found: click.Command = importlib.import_module(
                f"{commands.__name__}.{cmd_name}"
            ).command
            return found
        from puzzlehand import registry

        if registry.is_game(cmd_name):
            from puzzlehand.cli.game_tools import GameTools

            return GameTools(registry.find_game(cmd_name))
        return None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="puzzlehand")
def cli() -> None:
    """Let an AI agent play, and be measured on, puzzle games."""


def _insist_on_utf8_paths() -> None:
    """Configs and journals hold paths as UTF-8, which Python cannot open in every locale."""
    if sys.getfilesystemencoding() == "utf-8":
        return
    try:
        os.fsencode(" ".join([os.getcwd(), *sys.argv])).decode()  # noqa: PTH109
    except UnicodeError:
        return  # this system's file names really are in its locale's encoding
    os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def main() -> None:
    _insist_on_utf8_paths()
    # Most calls are over in a blink, and collecting what imports made would be a tenth of that.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A program reading a pipe expects UTF-8, whatever the locale says.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    exit_code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(exit_code)


def run(arguments: list[str]) -> int:
    """Run a command line and return its exit code. An error becomes a line on stderr."""
    try:
        result = cli.main(arguments, prog_name="puzzlehand", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except (click.ClickException, click.Abort, Error, OSError, UnicodeError, MemoryError) as error:
        message, exit_code = _explain(error)
        from puzzlehand.core.report import error_as_json, printable

        click.echo(f"error: {printable(message)}", err=True)
        if "--json" in arguments:
            click.echo(error_as_json(message, exit_code))
        return exit_code
    return result if isinstance(result, int) else 0


def _explain(error: BaseException) -> tuple[str, int]:
    match error:
        case click.UsageError():
            command = error.ctx.command_path if error.ctx else "puzzlehand"
            return f"{error.format_message()} Nothing changed; see: {command} --help", 2
        case click.ClickException():
            return error.format_message(), error.exit_code
        case click.Abort():
            return "Interrupted.", 130
        case Error():
            return str(error), error.exit_code
        case OSError():
            return f"{error.filename or 'The system says'}: {error.strerror or error}.", 1
        case UnicodeError():
            return f"A path or argument is not valid text ({error}). Rename it in UTF-8.", 1
    return "Out of memory. Give the command a smaller budget or more memory.", 1
