"""The MCP server of one workspace.

It uses the SDK's low-level server: the high-level one drops unknown arguments silently, and
cannot accept an argument without advertising it.
"""

from functools import partial
from typing import Any

import anyio.to_thread
from mcp import types
from mcp.server import Server
from mcp.server.context import CallNext, HandlerResult

from puzzlehand.core.settings import Assist
from puzzlehand.core.version import VERSION
from puzzlehand.runs.events import Connected
from puzzlehand.runs.workspace import Workspace
from puzzlehand.server.calls import Answerer, Calls, Context
from puzzlehand.server.schemas import describe
from puzzlehand.tools.dispatch import call_tool, offered_tools

# Not the primer: some clients drop a server's instructions, and the rest would get it twice.
_INSTRUCTIONS = (
    "Goal: pass each level of {title} in few steps. Call start_benchmark first. The rules are "
    "told once a run; if you do not have them, call explain."
)


def build_server(workspace: Workspace[Any, Any], answer: Answerer | None = None) -> Server[Any]:
    """`answer` is by default `call_tool` on the workspace."""
    spec = workspace.spec

    async def on_list_tools(
        context: Context, params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list_tools(workspace))

    server: Server[Any] = Server(
        f"puzzlehand-{spec.name}",
        version=VERSION,
        instructions=_INSTRUCTIONS.format(title=spec.title),
        on_list_tools=on_list_tools,
        on_call_tool=Calls(answer or partial(call_tool, workspace)),
    )
    header = workspace.header(workspace.settings())
    if header and header.trial:
        server.middleware.append(_ConnectionWitness(workspace))
    return server


class _ConnectionWitness:
    """Lets a bench tell an agent that never connected from one that gave no answer."""

    def __init__(self, workspace: Workspace[Any, Any]) -> None:
        self._workspace = workspace
        self._seen = False

    async def __call__(self, ctx: Context, call_next: CallNext) -> HandlerResult:
        if not self._seen:
            self._seen = True
            await anyio.to_thread.run_sync(self._journal)
        return await call_next(ctx)

    def _journal(self) -> None:
        with self._workspace.session(self._workspace.settings(), []) as session:
            session.record(Connected())


def list_tools(workspace: Workspace[Any, Any]) -> list[types.Tool]:
    settings = workspace.settings()
    header = workspace.header(settings)
    assist = workspace.assist(settings)
    live = (header.backend if header else settings.backend) == "live"
    return [
        describe(tool, locked=workspace.locked, live=live, guarded=assist.allows(Assist.GUIDED))
        for tool in offered_tools(workspace.spec, assist, locked=workspace.locked)
    ]
