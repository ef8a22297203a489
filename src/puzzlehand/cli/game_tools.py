"""`puzzlehand GAME TOOL`: a command for each tool, made from its definition."""

from typing import Any

import click
from click.core import ParameterSource

from puzzlehand.cli.output import file_ending, finish
from puzzlehand.core.caller import Caller, called_by
from puzzlehand.core.files import replace_file, user_path
from puzzlehand.core.settings import find_home
from puzzlehand.registry import AnySpec
from puzzlehand.runs.workspace import Workspace
from puzzlehand.tools.definition import Tool
from puzzlehand.tools.dispatch import call_tool, find_tool
from puzzlehand.tools.parameters import Parameter, all_parameters, parameters_of
from puzzlehand.tools.reply import Reply


class GameTools(click.Group):
    def __init__(self, spec: AnySpec) -> None:
        super().__init__(spec.name, help=f"Play {spec.title}, one tool call at a time.")
        self._spec = spec

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name.replace("_", "-") for name in self._spec.tools]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        with called_by(Caller(in_shell=True)):
            return _ToolCommand(self._spec, find_tool(self._spec, cmd_name.replace("-", "_")))


class _ToolCommand(click.Command):
    def __init__(self, spec: AnySpec, tool: Tool[Any]) -> None:
        self._spec = spec
        self._tool = tool
        self._parameters = all_parameters(spec, tool)
        super().__init__(
            tool.name.replace("_", "-"),
            help=tool.description,
            params=[part for each in self._parameters.values() for part in _click_parameters(each)],
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        flags = {flag for it in self._parameters.values() if it.usage.phrase for flag in it.flags}
        joined: list[str] = []
        for word in args:
            if len(joined) > 1 and joined[-2] in flags and not word.startswith("-"):
                joined[-1] += f" {word}"
            else:
                joined.append(word)
        return super().parse_args(ctx, joined)

    def invoke(self, ctx: click.Context) -> None:
        given = {}
        for name, parameter in self._parameters.items():
            for key in (name, _flag_twin(name)):
                if ctx.get_parameter_source(key) is ParameterSource.COMMANDLINE:
                    given[name] = _tool_value(parameter, ctx.params[key])
            if name not in given and parameter.usage.script_default is not None:
                given[name] = parameter.usage.script_default
        finish(self._answer(ctx, given))

    def _answer(self, ctx: click.Context, given: dict[str, object]) -> Reply:
        with called_by(Caller(in_shell=True)):
            reply = call_tool(Workspace(self._spec), self._tool.name, given)
        if picture := reply.report.png():
            switch = next(it for it in self._parameters.values() if it.usage.names_picture)
            path = user_path(ctx.params[switch.name]).absolute()
            replace_file(path, picture)
            reply.notices.append(f"The picture is in {path}")
        return reply

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        own = parameters_of(self._tool.arguments)
        sections: dict[str, list[tuple[str, str]]] = {"Options": [], "Settings": []}
        for part in self.get_params(ctx):
            if isinstance(part, click.Option) and (record := part.get_help_record(ctx)):
                is_own = (part.name or "").removesuffix("_flag") in own or part.name == "raw_json"
                sections["Options" if is_own else "Settings"].append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)


def _flag_twin(name: str) -> str:
    return f"{name}_flag"


def _click_parameters(parameter: Parameter) -> list[click.Parameter]:
    """A positional argument may also be given as a flag, as its MCP name suggests."""
    if not parameter.usage.positional:
        return [_option(parameter, parameter.name)]
    metavar = parameter.name.upper() if parameter.required else f"[{parameter.name.upper()}]"
    words = -1 if parameter.repeated or parameter.usage.commas else 1
    positional = click.Argument([parameter.name], required=False, nargs=words, metavar=metavar)
    return [positional, _option(parameter, _flag_twin(parameter.name))]


def _option(parameter: Parameter, name: str) -> click.Option:
    usage = parameter.usage
    default = parameter.default if usage.script_default is None else usage.script_default
    help_text = parameter.description + (f" [default: {default}]" if default else "")
    if usage.names_picture:
        return click.Option(
            [*parameter.flags, name],
            is_flag=False,
            flag_value=str(find_home() / "board.png"),
            metavar="[FILE.png]",
            callback=file_ending(".png"),
            help=f"{help_text} [default file: board.png in the home]",
        )
    if parameter.kind is bool:
        negation = f"/--no-{parameter.flags[0][2:]}" if parameter.default else ""
        spellings = [parameter.flags[0] + negation, *parameter.flags[1:]]
        return click.Option([*spellings, name], is_flag=True, help=help_text)
    optional_value: dict[str, Any] = (
        {"is_flag": False, "flag_value": usage.alone} if usage.alone else {}
    )
    return click.Option(
        [*parameter.flags, name],
        type=click.Choice(parameter.choices) if parameter.choices else parameter.kind,
        multiple=parameter.repeated,
        nargs=usage.words,
        help=help_text,
        **optional_value,
    )


def _tool_value(parameter: Parameter, value: Any) -> object:
    if parameter.usage.names_picture:
        return True
    if parameter.usage.positional and isinstance(value, tuple) and not parameter.repeated:
        return " ".join(value)  # moves that the shell parted at their spaces
    values = list(value) if parameter.repeated else [value]
    if parameter.usage.words > 1:
        values = [" ".join(words) for words in values]
    return values if parameter.repeated else values[0]
