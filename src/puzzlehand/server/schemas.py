"""Tool definitions as MCP lists them, kept short because a model reads them on every turn."""

from typing import Any

from mcp import types

from puzzlehand.tools.definition import Tool
from puzzlehand.tools.parameters import Parameter, parameters_of

_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


def describe(tool: Tool[Any], *, locked: bool, live: bool, guarded: bool) -> types.Tool:
    advertised = [
        each
        for each in parameters_of(tool.arguments).values()
        if not each.usage.rare
        and not (locked and each.usage.pinned)
        and (guarded or not each.usage.lifts_guard)
    ]
    schema: dict[str, Any] = {
        "type": "object",
        "properties": {each.name: _schema(each) for each in advertised},
    }
    if required := [each.name for each in advertised if each.required]:
        schema["required"] = required
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=schema,
        annotations=_hints(tool, live),
    )


def _hints(tool: Tool[Any], live: bool) -> types.ToolAnnotations:
    """MCP reads the destructive and idempotent hints only of tools that are not read-only."""
    if tool.read_only:
        return types.ToolAnnotations(read_only_hint=True, open_world_hint=live)
    return types.ToolAnnotations(destructive_hint=tool.destructive, open_world_hint=live)


def _schema(parameter: Parameter) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": _JSON_TYPES[parameter.kind]}
    if parameter.choices:
        schema["enum"] = list(parameter.choices)
    if parameter.repeated:
        schema = {"type": "array", "items": schema}
    if parameter.default:
        schema["default"] = parameter.default
    return schema | {"description": parameter.description}
