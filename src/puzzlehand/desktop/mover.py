"""One mover per game at a time, across processes, homes and runs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

from puzzlehand.core.hashing import content_hash
from puzzlehand.desktop.errors import DesktopError, GameBusy


@contextmanager
def sole_mover(save_dir: Path) -> Iterator[None]:
    """Hold the right to move in the game that saves to `save_dir`. A crash gives it up."""
    # The lock stays out of the save folder, which Steam Cloud copies between machines.
    game = content_hash(os.fsencode(os.path.normcase(save_dir.resolve())))
    path = platformdirs.user_cache_path("puzzlehand", appauthor=False) / "movers" / f"{game}.lock"
    lock = filelock.FileLock(path, blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise GameBusy(
            "Another call is moving in this game, so nothing was sent.",
            "Let it finish, then read the state.",
        ) from None
    except OSError as error:
        raise DesktopError(
            f"Cannot take the lock {path}: {error.strerror}.", "Allow writing in that folder."
        ) from None
    try:
        yield
    finally:
        lock.release()
