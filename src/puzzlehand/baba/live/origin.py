"""Where a live state was read, in the words of the original project's read_state."""

from contextlib import suppress

from puzzlehand.baba.live.link import Link
from puzzlehand.baba.live.saves import read_progress
from puzzlehand.baba.live.state import LiveState
from puzzlehand.backends.protocol import Origin
from puzzlehand.core.errors import Error


def origin_of(link: Link, state: LiveState) -> Origin:
    storage, path = "save" if link.channel_name == "exporter" else "bridge", str(link.state_path)
    origin = {"state_path": path, "state_storage": storage}
    with suppress(Error):
        progress = read_progress(link.save_dir)
        origin["save_previous"] = f"{progress.world}/{progress.previous} slot={progress.slot}"
        if warning := progress.mismatch(state.world, state.level):
            origin["state_warning"] = warning
    counters = {
        "source": state.source,
        "turn": state.turn,
        "sequence": state.sequence,
        "last_command": state.last_command,
        "last_player": state.last_player,
        "storage": storage,
        "storage_path": path,
    }
    return Origin(
        origin, counters | ({"level_name": state.name} if state.name else {}), state.zlayers
    )
