"""One mover per game at a time, across processes, homes and runs."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from puzzlehand.core.errors import MoveError
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.locks import file_lock
from puzzlehand.desktop.errors import GameBusy
from puzzlehand.desktop.system import cache_folder


@contextmanager
def sole_mover(save_dir: Path) -> Iterator[None]:
    """Hold the right to move in the game that saves to `save_dir`. A crash gives it up."""
    # The lock stays out of the save folder, which Steam Cloud copies between machines.
    game = content_hash(os.fsencode(os.path.normcase(save_dir.resolve())))
    path = cache_folder() / "movers" / f"{game}.lock"
    with ExitStack() as held:
        try:
            held.enter_context(file_lock(path, "the game", patience=0))
        except MoveError:
            raise GameBusy(
                "Another call is moving in this game, so nothing was sent.",
                "Let it finish, then read the state.",
            ) from None
        yield
