"""What can go wrong between us and a running game. `reason` is a code that scripts can match."""

from collections.abc import Iterator
from contextlib import contextmanager

from puzzlehand.core.errors import MoveError


class DesktopError(MoveError):
    """A broken link to the game: its `cause`, and the `fix` that the user can apply."""

    reason = "desktop_error"

    def __init__(self, cause: str, fix: str, *, key_sent: bool = False) -> None:
        super().__init__(self.reason, f"{cause} {fix}", key_sent=key_sent)
        self.cause = cause
        self.fix = fix


class KeyboardUnavailable(DesktopError):
    reason = "keyboard_unavailable"


class PermissionMissing(KeyboardUnavailable):
    reason = "permission_missing"


class GameNotRunning(DesktopError):
    reason = "game_not_running"


class FocusLost(DesktopError):
    """Raised before a key, so that key was not sent."""

    reason = "window_unfocused"


class UnreadableFile(DesktopError):
    """A file of the game's stayed missing, empty or cut off for as long as we waited."""

    reason = "state_unreadable"


class StaleFile(DesktopError):
    """A file of the game's is whole, but never came to show what was awaited."""

    reason = "state_stale"


class StateDrift(DesktopError):
    """The game moved on since we last looked, so the key was not sent."""

    reason = "live_state_drift"

    @classmethod
    def after(cls, command: str = "") -> "StateDrift":
        """`command` is the input that it took, if the game tells."""
        named = f" ({command})" if command else ""
        return cls(
            f"The game took an input that was not ours{named}, so our key was not sent.",
            "Read the state, and keep off the game's keys while an agent plays.",
        )


class GameBusy(DesktopError):
    reason = "execution_busy"


@contextmanager
def key_in_flight() -> Iterator[None]:
    """Whatever fails inside, the game may have had the key."""
    try:
        yield
    except MoveError as error:
        error.key_sent = True
        raise
