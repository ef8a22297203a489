"""Reading a file that a game rewrites in place, so that it may be late, empty or cut off."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, TypeVar

from puzzlehand.core.files import read_bytes
from puzzlehand.desktop.errors import StaleFile, UnreadableFile

T = TypeVar("T")

_LIVENESS_SECONDS = 0.25
_WRITE_SECONDS = 0.5  # allowed for a write that is under way when the time runs out


def age_of(path: Path) -> float:
    """Seconds since it was last written. A date in the future counts by its distance."""
    try:
        return abs(time.time() - path.stat().st_mtime)
    except OSError:
        return 0.0


class WatchedFile(Generic[T]):
    """`parse` turns the file's bytes into a value, or raises ValueError if they are not whole."""

    def __init__(
        self, path: Path, parse: Callable[[bytes], T], poll_seconds: float = 0.004
    ) -> None:
        self.path = path
        self._parse = parse
        self._poll_seconds = poll_seconds
        self._parsed: tuple[bytes, T] | None = None

    def read(self, timeout: float) -> T:
        """The file's value, as soon as it is whole."""
        return self.wait_for(lambda _: True, timeout)

    def wait_for(
        self,
        accept: Callable[[T], bool],
        timeout: float,
        *,
        steady: float = 0.0,
        check_alive: Callable[[], None] = lambda: None,
    ) -> T:
        """The first whole value that `accept` takes and that then holds for `steady` seconds.

        Raises StaleFile if none comes within `timeout`, or UnreadableFile if the file is then not
        whole. `check_alive` is called a few times a second, and ends the wait by raising.
        """
        deadline = time.monotonic() + timeout
        candidate: T | None = None
        since = 0.0
        for now, value in self._whole_values(timeout, check_alive):
            if not accept(value):
                if now >= deadline:
                    break
                candidate = None
                continue
            if value != candidate:
                candidate, since = value, now
            if now >= min(since, deadline) + steady:
                return value
        raise StaleFile(
            f"{self.path.name} is stale: it did not change within {timeout:g} s.",
            "Check that the game is running, and not paused or in a menu.",
        )

    def _whole_values(
        self, timeout: float, check_alive: Callable[[], None]
    ) -> Iterator[tuple[float, T]]:
        """The time and the value at each poll that finds the file whole."""
        start = checked = whole = time.monotonic()
        while True:
            now = time.monotonic()
            try:
                value = self._value()
            except ValueError as error:
                if now >= max(start + timeout, whole + _WRITE_SECONDS):
                    raise UnreadableFile(
                        f"{self.path.name} is still unreadable after {timeout:g} s: {error}",
                        "If the game has stopped, start it again.",
                    ) from None
            else:
                whole = now
                yield now, value
            if now - checked >= _LIVENESS_SECONDS:
                check_alive()
                checked = now
            time.sleep(self._poll_seconds)

    def _value(self) -> T:
        # Compares bytes, as a rewrite of equal size within one tick of the clock looks unchanged.
        data = read_bytes(self.path)
        if self._parsed is None or self._parsed[0] != data:
            self._parsed = data, self._parse(data)
        return self._parsed[1]
