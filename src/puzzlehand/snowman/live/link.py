"""The two channels to the real game: keys go in, and its save comes out."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from puzzlehand.desktop.errors import StaleFile, StateDrift, key_in_flight
from puzzlehand.desktop.keyboard import Key
from puzzlehand.desktop.keys import GameKeys
from puzzlehand.desktop.mover import sole_mover
from puzzlehand.desktop.watch import WatchedFile, age_of
from puzzlehand.snowman.board import Board, Point
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.live.installation import Installation
from puzzlehand.snowman.live.options import KeySettings
from puzzlehand.snowman.save.progress import RETRY_SECONDS, Progress, parse_progress
from puzzlehand.snowman.save.reconstruction import reconstruct

_STEADY_SECONDS = 0.15  # a change that we could not foresee may reach the save in two writes


class LiveState(msgspec.Struct, frozen=True):
    """What the save says of the room that the player is in."""

    number: int
    level: SnowmanLevel
    boards: tuple[Board, ...]
    """The save may fit several."""
    warnings: tuple[str, ...]

    def board_nearest(self, known: Board) -> Board:
        cells = "".join(known.cells)
        return min(self.boards, key=lambda board: sum(map(str.__ne__, "".join(board.cells), cells)))


class Link:
    save: Progress
    """As last seen whole."""

    def __init__(self, installation: Installation, settings: KeySettings) -> None:
        self.garden = installation.garden()
        installation.require_save()
        self._installation = installation
        self.app = installation.app()
        self._settings = settings
        self._save = WatchedFile(installation.progress, self._sight)
        self._keys = GameKeys(self.app, settings.method, settings.hold_ms)
        self._next_key_at = 0.0

    @property
    def frontmost(self) -> str | None:
        return self._keys.front.label if self._keys.front else None

    @property
    def spawn(self) -> Point | None:
        """Where a reset puts the player."""
        return self.save.room(self.save.level).reset_spawn

    def look(self) -> LiveState:
        return self._save.read(max(RETRY_SECONDS, self._settings.timeout))

    @contextmanager
    def control(self) -> Iterator[None]:
        """Be the one mover, with the game in front."""
        with sole_mover(self._installation.save_dir), self._keys:
            if self._settings.activate:
                self._keys.focus(self._settings.pre_delay)
            # The last call's last key needs its pause too, and the save tells when that was.
            since_save = age_of(self._installation.progress)
            self._next_key_at = time.monotonic() + self._settings.input_delay - since_save
            yield

    def press(self, key: Key, before: LiveState, expected: Board | None) -> LiveState:
        """Send one key, once, and return what the save comes to show: `before` if nothing new.

        Only `expected` ends the wait at once, since any other change may be half of one.
        """
        time.sleep(max(0.0, self._next_key_at - time.monotonic()))
        if self.look() != before:
            raise StateDrift.after()
        self._keys.press(key)
        self._next_key_at = time.monotonic() + self._settings.input_delay
        with key_in_flight():
            if expected is None:
                return self._await(lambda seen: seen != before, _STEADY_SECONDS)
            return self._await(lambda seen: seen != before and expected in seen.boards)

    def unconfirmed(self, action: str) -> StaleFile:
        return StaleFile(
            f"The save is stale: it did not show '{action}' within {self._settings.timeout:g} s, "
            "and the key was not sent again.",
            "Read the state before going on; the game may be paused, or the player leaning.",
            key_sent=True,
        )

    def _await(self, accept: Callable[[LiveState], bool], steady: float = 0.0) -> LiveState:
        timeout, alive = self._settings.timeout, self._keys.require_game
        try:
            return self._save.wait_for(accept, timeout, steady=steady, check_alive=alive)
        except StaleFile:
            alive()
            return self.look()

    def _sight(self, data: bytes) -> LiveState:
        progress = parse_progress(data, self._installation.progress)
        level = self.garden.load(str(progress.level))
        found = reconstruct(level, progress.room(progress.level))
        self.save = progress
        return LiveState(progress.level, level, found.boards, found.warnings)
