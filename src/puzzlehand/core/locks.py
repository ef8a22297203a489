"""A lock between processes that the system releases when its holder dies.

The filelock package does this too, but importing it takes a fifth of a CLI call's time.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from puzzlehand.core.errors import Error, MoveError

PATIENCE = 60.0  # seconds

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:  # Wine gives no error number for a lock that is held
            raise BlockingIOError from None

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def file_lock(path: Path, guarded: str, patience: float = PATIENCE) -> Iterator[None]:
    """Hold `path`, waiting up to `patience` seconds. `guarded` names what it protects."""
    descriptor = _open(path)
    try:
        deadline = time.monotonic() + patience
        while not _try_to_take(descriptor):
            if time.monotonic() >= deadline:
                raise MoveError(
                    "execution_busy",
                    f"Another call is using {guarded}. Nothing changed; try again when it ends.",
                )
            time.sleep(0.002)
        yield
    finally:
        os.close(descriptor)


def _try_to_take(descriptor: int) -> bool:
    try:
        _take(descriptor)
    except BlockingIOError:
        return False
    return True


def _open(path: Path) -> int:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Read access is enough to lock, so a run in a read-only home can still be looked at.
        return os.open(path, os.O_RDONLY | os.O_CREAT, 0o666)
    except OSError as error:
        raise Error(
            f"Cannot write in {path.parent}: {error.strerror}. Nothing changed; make room, allow "
            "writing, or set PUZZLEHAND_HOME to another folder."
        ) from None
