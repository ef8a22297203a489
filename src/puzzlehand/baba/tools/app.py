"""app_status: whether the real game runs, and what it last showed."""

from contextlib import closing
from typing import Annotated

import msgspec

from puzzlehand.baba.live.config import disk_flags
from puzzlehand.baba.live.link import ENGINE_NAMES, Link
from puzzlehand.baba.live.saves import Progress, read_progress
from puzzlehand.baba.live.state import LiveState
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.core.errors import Error
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.desktop.keys import open_keyboard
from puzzlehand.tools.definition import arg, tool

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


@tool(read_only=True)
def app_status(call: BabaCall, args: StatusArguments) -> AppStatus:
    """Show whether the real game is running, and whether its state can be read."""
    link = Link(call.settings)
    facts: Facts = {
        "config_path": str(call.settings.config_path),
        **_process_facts(link),
        **_focus_facts(link),
        "save_dir": str(link.save_dir),
        **disk_flags(link.installation),
        **_state_facts(link),
    }
    running = bool(facts["running_process_detected"])
    healthy = running and facts["runtime_state_available"]
    facts["note"] = (
        "The game runs and its state reads." if healthy else "Run: puzzlehand doctor baba"
    )
    return AppStatus(facts=facts, failed=args.require_running and not running)


def _process_facts(link: Link) -> Facts:
    names, fault = [], ""
    try:
        names = sorted({process.name for process in link.app.processes()})
    except OSError as error:
        fault = str(error)
    return {
        "configured_app_name": link.app.name,
        "known_engine_process_names": list(dict.fromkeys([link.app.name, *ENGINE_NAMES])),
        "process_probe_ok": not fault,
        "process_probe_error": fault,
        "running_process_detected": bool(names),
        "running_process_name": names[0] if names else "",
        "matching_process_names": names,
    }


def _focus_facts(link: Link) -> Facts:
    window, fault = None, ""
    try:
        with closing(open_keyboard(link.timing.method)) as keyboard:
            window = keyboard.frontmost()
    except Error as error:
        fault = str(error)
    return {
        "frontmost_process": window.label if window else "",
        "frontmost_is_game": link.app.owns(window),
        "frontmost_probe_error": fault,
    }


def _state_facts(link: Link) -> Facts:
    progress: Progress | None = None
    state: LiveState | None = None
    path, fault = None, ""
    try:
        progress = read_progress(link.save_dir)
        path = link.state_path
        state = link.channel.read()
    except Error as error:
        fault = str(error)
    mismatch = state and progress and progress.mismatch(state.world, state.level)
    return {
        "save_slot": progress and progress.slot,
        "save_previous_world": progress.world if progress else "",
        "save_previous_level": progress.previous if progress else "",
        "channel": link.channel_name,
        "runtime_state_available": state is not None,
        "runtime_state_path": str(path or ""),
        "runtime_state_file_exists": bool(path and path.exists()),
        "runtime_state_error": fault,
        "state_world": state.world if state else "",
        "state_level": state.level if state else "",
        "state_level_name": state.name if state else "",
        "state_turn": state and state.turn,
        "state_source": state.source if state else "",
        "state_last_command": state.last_command if state else "",
        "state_matches_save_previous": state and not mismatch,
        "state_warning": " ".join(filter(None, [*state.notes, mismatch or ""])) if state else "",
    }
