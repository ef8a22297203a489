"""The time that a bench's trial has used, over one start of its agent or several."""

import math
import time

import msgspec

from puzzlehand.runs import events
from puzzlehand.runs.events import Event

_FAULTS_AS_ENDINGS = ("crashed", "never_connected")
"""Release 0.1 closed a trial on these, though nothing had been measured."""


class Clock(msgspec.Struct):
    seconds_used: float = 0.0
    opened: bool = False
    """Whether the trial has ever been handed to an agent."""
    connected: bool = False
    """Whether the agent has reached the server since it was last started."""
    closed: events.Closed | None = None
    failed: events.Failed | None = None
    """What stopped the agent, until it is started again."""
    deadline: float | None = None
    """On the monotonic clock, while an agent plays."""
    latest: float | None = None
    """The last reading, while an agent plays."""

    def seconds_left(self) -> float:
        return math.inf if self.deadline is None else max(0.0, self.deadline - time.monotonic())

    def apply(self, event: Event, max_seconds: float) -> None:
        if self.closed:
            return
        if type(event) is events.Moved:  # most events are, and matching is slow
            self._count(event)
            return
        match event:
            case events.Opened():
                self.opened, self.connected, self.failed = True, False, None
                left = max_seconds - self.seconds_used
                self.deadline = None if event.tick is None else event.tick + left
                self.latest = event.at if event.tick is None else event.tick
            case events.Upgraded():
                self.deadline = self.latest = None
            case _:
                self._count(event)
        match event:
            case events.Connected() | events.Called():
                self.connected = True
            case events.Closed() if event.ending in _FAULTS_AS_ENDINGS:
                self._stop(events.Failed(event.ending, event.detail, at=event.at))
            case events.Closed():
                self.closed = event
            case events.Failed():
                self._stop(event)

    def _count(self, event: Event) -> None:
        # Journals of release 0.1 have only the date.
        reading = event.at if self.deadline is None else getattr(event, "tick", None)
        if self.latest is not None and reading is not None:
            self.seconds_used += max(0.0, reading - self.latest)
            self.latest = reading

    def _stop(self, failure: events.Failed) -> None:
        self.failed, self.deadline, self.latest = failure, None, None
