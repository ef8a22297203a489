"""What one agent is to play, as a plain value that can be sent to another machine."""

import msgspec

from puzzlehand.runs.events import Header
from puzzlehand.runs.plan import Agent


class Patience(msgspec.Struct, frozen=True):
    """With an agent that fails. None of it changes a score, so a resumed bench may differ."""

    connect_seconds: float = 120.0
    retries: int = 2
    retry_seconds: float = 3.0
    """Before the first retry. Each further pause is four times the last."""


class Assignment(msgspec.Struct, frozen=True, kw_only=True):
    agent: Agent
    trials: list[Header] = []
    """One, or for one sitting each level that is left, in order."""
    pack: str
    runs: str
    """Where the bench is kept, which the agent must not see."""
    patience: Patience = Patience()
    max_cost: float | None = None
    """The dollars that the bench has left."""
    notes: list[str] = []
    """What the agent noted earlier in its sitting."""
