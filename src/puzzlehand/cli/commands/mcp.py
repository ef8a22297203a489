from typing import Any

import click

from puzzlehand import registry
from puzzlehand.cli.http_options import http_options, take_address
from puzzlehand.runs.workspace import Workspace
from puzzlehand.server.endpoint import Endpoint
from puzzlehand.tools.dispatch import offered_tools


@click.command("mcp")
@click.argument("game")
@click.option("--locked", is_flag=True, help="Pin the run: refuse run, config and path arguments.")
@click.option("--list-tools", is_flag=True, help="Print the tools' names, and exit.")
@click.option("--home", help="The folder that holds configs and runs.")
@click.option("--config", help="The game's JSON config file.")
@click.option("--run-id", help="The run to use.")
@click.option("--backend", help="sim or live.")
@click.option("--pack", help="A built-in pack or a folder of levels.")
@click.option("--assist", help="bare, guided or solver.")
@click.option("--seed", type=int, help="The simulator's seed.")
@click.option("--campaign", is_flag=True, default=None, help="Play the pack as a world.")
@click.option("--campaign-save", help="A real save for a new campaign to start from.")
@http_options("Serve over HTTP on this port (0: any), and not on stdio.")
@click.option(
    "--token",
    envvar="PUZZLEHAND_TOKEN",
    show_envvar=True,
    help="With --http: the bearer token that clients must send. Needed off loopback.",
)
def command(game: str, locked: bool, list_tools: bool, token: str | None, **flags: Any) -> None:
    """Serve GAME's tools over MCP, on stdio or over HTTP."""
    address = take_address(flags)
    endpoint = Endpoint(address.port, address.host, address.aliases, token) if address else None
    if endpoint:
        endpoint.check()
    workspace = Workspace(registry.find_game(game), flags, locked=locked)
    assist = workspace.assist(workspace.settings())  # a bad config fails before the slow imports
    if list_tools:
        for tool in offered_tools(workspace.spec, assist, locked=locked):
            click.echo(tool.name)
    elif endpoint:
        from puzzlehand.server.http import serve_http

        serve_http(workspace, endpoint, lambda url: click.echo(f"Serving on {url}", err=True))
    else:
        from puzzlehand.server.stdio import serve_stdio

        serve_stdio(workspace)
