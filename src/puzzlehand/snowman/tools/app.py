"""app_status: whether the real game runs, and what its save last showed."""

from puzzlehand.core.errors import Error
from puzzlehand.snowman.live.installation import Installation, disk_flags, locate
from puzzlehand.snowman.live.link import Link, LiveState
from puzzlehand.snowman.live.options import KeySettings
from puzzlehand.tools.app_status import AppStatus, Facts, StatusArguments, status_of
from puzzlehand.tools.definition import AnyCall, tool


@tool(read_only=True)
def app_status(call: AnyCall, args: StatusArguments) -> AppStatus:
    """Show whether the real game is running, and whether its state can be read."""
    installation, keys = locate(call.settings), KeySettings.of(call.settings)
    facts = {
        "save_dir": str(installation.save_dir),
        **disk_flags(installation),
        **_state_facts(installation, keys),
    }
    return status_of(call, args, installation.app(), keys.method, facts)


def _state_facts(installation: Installation, keys: KeySettings) -> Facts:
    state: LiveState | None = None
    fault = ""
    try:
        state = Link(installation, keys).look()
    except Error as error:
        fault = str(error)
    return {
        "runtime_state_available": state is not None,
        "runtime_state_path": str(installation.progress),
        "runtime_state_error": fault,
        "state_level": state.number if state else None,
        "state_level_name": state.level.name if state else "",
        "state_warning": " ".join(state.warnings) if state else "",
    }
