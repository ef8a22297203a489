"""The time that a bench's trial has used, over one sitting or, after an interruption, several."""

import msgspec

from puzzlehand.runs import events
from puzzlehand.runs.events import Event


class Clock(msgspec.Struct):
    seconds_used: float = 0.0
    deadline: float | None = None
    """Of the latest sitting; None before the first."""
    latest_at: float = 0.0
    connected: bool = False
    """Whether an agent has reached the server in this sitting."""
    closed: events.Closed | None = None

    def apply(self, event: Event, max_seconds: float) -> None:
        if self.closed:
            return
        if isinstance(event, events.Opened):
            self.deadline = event.at + max_seconds - self.seconds_used
            self.connected = False
        elif self.deadline is not None:
            self.seconds_used += max(0.0, event.at - self.latest_at)
        self.latest_at = event.at
        self.connected |= isinstance(event, events.Connected | events.Called)
        if isinstance(event, events.Closed):
            self.closed = event
