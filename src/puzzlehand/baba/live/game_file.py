"""Reading one of the files that the game empties and rewrites while we look."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from puzzlehand.baba.ini import Ini, parse_ini
from puzzlehand.baba.live.errors import StateUnreadable
from puzzlehand.core.files import decode_text
from puzzlehand.desktop.errors import UnreadableFile
from puzzlehand.desktop.watch import WatchedFile, age_of

T = TypeVar("T")

_STEADY_SECONDS = 0.025
"""Longer than a frame, within which the game may rewrite a file many times."""
_UNFINISHED_LINE_SECONDS = 0.3
"""A last line with no line end may be cut off in the middle of its value."""


def parse_game_ini(data: bytes) -> Ini:
    sections = parse_ini(decode_text(data, "the file", errors="replace"))
    if not any(sections.values()):
        raise ValueError("it is empty, or not one of the game's files.")
    return sections


class GameFile(Generic[T]):
    """`interpret` raises ValueError if something that it needs is not there."""

    def __init__(self, path: Path, interpret: Callable[[Ini], T]) -> None:
        self.path = path
        self._interpret = interpret
        self._watched = WatchedFile(path, self._parse)

    def read(self, timeout: float = 3.0) -> T:
        return self.wait_for(lambda _: True, timeout)

    def wait_for(
        self,
        accept: Callable[[T], bool],
        timeout: float,
        check_alive: Callable[[], None] = lambda: None,
    ) -> T:
        """The first whole, steady value that `accept` takes. Raises StaleFile if none comes."""
        try:
            value = self._watched.wait_for(accept, timeout, check_alive=check_alive)
            if (
                age_of(self.path) > _UNFINISHED_LINE_SECONDS
                and self._watched.read(timeout) is value
            ):
                return value
            return self._watched.wait_for(
                accept, timeout, steady=_STEADY_SECONDS, check_alive=check_alive
            )
        except UnreadableFile as error:
            raise StateUnreadable(error.cause, error.fix) from None

    def _parse(self, data: bytes) -> T:
        if not data.endswith((b"\n", b"\r")) and age_of(self.path) < _UNFINISHED_LINE_SECONDS:
            raise ValueError("its last line is unfinished.")
        return self._interpret(parse_game_ini(data))
