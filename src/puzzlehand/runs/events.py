"""The lines of a journal. A stored format: add optional fields and new events, change none."""

import time
from typing import Annotated, Any, Literal

import msgspec

from puzzlehand.backends.campaign import Achievements, Campaign, Saved
from puzzlehand.backends.protocol import EarlierPlay, Place
from puzzlehand.core.game import Outcome
from puzzlehand.core.settings import Assist

FORMAT = 1


def now() -> float:
    return int(time.time() * 1000) / 1000  # round() takes as long as a move


def stamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def hex_hash(board_hash: int | None) -> str | None:
    return None if board_hash is None else f"{board_hash:016x}"


class _Event(msgspec.Struct, tag_field="type", kw_only=True, omit_defaults=True):
    at: float = msgspec.field(default_factory=now)


class Timed(_Event, kw_only=True):
    """An event by which a trial's time is counted."""

    tick: float | None = None
    """The monotonic clock, which no change of the date moves. The run fills it in."""


class _Arrival(_Event, kw_only=True):
    state: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{16}$")] | None
    """The board's hash afterwards."""
    mark: str | None = None


class PackLevel(msgspec.Struct, omit_defaults=True):
    place: Place
    band: str | None = None
    depth: int | None = None


class LeftOut(msgspec.Struct, frozen=True, omit_defaults=True):
    """A level of the pack that is not played or scored."""

    level: str
    reason: str
    over_limit: bool = False


class Release(msgspec.Struct, frozen=True, order=True):
    """The puzzlehand that plays."""

    version: str
    rules_version: int
    tools_version: int


class Usage(msgspec.Struct, frozen=True):
    """What a model consumed. None is a figure that its client did not give."""

    input_tokens: int | None = None
    """Cached ones included."""
    output_tokens: int | None = None
    """Reasoning included."""
    cached_tokens: int | None = None
    reasoning_tokens: int | None = None
    cost_usd: float | None = None

    def __add__(self, other: "Usage") -> "Usage":
        pairs = zip(msgspec.structs.astuple(self), msgspec.structs.astuple(other), strict=True)
        return Usage(*(a if b is None else b if a is None else a + b for a, b in pairs))

    @property
    def tokens(self) -> int | None:
        if self.input_tokens is None or self.output_tokens is None:
            return None
        return self.input_tokens + self.output_tokens


class Trial(msgspec.Struct, frozen=True, omit_defaults=True):
    """Marks a run as one level of a bench, and fixes what the agent may spend on it."""

    bench: str
    max_steps: int
    max_seconds: float
    repeat: int = 0
    plan_hash: str = ""

    @property
    def max_keys(self) -> int:
        """Undo and restart cost no step, so they need a bound of their own. Calls get the same."""
        return 1000 + 10 * self.max_steps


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
    tools_version: int = 1
    left_out: list[LeftOut] = []
    campaign: Campaign | None = None
    """Then `levels` has one entry, which stands for the whole world."""

    @property
    def is_simulated(self) -> bool:
        return self.backend == "sim"

    @property
    def release(self) -> Release:
        return Release(self.version, self.rules_version, self.tools_version)


class Upgraded(_Event, tag="upgrade"):
    """The run goes on under another release."""

    release: Release


class PackMoved(_Event, tag="pack"):
    """The run's levels are now in this pack."""

    pack: str


class Entered(_Arrival, tag="enter"):
    place: Place
    midway: bool = False
    """The level was found already in play, so its earlier turns are unknown."""


class Moved(_Arrival, tag="move"):
    move: Annotated[str, msgspec.Meta(pattern="^[a-z][a-z0-9_]{0,39}$")]
    outcome: Outcome | None = None
    passed_by: str | None = None
    """Present when this move passed the level: the evidence."""
    replayed: bool = False
    """The move came from a stored route."""


class Restarted(_Arrival, tag="restart"):
    pass


class Left(_Event, tag="leave"):
    pass


Via = Literal["enter", "leave", "outcome"]


class Progressed(_Event, tag="progress"):
    """A campaign's saved progress changed."""

    changes: Saved
    achieved: Achievements
    via: Via | None = None
    """What took play out of its level or map, if it did. An `enter` line follows."""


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
    searched: bool = False

    @property
    def marks(self) -> list[str]:
        marks = {"unverified": not self.verified, "replayed": self.replayed}
        return [mark for mark, holds in (marks | {"searched": self.searched}).items() if holds]


class Searched(_Event, tag="search"):
    """A search gave the agent a route on this level."""

    place: Place


class Told(_Event, tag="told"):
    """A reply gave the agent things that a run is told once."""

    topics: list[str] = []
    """`primer`, or a word whose meaning was given."""
    board: bool = False
    """The board as it now stands."""


class Recorded(_Event, tag="record"):
    """record_pass reported a pass, with the agent's notes."""

    result: Pass
    note: str = ""
    name: str = ""
    hold_ms: int | None = None
    update_notes: bool = True


class Called(Timed, tag="call"):
    """A tool answered, or refused. It follows the events that the call caused."""

    tool: str
    arguments: dict[str, Any] = {}
    exit_code: int = 0
    reply: str = ""


class GuardMoved(_Event, tag="guard"):
    """The loop guard went to another state."""

    state: str
    kind: str


class Opened(Timed, tag="open"):
    """A trial was handed to its agent, and its clock runs."""


class Connected(Timed, tag="connect"):
    """A trial's agent reached the server."""


class Closed(Timed, tag="close"):
    """A trial's agent is gone, and no move may follow."""

    ending: str
    """The trial's status, unless its moves passed the level or spent its steps."""
    detail: str = ""


class Failed(_Event, tag="fail"):
    """Something other than the agent's play stopped a trial. It has no score until it goes on."""

    reason: str
    """`crashed`, `never_connected`, `provider_error` or `interrupted`."""
    detail: str = ""


class Spent(_Event, tag="usage"):
    """What one start of a trial's agent consumed."""

    usage: Usage
    model: str | None = None
    client_version: str | None = None


Reported = Started | Imported | Checked | Recorded

Event = (
    Header
    | Entered
    | Moved
    | Restarted
    | Left
    | Progressed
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
    | Failed
    | Spent
    | Searched
    | Told
    | Upgraded
    | PackMoved
)
