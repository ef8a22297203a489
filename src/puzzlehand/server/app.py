"""The MCP server of one workspace.

It uses the SDK's low-level server: the high-level one drops unknown arguments silently, and
cannot accept an argument without advertising it.
"""

from functools import partial
from typing import Any

from mcp import types
from mcp.server import Server

from puzzlehand.core.version import VERSION
from puzzlehand.runs.workspace import Workspace
from puzzlehand.server.calls import Answerer, Calls, Context
from puzzlehand.tools.definition import Tool
from puzzlehand.tools.dispatch import call_tool, find_tool
from puzzlehand.tools.schemas import tool_schemas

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

    return Server(
        f"puzzlehand-{spec.name}",
        version=VERSION,
        instructions=_INSTRUCTIONS.format(title=spec.title),
        on_list_tools=on_list_tools,
        on_call_tool=Calls(answer or partial(call_tool, workspace)),
    )


def list_tools(workspace: Workspace[Any, Any]) -> list[types.Tool]:
    settings = workspace.settings()
    header = workspace.header(settings)
    live = (header.backend if header else settings.backend) == "live"
    return [
        types.Tool(
            name=each["name"],
            description=each["description"],
            input_schema=each["parameters"],
            annotations=_hints(find_tool(workspace.spec, each["name"]), live),
        )
        for each in tool_schemas(
            workspace.spec, workspace.assist(settings), locked=workspace.locked
        )
    ]


def _hints(tool: Tool[Any], live: bool) -> types.ToolAnnotations:
    """MCP reads the destructive and idempotent hints only of tools that are not read-only."""
    if tool.read_only:
        return types.ToolAnnotations(read_only_hint=True, open_world_hint=live)
    return types.ToolAnnotations(destructive_hint=tool.destructive, open_world_hint=live)
