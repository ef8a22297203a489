"""app_status: whether the real game runs, and what it last showed."""

from puzzlehand.baba.live.config import disk_flags
from puzzlehand.baba.live.link import Link
from puzzlehand.baba.live.saves import Progress, read_progress
from puzzlehand.baba.live.state import LiveState
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.core.errors import Error
from puzzlehand.tools.app_status import AppStatus, Facts, StatusArguments, status_of
from puzzlehand.tools.definition import tool


@tool(read_only=True)
def app_status(call: BabaCall, args: StatusArguments) -> AppStatus:
    """Show whether the real game is running, and whether its state can be read."""
    link = Link(call.settings)
    facts = {"save_dir": str(link.save_dir), **disk_flags(link.installation), **_state_facts(link)}
    return status_of(call, args, link.app, link.timing.method, facts)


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
