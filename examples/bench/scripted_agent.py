"""The least that an agent does: connect, look, move. Put a model where this plays fixed moves.

puzzlehand bench --levels 01 --agent-command "python scripted_agent.py {mcp_config} right*8"
"""

import json
import sys
from pathlib import Path

import anyio
import httpx2
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client


def connect(config_file: str) -> Client:
    server = json.loads(Path(config_file).read_text(encoding="utf-8"))["mcpServers"]["puzzlehand"]
    if "url" in server:
        http = httpx2.AsyncClient(headers=server["headers"], trust_env=False)
        return Client(streamable_http_client(server["url"], http_client=http))
    return Client(
        stdio_client(StdioServerParameters(command=server["command"], args=server["args"]))
    )


async def play(config_file: str, moves: str) -> None:
    print("The prompt:", sys.stdin.read())
    async with connect(config_file) as client:
        for tool, arguments in [("read_state", {}), ("try_moves", {"moves": moves})]:
            result = await client.call_tool(tool, arguments)
            print(result.content[0].text)


if __name__ == "__main__":
    anyio.run(play, *sys.argv[1:])
