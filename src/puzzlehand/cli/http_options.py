"""The options that say where a command serves over HTTP."""

from collections.abc import Callable
from typing import Any

import click

from puzzlehand.runs.plan import LAST_PORT, LOOPBACK, Address

Command = Callable[..., None]


def http_options(port_help: str) -> Callable[[Command], Command]:
    options = [
        click.option("--http", type=click.IntRange(0, LAST_PORT), metavar="PORT", help=port_help),
        click.option(
            "--host", help=f"With --http: the address to listen on.  [default: {LOOPBACK}]"
        ),
        click.option(
            "--allow-host",
            multiple=True,
            metavar="NAME",
            help="With --http: another name by which clients reach this machine.",
        ),
    ]

    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def take_address(flags: dict[str, Any]) -> Address | None:
    """Remove those options from `flags`. None if --http was not given."""
    port, host, aliases = flags.pop("http"), flags.pop("host"), flags.pop("allow_host")
    if port is None:
        if host is not None or aliases:
            raise click.UsageError("--host and --allow-host need --http PORT.")
        return None
    return Address(port, LOOPBACK if host is None else host, aliases)
