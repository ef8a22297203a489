"""A trial's tools as Inspect offers them to a model: those that a locked MCP server lists."""

import base64
from typing import Any

import anyio.to_thread
from inspect_ai.model import ContentImage, ContentText
from inspect_ai.tool import ToolDef, ToolError, ToolParams, ToolResult

from puzzlehand.art.picture import png
from puzzlehand.bench.sitting import Sitting
from puzzlehand.core.errors import Error
from puzzlehand.core.report import lines, pairs
from puzzlehand.server.app import list_tools
from puzzlehand.tools.dispatch import Reply, call_tool
from puzzlehand.tools.status import moment_of

_PRINT_THE_BOARD = {
    "read_state",
    "inspect_state",
    "parse_rules",
    "start_benchmark",
    "navigate_next",
    "return_to_map",
}


def text_tools(sitting: Sitting) -> list[ToolDef]:
    tools = []
    for listed in list_tools(sitting.workspace):
        parameters = ToolParams.model_validate(listed.input_schema)
        parameters.properties.pop("image", None)
        tools.append(
            ToolDef(_caller(sitting, listed.name), listed.name, listed.description, parameters)
        )
    return tools


def image_tools(sitting: Sitting) -> list[ToolDef]:
    """The whole board is only ever seen as a picture."""

    def showing(name: str, description: str) -> ToolDef:
        async def show() -> ToolResult:
            await _call(sitting, name, {})
            return [picture(sitting)]

        return ToolDef(show, name, description, {})

    async def move(moves: str) -> ToolResult:
        before = sitting.state().sequence
        await _call(sitting, sitting.mover, {"moves": moves})
        state = sitting.state()
        said = lines(
            [pairs(confirmed_steps=state.sequence - before), moment_of(state, sitting.spec.guide)]
        )
        return [ContentText(text=said), picture(sitting)]

    replaced = {*_PRINT_THE_BOARD, sitting.mover}
    return [
        showing("read_state", "Show the board."),
        showing("navigate_next", "Enter the level again after leaving it, and see the board."),
        ToolDef(move, sitting.mover, "Play moves, and see the board.", {"moves": "As left,up*2."}),
        *(tool for tool in text_tools(sitting) if tool.name not in replaced),
    ]


def picture(sitting: Sitting) -> ContentImage:
    with sitting.session() as session:
        seen = session.observe()
    if seen is None:
        raise ToolError("You left the level, so there is no board. Call navigate_next.")
    data = base64.b64encode(png(sitting.spec.scene_of(seen.board))).decode()
    return ContentImage(image=f"data:image/png;base64,{data}")


def _caller(sitting: Sitting, name: str) -> Any:
    async def execute(**kwargs: Any) -> ToolResult:  # Inspect knows `kwargs` by its name
        return (await _call(sitting, name, kwargs)).render()

    return execute


async def _call(sitting: Sitting, name: str, arguments: dict[str, Any]) -> Reply:
    """A ToolError is shown to the model; any other exception would end the sample."""
    try:
        reply = await anyio.to_thread.run_sync(call_tool, sitting.workspace, name, arguments)
    except Error as error:
        raise ToolError(str(error)) from None
    if reply.exit_code:
        raise ToolError(reply.render())
    return reply
