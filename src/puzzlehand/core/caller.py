"""Who waits for the present call. Long work asks here, at any depth, whether to go on."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from puzzlehand.core.errors import MoveError

KEYS_PLAYED = "keys played"
"""The unit of a mover's progress."""


class Cancelled(MoveError):
    def __init__(self) -> None:
        super().__init__("cancel_requested", "The call was cancelled, and went no further.")


class Caller:
    """As it stands, one that names tools and arguments as MCP does, and waits to the end."""

    def __init__(self, *, in_shell: bool = False) -> None:
        self.in_shell = in_shell
        """Whether advice should be spelled as commands and flags."""

    def has_cancelled(self) -> bool:
        return False

    def tell_progress(self, done: int, total: int | None, unit: str) -> None:
        pass


_CALLER = ContextVar("caller", default=Caller())  # noqa: B039 (never changed)


def caller() -> Caller:
    return _CALLER.get()


@contextmanager
def called_by(new: Caller) -> Iterator[None]:
    token = _CALLER.set(new)
    try:
        yield
    finally:
        _CALLER.reset(token)


def stop_if_cancelled() -> None:
    if caller().has_cancelled():
        raise Cancelled


def search_progress(states: int) -> None:
    """The `progress` of a search that a tool runs."""
    stop_if_cancelled()
    caller().tell_progress(states, None, "positions searched")
