"""Calls a tool by name: checks its arguments and the assist level, and renders its answer."""

import math
import pkgutil
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any

import msgspec

from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.caller import caller
from puzzlehand.core.errors import Error, MoveError, Refusal
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.core.settings import Assist, Settings
from puzzlehand.runs import events
from puzzlehand.runs.header import names_with_seeds
from puzzlehand.runs.workspace import Workspace
from puzzlehand.tools.arguments import as_declared
from puzzlehand.tools.definition import Answered, AnyCall, Call, Tool
from puzzlehand.tools.parameters import (
    Parameter,
    RunOptions,
    all_parameters,
    option_parameters,
    parameters_of,
)
from puzzlehand.tools.reply import Reply

_LONGEST_KEPT = 100_000
"""Characters of a reply or of a call's arguments that are journalled."""
_NOT_JSON = (UnicodeError, TypeError, OverflowError, RecursionError)
_imported = cache(pkgutil.resolve_name)


class MoveFailure(Report, kw_only=True):
    check: str = "error"
    reason: str
    message: str

    def text(self) -> str:
        return lines([pairs(check=self.check, reason=self.reason), self.message])

    def exit_status(self) -> int:
        return 1


def find_tool(spec: GameSpec[Any, Any], name: str) -> Tool[Any]:
    if name not in spec.tools:
        advice = (
            _guess(name, spec.tools) or f" See: puzzlehand {spec.name} --help" * caller().in_shell
        )
        raise Refusal(f"There is no tool {name[:60]!r}.{advice}")
    found: Tool[Any] = _imported(spec.tools[name])
    return found


def offered_tools(
    spec: GameSpec[Any, Any], assist: Assist, *, locked: bool = False
) -> list[Tool[Any]]:
    """What a server lists at this assist level."""
    names = (name for name in spec.tools if not (locked and name == "set_current_run_id"))
    tools = (find_tool(spec, name) for name in names)
    return [tool for tool in tools if tool.listed and assist.allows(tool.needs(locked=locked))]


def call_tool(workspace: Workspace[Any, Any], name: str, given: Mapping[str, Any]) -> Reply:
    """Raises puzzlehand.Error for bad usage and for faults that leave nothing to report."""
    workspace.refuse_further_calls()
    try:
        return _answer(workspace, name, given)
    except Error as error:
        with suppress(Error):
            refused = _called(workspace, name, given, error.exit_code, f"error: {error}")
            _note(workspace, _settings_named(workspace, given), given, refused, [])
        raise


def _answer(workspace: Workspace[Any, Any], name: str, given: Mapping[str, Any]) -> Reply:
    spec = workspace.spec
    tool = find_tool(spec, name)
    given = _accepted(given, all_parameters(spec, tool), tool, workspace.locked)
    arguments = _convert(given, tool.arguments, tool)
    options = {
        name: value
        for group in (RunOptions, spec.real_game.options)
        if not given.keys().isdisjoint(parameters_of(group))
        for name, value in msgspec.structs.asdict(_convert(given, group, tool)).items()
        if name in given
    }
    with ExitStack() as cleanup:
        dry_run = getattr(arguments, "dry_run", False)
        call = Call(workspace, workspace.settings(options), given, cleanup, dry_run=dry_run)
        _enforce_assist(call, tool)
        reply = Reply(_run(call, tool, arguments), call.notices, bool(options.get("raw_json")))
        header = call.session.state.header if call.has_session else workspace.header(call.settings)
        if header:
            reply.hidden = names_with_seeds(header)
        called = _called(workspace, name, given, reply.exit_code, reply.render())
        if call.has_session and not dry_run:
            _journal(call, called)
            return reply
    _note(workspace, call.settings, given, called, call.notices)
    return reply


def _run(call: AnyCall, tool: Tool[Any], arguments: msgspec.Struct) -> Report:
    try:
        return tool.run(call, arguments)
    except Answered as answer:
        return answer.report
    except MoveError as error:
        return MoveFailure(reason=error.reason, message=str(error))


