"""The part of `app_status` that all games share: the process, the focus and the report."""

from contextlib import closing
from typing import Annotated

import msgspec

from puzzlehand.core.errors import Error
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.desktop.apps import App
from puzzlehand.desktop.keyboard import Method
from puzzlehand.desktop.keys import open_keyboard
from puzzlehand.tools.definition import AnyCall, arg

Facts = dict[str, object]


class StatusArguments(msgspec.Struct):
    require_running: Annotated[bool, arg("Fail if the game is not running.", rare=True)] = False


class AppStatus(Report, kw_only=True):
    facts: Facts
    failed: bool

    def text(self) -> str:
        return lines(pairs(**{key: value}) for key, value in self.facts.items())

    def json_value(self) -> object:
        return self.facts

    def exit_status(self) -> int:
        return int(self.failed)


def status_of(
    call: AnyCall, args: StatusArguments, app: App, method: Method, own: Facts
) -> AppStatus:
    """`own` has the game's own facts, among them `runtime_state_available`."""
    facts: Facts = {
        "config_path": str(call.settings.config_path),
        **_process_facts(app),
        **_focus_facts(app, method),
        **own,
    }
    running = bool(facts["running_process_detected"])
    facts["note"] = (
        "The game runs and its state reads."
        if running and own["runtime_state_available"]
        else f"Run: puzzlehand doctor {call.spec.name}"
    )
    return AppStatus(facts=facts, failed=args.require_running and not running)


def _process_facts(app: App) -> Facts:
    names, fault = [], ""
    try:
        names = sorted({process.name for process in app.processes()})
    except OSError as error:
        fault = str(error)
    return {
        "configured_app_name": app.name,
        "known_engine_process_names": list(dict.fromkeys([app.name, *app.aliases])),
        "process_probe_ok": not fault,
        "process_probe_error": fault,
        "running_process_detected": bool(names),
        "running_process_name": names[0] if names else "",
        "matching_process_names": names,
    }


def _focus_facts(app: App, method: Method) -> Facts:
    window, fault = None, ""
    try:
        with closing(open_keyboard(method)) as keyboard:
            window = keyboard.frontmost()
    except Error as error:
        fault = str(error)
    return {
        "frontmost_process": window.label if window else "",
        "frontmost_is_game": app.owns(window),
        "frontmost_probe_error": fault,
    }
