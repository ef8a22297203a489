"""How a key can fail in the real game. Where the original project has a `reason`, it is used."""

from collections.abc import Iterator
from contextlib import contextmanager

from puzzlehand.core.errors import MoveError
from puzzlehand.desktop.errors import DesktopError


class StateMissing(DesktopError):
    reason = "state_missing"


class StateUnreadable(DesktopError):
    reason = "state_parse_failed"


class StateUnchanged(DesktopError):
    """What was awaited did not come. A key that was sent may still land, so it is not resent."""

    reason = "state_unchanged"


class IncompleteTurn(StateUnchanged):
    reason = "state_incomplete_turn"


class StateDrift(DesktopError):
    """The game moved on since we last looked, so the key was not sent."""

    reason = "live_state_drift"

    @classmethod
    def after(cls, command: str) -> "StateDrift":
        return cls(
            f"The game took an input that was not ours ({command}), so our key was not sent.",
            "Read the state, and keep off the game's keys while an agent plays.",
        )


class StrayKey(DesktopError):
    """Another key than ours was the one that the game confirmed."""

    reason = StateDrift.reason


class UnexpectedTurnDelta(DesktopError):
    reason = "unexpected_turn_delta"


class UnexpectedLevelChange(DesktopError):
    reason = "unexpected_level_change"


class UnexpectedWorldChange(DesktopError):
    reason = "unexpected_world_change"


class NotReady(DesktopError):
    """A menu or an animation has the game's input, so the key was not sent."""

    reason = "game_not_ready"


class BridgeFault(DesktopError):
    reason = "bridge_error"


@contextmanager
def key_in_flight() -> Iterator[None]:
    """Whatever fails inside, the game may have had the key."""
    try:
        yield
    except MoveError as error:
        error.key_sent = True
        raise
