"""Who may be handed a route, and the mark that this leaves on a pass."""

from puzzlehand.backends.protocol import Place
from puzzlehand.core.errors import Refusal
from puzzlehand.core.settings import Assist
from puzzlehand.runs import events
from puzzlehand.tools.definition import AnyCall


def may_have_routes(call: AnyCall) -> bool:
    """A route's length counts as a route, as a script could follow it downhill."""
    return not call.workspace.locked or call.workspace.assist(call.settings).allows(Assist.SOLVER)


def require_routes(call: AnyCall, what: str) -> None:
    if not may_have_routes(call):
        raise Refusal(
            f"In a locked run, {what} needs assist level solver. Nothing changed; "
            "play on without it."
        )


def mark_searched(call: AnyCall, place: Place) -> None:
    """The agent is about to be handed moves for this level, so a pass of it is marked."""
    call.session.record(events.Searched(place))
