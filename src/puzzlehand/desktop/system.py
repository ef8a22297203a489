"""Which operating system this is, and starting processes that outlive this one."""

import os
import subprocess
import sys
from collections.abc import Sequence
from typing import IO, Literal

System = Literal["macos", "windows", "linux"]

_CREATE_NEW_PROCESS_GROUP = 0x00000200
_CREATE_NO_WINDOW = 0x08000000


def current_system() -> System:
    """Other Unix systems count as Linux."""
    systems: dict[str, System] = {"darwin": "macos", "win32": "windows"}
    return systems.get(sys.platform, "linux")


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
