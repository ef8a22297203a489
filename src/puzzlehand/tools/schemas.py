"""Tools as a model is told of them, kept short because it reads them on every turn."""

from typing import Any, TypedDict

from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.settings import Assist
from puzzlehand.tools.definition import Tool
from puzzlehand.tools.dispatch import offered_tools
from puzzlehand.tools.parameters import Parameter, parameters_of

JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


class ToolSchema(TypedDict):
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema."""


def tool_schemas(
    spec: GameSpec[Any, Any], assist: Assist, *, locked: bool, without: str | None = None
) -> list[ToolSchema]:
    """`without` is an argument to leave out, such as `image` where replies are only text."""
    return [
        _schema_of(tool, without, locked=locked, guarded=assist.allows(Assist.GUIDED))
        for tool in offered_tools(spec, assist, locked=locked)
    ]


def _schema_of(tool: Tool[Any], without: str | None, *, locked: bool, guarded: bool) -> ToolSchema:
    advertised = [
        each
        for each in parameters_of(tool.arguments).values()
        if not each.usage.rare
        and each.name != without
        and not (locked and each.usage.pinned)
        and (guarded or not each.usage.lifts_guard)
    ]
    schema: dict[str, Any] = {
        "type": "object",
        "properties": {each.name: _property_of(each) for each in advertised},
    }
    if required := [each.name for each in advertised if each.required]:
        schema["required"] = required
    return ToolSchema(name=tool.name, description=tool.description, parameters=schema)


def _property_of(parameter: Parameter) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": JSON_TYPES[parameter.kind]}
    if parameter.choices:
        schema["enum"] = list(parameter.choices)
    if parameter.repeated:
        schema = {"type": "array", "items": schema}
    if parameter.default:
        schema["default"] = parameter.default
    return schema | {"description": parameter.description}
