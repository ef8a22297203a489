"""What differs between operating systems, apart from the keyboard."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Literal

System = Literal["macos", "windows", "linux"]

_CREATE_NEW_PROCESS_GROUP = 0x00000200
_CREATE_NO_WINDOW = 0x08000000


def current_system() -> System:
    """Other Unix systems count as Linux."""
    systems: dict[str, System] = {"darwin": "macos", "win32": "windows"}
    return systems.get(sys.platform, "linux")


def cache_folder() -> Path:
    """For what all of a user's homes share, such as the one keyboard and the one loudspeaker."""
    import platformdirs

    return platformdirs.user_cache_path("puzzlehand", appauthor=False)


def start_detached(
    command: Sequence[str], output: IO[bytes] | None = None
) -> subprocess.Popen[bytes]:
    """Start a process that reads a pipe from us, and shares neither our signals nor our output."""
    on_windows = os.name == "nt"
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=output or subprocess.DEVNULL,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        creationflags=_CREATE_NEW_PROCESS_GROUP | _CREATE_NO_WINDOW if on_windows else 0,
    )
