"""A trial's tools as Inspect offers them to a model: those that a locked MCP server lists."""

import base64
from typing import Any

import anyio.to_thread
from inspect_ai.model import ContentImage, ContentText
from inspect_ai.tool import ToolDef, ToolError, ToolParams, ToolResult

from puzzlehand.art.picture import png
from puzzlehand.bench.trial import TrialRun
from puzzlehand.core.errors import Error
from puzzlehand.core.report import lines, pairs
from puzzlehand.tools.dispatch import call_tool
from puzzlehand.tools.reply import Reply
from puzzlehand.tools.status import moment_of

_PRINT_THE_BOARD = {
    "read_state",
    "inspect_state",
    "parse_rules",
    "start_benchmark",
    "navigate_next",
    "return_to_map",
}


def text_tools(trial: TrialRun, withheld: str = "image") -> list[ToolDef]:
    """`withheld` is the argument that would show the board in the other way."""
    return [
        ToolDef(
            _caller(trial, each["name"], withheld),
            each["name"],
            each["description"],
            ToolParams.model_validate(each["parameters"]),
        )
        for each in trial.tools(without=withheld)
    ]


def image_tools(trial: TrialRun) -> list[ToolDef]:
    """The whole board is only ever seen as a picture."""

    def showing(name: str, description: str) -> ToolDef:
        async def show() -> ToolResult:
            await _call(trial, name, {})
            return [picture(trial)]

        return ToolDef(show, name, description, {})

    async def move(moves: str) -> ToolResult:
        before = trial.state().sequence
        await _call(trial, trial.mover, {"moves": moves})
        state = trial.state()
        said = lines(
            [pairs(confirmed_steps=state.sequence - before), moment_of(state, trial.spec.guide)]
        )
        return [ContentText(text=said), picture(trial)]

    replaced = {*_PRINT_THE_BOARD, trial.mover}
    return [
        showing("read_state", "Show the board."),
        showing("navigate_next", "Enter the level again after leaving it, and see the board."),
        ToolDef(move, trial.mover, "Play moves, and see the board.", {"moves": "As left,up*2."}),
        *(tool for tool in text_tools(trial, "show_board") if tool.name not in replaced),
    ]


def picture(trial: TrialRun) -> ContentImage:
    with trial.session() as session:
        seen = session.observe()
    if seen is None:
        raise ToolError("You left the level, so there is no board. Call navigate_next.")
    data = base64.b64encode(png(trial.spec.pictures.scene(seen.board))).decode()
    return ContentImage(image=f"data:image/png;base64,{data}")


def _caller(trial: TrialRun, name: str, withheld: str) -> Any:
    async def execute(**kwargs: Any) -> ToolResult:  # Inspect knows `kwargs` by its name
        kwargs.pop(withheld, None)
        return (await _call(trial, name, kwargs)).for_model()

    return execute


async def _call(trial: TrialRun, name: str, arguments: dict[str, Any]) -> Reply:
    """A ToolError is shown to the model; any other exception would end the sample."""
    try:
        reply = await anyio.to_thread.run_sync(call_tool, trial.workspace, name, arguments)
    except Error as error:
        raise ToolError(str(error)) from None
    if reply.exit_code:
        raise ToolError(reply.for_model())
    return reply
