"""Where a live state was read, in the words of the original project's read_state."""

from collections.abc import Mapping
from contextlib import suppress

import msgspec

from puzzlehand.baba.live.backend import LiveBackend
from puzzlehand.baba.live.saves import read_progress
from puzzlehand.baba.view.snapshot import Meta
from puzzlehand.core.errors import Error


def describe_origin(backend: object, meta: Meta) -> tuple[Meta, dict[str, str], Mapping[int, int]]:
    """`meta` with the game's own counters, lines to print first, and each unit's drawing layer."""
    assert isinstance(backend, LiveBackend)
    link, state = backend.link, backend.state
    storage, path = "save" if link.channel_name == "exporter" else "bridge", str(link.state_path)
    origin = {"state_path": path, "state_storage": storage}
    with suppress(Error):
        progress = read_progress(link.save_dir)
        origin["save_previous"] = f"{progress.world}/{progress.previous} slot={progress.slot}"
        if warning := progress.mismatch(state.world, state.level):
            origin["state_warning"] = warning
    meta = msgspec.structs.replace(
        meta,
        source=state.source,
        turn=state.turn,
        sequence=state.sequence,
        last_command=state.last_command,
        last_player=state.last_player,
        level_name=state.name or meta.level_name,
        storage=storage,
        storage_path=path,
    )
    return meta, origin, state.zlayers
