"""The lines of a journal. A stored format: add optional fields and new events, change none."""

import time
from typing import Annotated, Any

import msgspec

from puzzlehand.backends.protocol import EarlierPlay, Place
from puzzlehand.core.game import Outcome
from puzzlehand.core.moves import Move
from puzzlehand.core.settings import Assist

FORMAT = 1


def now() -> float:
    return round(time.time(), 3)


def stamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def hex_hash(board_hash: int | None) -> str | None:
    return None if board_hash is None else f"{board_hash:016x}"


class _Event(msgspec.Struct, tag_field="type", kw_only=True, omit_defaults=True):
    at: float = msgspec.field(default_factory=now)


class _Arrival(_Event, kw_only=True):
    state: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{16}$")] | None
    """The board's hash afterwards."""
    mark: str | None = None


class PackLevel(msgspec.Struct, omit_defaults=True):
    place: Place
    band: str | None = None


class Trial(msgspec.Struct, frozen=True, omit_defaults=True):
    """Marks a run as one level of a bench, and fixes what the agent may spend on it."""

    bench: str
    max_steps: int
    max_seconds: float
    repeat: int = 0
    plan_hash: str = ""


class Header(_Event, tag="header", kw_only=True):
    """The first line: what is fixed for the whole run."""

    format: int
    version: str
    game: str
    run_id: str
    backend: str
    assist: Assist
    seed: int
    rules_version: int
    proctored: bool
    pack: str | None = None
    pack_hash: str | None = None
    levels: list[PackLevel] = []
    trial: Trial | None = None


class Entered(_Arrival, tag="enter"):
    place: Place
    midway: bool = False
    """The level was found already in play, so its earlier turns are unknown."""


class Moved(_Arrival, tag="move"):
    move: Move
    outcome: Outcome | None = None
    passed_by: str | None = None
    """Present when this move passed the level: the evidence."""
    replayed: bool = False
    """The move came from a stored route."""


class Restarted(_Arrival, tag="restart"):
    pass


class Left(_Event, tag="leave"):
    pass


class Intent(_Event, tag="intent"):
    """A key is about to go to the real game. The next event is its result."""

    action: str


class Pressed(_Arrival, tag="key"):
    """A key that was no turn: a menu key, or one that the game swallowed."""

    action: str


class External(_Arrival, tag="external"):
    """The real game changed without us. The attempt is no longer verified."""

    cause: str
    turns: int = 0
    before_run: bool = False
    """The turns were played before the run first looked, so they are not in its total."""


class Unproctored(_Event, tag="unproctored"):
    """A caller that was not pinned to this run has used it."""


class Started(_Event, tag="start"):
    """start_benchmark opened an attempt. `abandoned` is the one that it replaced."""

    place: Place
    turn: int
    passed: bool
    rules: list[str] = []
    abandoned: Place | None = None
    abandoned_passed: bool = False


class Imported(_Event, tag="import"):
    earlier: EarlierPlay


class Checked(_Event, tag="check"):
    place: Place
    moves: str
    """The keys that were played, which a pause may have cut short."""
    expected: list[str]
    passed: bool
    observed: dict[str, str]
    missing: list[str]
    next: str


class Pass(msgspec.Struct, frozen=True, omit_defaults=True):
    """Derived from the moves; a `record` line repeats it, and `verify` compares the two."""

    place: Place
    route: str
    score_steps: int
    score_source: str
    verified: bool
    replayed: bool
    elapsed_seconds: float
    at: float

    @property
    def marks(self) -> list[str]:
        return ([] if self.verified else ["unverified"]) + (["replayed"] if self.replayed else [])


class Recorded(_Event, tag="record"):
    """record_pass reported a pass, with the agent's notes."""

    result: Pass
    note: str = ""
    name: str = ""
    hold_ms: int | None = None
    update_notes: bool = True


class Called(_Event, tag="call"):
    """A tool answered. It follows the events that the call caused."""

    tool: str
    arguments: dict[str, Any] = {}
    exit_code: int = 0


class GuardMoved(_Event, tag="guard"):
    """The loop guard went to another state."""

    state: str
    kind: str


class Opened(_Event, tag="open"):
    """A trial was handed to its agent, and its clock runs."""


class Connected(_Event, tag="connect"):
    """A trial's agent reached the server."""


class Closed(_Event, tag="close"):
    """A trial's agent is gone, and no move may follow."""

    ending: str
    """The trial's status, unless its moves passed the level or spent its steps."""
    detail: str = ""


Reported = Started | Imported | Checked | Recorded

Event = (
    Header
    | Entered
    | Moved
    | Restarted
    | Left
    | Intent
    | Pressed
    | External
    | Unproctored
    | Started
    | Imported
    | Checked
    | Recorded
    | Called
    | GuardMoved
    | Opened
    | Connected
    | Closed
)
