"""Serving on stdio. The SDK points stray output at stderr while it serves."""

from typing import Any

import anyio
from mcp.server.stdio import stdio_server

from puzzlehand.runs.workspace import Workspace
from puzzlehand.server.app import build_server


def serve_stdio(workspace: Workspace[Any, Any]) -> None:
    server = build_server(workspace)

    async def serve() -> None:
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    anyio.run(serve)
