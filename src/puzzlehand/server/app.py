"""The MCP server of one workspace.

It uses the SDK's low-level server: the high-level one drops unknown arguments silently, and
cannot accept an argument without advertising it.
"""

import base64
from typing import Any

import anyio.to_thread
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.context import CallNext, HandlerResult

from puzzlehand.core.errors import Error
from puzzlehand.core.report import error_as_json
from puzzlehand.core.settings import Assist
from puzzlehand.core.version import VERSION
from puzzlehand.runs.events import Connected
from puzzlehand.runs.workspace import Workspace
from puzzlehand.server.schemas import describe
from puzzlehand.tools.dispatch import Reply, call_tool, offered_tools

Context = ServerRequestContext[Any]

_LONGEST_TEXT = 30_000
_KEPT_ENDING = 3_000  # a verdict and the next step come last


def build_server(workspace: Workspace[Any, Any]) -> Server[Any]:
    spec = workspace.spec

    async def on_list_tools(
        context: Context, params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list_tools(workspace))

    async def on_call_tool(
        context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        arguments = params.arguments or {}
        return await anyio.to_thread.run_sync(_answer, workspace, params.name, arguments)

    server: Server[Any] = Server(
        f"puzzlehand-{spec.name}",
        version=VERSION,
        instructions=spec.primer(workspace.assist(workspace.settings())),
        on_list_tools=on_list_tools,
        on_call_tool=on_call_tool,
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
        if assist.allows(tool.needs(locked=workspace.locked))
    ]


def _answer(
    workspace: Workspace[Any, Any], name: str, arguments: dict[str, Any]
) -> types.CallToolResult:
    try:
        reply = call_tool(workspace, name, arguments)
    except (Error, OSError, UnicodeError) as error:
        text = f"error: {error}"
        if arguments.get("raw_json") is True:
            text = error_as_json(str(error), error.exit_code if isinstance(error, Error) else 1)
        return types.CallToolResult(content=[_text(text)], is_error=True)
    content: list[types.ContentBlock] = [_text(_bounded(reply))]
    if picture := reply.report.png():
        data = base64.b64encode(picture).decode()
        content.append(types.ImageContent(data=data, mime_type="image/png"))
    return types.CallToolResult(content=content, is_error=reply.exit_code != 0)


def _bounded(reply: Reply) -> str:
    """JSON is sent whole, as half of it would be of no use."""
    text = reply.render()
    if reply.as_json or len(text) <= _LONGEST_TEXT:
        return text
    start = text[: _LONGEST_TEXT - _KEPT_ENDING].rpartition("\n")[0]
    ending = text[-_KEPT_ENDING:].partition("\n")[2]
    cut = len(text) - len(start) - len(ending)
    note = (
        f"({cut:,} characters cut here; narrow the call with at, focus or limit, or use raw_json)"
    )
    return f"{start}\n{note}\n{ending}"


def _text(text: str) -> types.TextContent:
    # A path from a non-UTF-8 locale holds surrogates, which JSON cannot carry.
    data = text.encode(errors="surrogateescape")
    return types.TextContent(text=data.decode(errors="replace"))
