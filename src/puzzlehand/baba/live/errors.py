"""How a key can fail in the real game. Where the original project has a `reason`, it is used."""

from puzzlehand.desktop.errors import DesktopError, StateDrift


class StateMissing(DesktopError):
    reason = "state_missing"


class StateUnreadable(DesktopError):
    reason = "state_parse_failed"


class StateUnchanged(DesktopError):
    """What was awaited did not come. A key that was sent may still land, so it is not resent."""

    reason = "state_unchanged"


class IncompleteTurn(StateUnchanged):
    reason = "state_incomplete_turn"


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
