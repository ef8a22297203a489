"""A call that a reply recommends, spelled as its reader would make it: in a shell, or over MCP."""

import json
import shlex
from collections.abc import Mapping

from puzzlehand.core.caller import caller
from puzzlehand.tools.definition import AnyCall
from puzzlehand.tools.dispatch import find_tool
from puzzlehand.tools.parameters import parameters_of


def spell_undo(call: AnyCall, steps: int) -> str:
    several = {"steps": steps, "allow_multi_step": True} if steps > 1 else {}
    return spell_call(call, "undo_moves", several)


def command_of(call: AnyCall, tool_name: str) -> str:
    return f"puzzlehand {call.spec.name} {tool_name.replace('_', '-')}"


def spell_call(call: AnyCall, tool_name: str, arguments: Mapping[str, object]) -> str:
    name = command_of(call, tool_name) if caller().in_shell else tool_name
    return f"{name} {spell_arguments(call, tool_name, arguments)}" if arguments else name


def spell_arguments(call: AnyCall, tool_name: str, arguments: Mapping[str, object]) -> str:
    if not caller().in_shell:
        return json.dumps(arguments, ensure_ascii=False, separators=(",", ":"))
    parameters = parameters_of(find_tool(call.spec, tool_name).arguments)
    words: list[str] = []
    for name, given in arguments.items():
        flag = [] if parameters[name].usage.positional else [parameters[name].flags[0]]
        for value in given if isinstance(given, list) else [given]:
            words += flag if value is True else [*flag, str(value)]
    return shlex.join(words)
