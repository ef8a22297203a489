"""Waiting for the real game's next state, or for a state file to be written again."""

import time
from collections.abc import Callable
from pathlib import Path

from puzzlehand.baba.live.errors import StateUnchanged
from puzzlehand.baba.live.link import Link
from puzzlehand.core.caller import stop_if_cancelled

_POLL_SECONDS = 0.05


def await_next_state(link: Link, state_file: Path | None, since_mtime: float | None) -> None:
    """Next after now, or after the time `since_mtime` at which a file was written."""
    if state_file is None and link.channel_name == "bridge":
        # The mod writes only when asked, so its file's date says nothing.
        first = link.channel.read()
        _poll(lambda: link.channel.read().inputs != first.inputs, link.timing.timeout)
    else:
        path = state_file or link.state_path
        since = _written_at(path) if since_mtime is None else since_mtime
        _poll(lambda: _written_at(path) > since, link.timing.timeout)


def _written_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def _poll(has_changed: Callable[[], bool], timeout: float) -> None:
    deadline = time.monotonic() + timeout
    while not has_changed():
        if time.monotonic() > deadline:
            raise StateUnchanged(
                f"No new state came within {timeout:g} s.", "Read without wait to see the last."
            )
        stop_if_cancelled()
        time.sleep(_POLL_SECONDS)
