"""A tool's arguments as data, from which the CLI, the MCP schemas and the reference are made."""

import typing
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any

import msgspec

from puzzlehand.backends.spec import GameSpec
from puzzlehand.tools.definition import Live, Tool, Usage, arg


class RunOptions(msgspec.Struct):
    """Accepted by every tool of every game."""

    raw_json: Annotated[bool, arg("Answer in JSON.", rare=True, flags=("--json",))] = False
    config: Annotated[str, arg("The game's JSON config file.", rare=True, pinned=True)] = ""
    run_id: Annotated[str, arg("The run to use.", rare=True, pinned=True)] = ""
    backend: Annotated[str, arg("sim or live.", rare=True, pinned=True)] = ""
    pack: Annotated[str, arg("A built-in pack or a folder of levels.", rare=True, pinned=True)] = ""
    assist: Annotated[str, arg("bare, guided or solver.", rare=True, pinned=True)] = ""
    seed: Annotated[int | None, arg("The simulator's seed.", rare=True, pinned=True)] = None
    campaign: Annotated[
        bool | None, arg("Play the pack as a world, by its maps.", rare=True, pinned=True)
    ] = None
    campaign_save: Annotated[
        str, arg("A real save for a new campaign to start from.", rare=True, pinned=True)
    ] = ""
    command_timeout_seconds: Annotated[  # the original's clients send it to every tool
        float | None,
        arg("Send no further key after this long.", rare=True, flags=("--command-timeout",)),
    ] = None


class Parameter(msgspec.Struct, frozen=True):
    name: str
    kind: type
    """str, int, float or bool; of each item if `repeated`."""
    repeated: bool
    choices: tuple[str, ...]
    required: bool
    default: object
    description: str
    usage: Usage

    @property
    def flags(self) -> tuple[str, ...]:
        return self.usage.flags or (f"--{self.name.replace('_', '-')}",)


@cache
def parameters_of(arguments: type) -> dict[str, Parameter]:
    return {field.name: _parameter(field) for field in msgspec.structs.fields(arguments)}


@cache
def option_parameters(spec: GameSpec[Any, Any]) -> dict[str, Parameter]:
    return {**parameters_of(RunOptions), **parameters_of(spec.real_game.options)}


def all_parameters(spec: GameSpec[Any, Any], tool: Tool[Any]) -> dict[str, Parameter]:
    """The tool's own, then the options that act on it and that it does not itself declare."""
    return _with_options(tool.arguments, spec.real_game.options, tool.live)


@cache
def _with_options(arguments: type, options: type, live: Live) -> dict[str, Parameter]:
    own, others = parameters_of(arguments), parameters_of(RunOptions) | parameters_of(options)
    return own | {key: it for key, it in others.items() if key not in own and it.usage.live <= live}


def _parameter(field: msgspec.structs.FieldInfo) -> Parameter:
    kind, meta = typing.get_args(field.type)[:2]
    if typing.get_origin(kind) in (UnionType, typing.Union):
        kind = next(member for member in typing.get_args(kind) if member is not NoneType)
    if repeated := typing.get_origin(kind) is list:
        (kind,) = typing.get_args(kind)
    choices = typing.get_args(kind) if typing.get_origin(kind) is typing.Literal else ()
    return Parameter(
        name=field.name,
        kind=str if choices else kind,
        repeated=repeated,
        choices=choices,
        required=field.required or meta.extra["usage"].essential,
        default=None if field.default is msgspec.NODEFAULT else field.default,
        description=meta.description,
        usage=meta.extra["usage"],
    )