def _called(
    workspace: Workspace[Any, Any], name: str, given: Mapping[str, Any], exit_code: int, reply: str
) -> events.Called:
    """A refused call may hold anything, of any size."""
    options = option_parameters(workspace.spec)
    arguments = {key: value for key, value in given.items() if key not in options}
    try:
        fits = len(msgspec.json.encode(arguments)) <= _LONGEST_KEPT
    except _NOT_JSON:
        fits = False
    texts = (text.encode(errors="replace").decode() for text in (name[:80], reply[:_LONGEST_KEPT]))
    name, reply = texts
    return events.Called(name, arguments if fits else {}, exit_code, reply)


def _journal(call: AnyCall, called: events.Called) -> None:
    run = call.session.run
    run.add(called)
    if call.session.has_news and not run.state.header.trial:
        run.commit()
        try:
            call.spec.run_files.write(run.folder)
        except (Error, OSError) as error:
            call.notices.append(f"{error} The journal has everything.")


def _note(
    workspace: Workspace[Any, Any],
    settings: Settings,
    given: Mapping[str, Any],
    called: events.Called,
    notices: list[str],
) -> None:
    """A dry run leaves no trace, unless it is the run's own locked agent that calls."""
    if workspace.locked or not given.get("dry_run"):
        workspace.note_call(settings, called, notices)


def _settings_named(workspace: Workspace[Any, Any], given: Mapping[str, Any]) -> Settings:
    """Those of the run that a refused call was meant for."""
    keys = () if workspace.locked else ("run_id", "config")
    return workspace.settings({key: given[key] for key in keys if isinstance(given.get(key), str)})


def _enforce_assist(call: AnyCall, tool: Tool[Any]) -> None:
    locked = call.workspace.locked
    needed = tool.needs(locked=locked)
    if needed is Assist.BARE or (tool.open_between_attempts and not _in_attempt(call)):
        return
    if not (level := call.workspace.assist(call.settings)).allows(needed):
        raise Refusal(
            f"{tool.name} needs assist level {needed}, and this {'locked ' * locked}run is "
            f"fixed to {level}. Nothing changed; play on without it, or start a run with "
            f"--assist {needed}."
        )


def _in_attempt(call: AnyCall) -> bool:
    if call.workspace.header(call.settings) is None:
        return call.workspace.locked
    state = call.session.state
    attempt = state.attempt
    if state.benchmark or call.workspace.locked:
        return True
    if attempt is None or attempt.place.is_map or attempt.passed:
        return False
    totals = state.level_totals[attempt.place.key]  # its steps outlast a restart
    return bool(attempt.keys or (totals.total_steps and not totals.first_pass))


def _accepted(
    given: Mapping[str, Any], parameters: dict[str, Parameter], tool: Tool[Any], locked: bool
) -> dict[str, Any]:
    if locked and not tool.listed:
        raise Refusal(f"{tool.name} is not served by a locked server. Nothing changed.")
    accepted = {}
    for name, value in given.items():
        if name not in parameters:
            own = [key for key, each in parameters.items() if not each.usage.rare]
            raise Refusal(
                f"{tool.name} has no argument {name[:60]!r}. Nothing changed."
                f"{_guess(name, parameters)} It takes: {', '.join(own) or 'no arguments'}."
            )
        pinned = locked and parameters[name].usage.pinned
        if (declared := as_declared(parameters[name], value)) is None or (
            pinned and declared is False
        ):
            continue
        if pinned:
            raise Refusal(f"This server is locked to its run, so {name!r} is refused. Omit it.")
        accepted[name] = declared
    return accepted


def _convert(given: dict[str, Any], shape: type[msgspec.Struct], tool: Tool[Any]) -> Any:
    parameters = parameters_of(shape)
    values = {name: value for name, value in given.items() if name in parameters}
    try:
        msgspec.json.encode(values)  # what is not JSON could not be journalled
        converted = msgspec.convert(values, shape, strict=False)
    except (msgspec.ValidationError, *_NOT_JSON) as error:
        raise Refusal(f"{tool.name}: {error}. Nothing changed; correct that argument.") from None
    for name in values:
        value = getattr(converted, name)
        least = -(2**63) if parameters[name].usage.signed else 0
        if isinstance(value, int | float) and not (least <= value < 2**63 and math.isfinite(value)):
            raise Refusal(f"{tool.name}: {name} is out of range. Give a number from 0 up.")
    return converted


def _guess(name: str, known: Iterable[str]) -> str:
    import difflib

    close = difflib.get_close_matches(name, list(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""
