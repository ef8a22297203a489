"""What the layers above may ask of a backend, without knowing which one runs."""

from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from puzzlehand.core.actions import Action
from puzzlehand.core.game import Game, Outcome
from puzzlehand.core.moves import Move

GameT = TypeVar("GameT", bound=Game)
BoardT = TypeVar("BoardT")


class Place(msgspec.Struct, frozen=True, omit_defaults=True):
    """A level, or a map, which is never scored."""

    world: str
    level: str
    name: str = ""
    content_hash: str = ""
    par: int | None = None
    is_map: bool = False
    start: tuple[int, int] | None = None
    """The cell where play began, in a game whose levels can be entered from several sides."""
    par_proven: bool = False
    """Whether search has shown that no route is shorter than par."""

    @property
    def key(self) -> str:
        return f"{self.world}/{self.level}"


class Position(msgspec.Struct, frozen=True):
    """Where the journal says that play stands: a place and the route since it last started."""

    place: Place
    route: str
    mark: str | None = None
    board_hash: int | None = None


class EarlierPlay(msgspec.Struct):
    """What a run's folder held before it had a journal. None of it can be verified."""

    scores: dict[str, int | None] = {}
    open_attempt: Place | None = None
    opened_at: float = 0.0


class Observation(msgspec.Struct, Generic[GameT, BoardT], frozen=True, kw_only=True):
    backend: str
    place: Place
    board: BoardT
    """The position as the game's views show it. It stays valid."""
    game: GameT
    """A simulator at this position, valid until the next action. Clone it before playing."""
    board_hash: int
    at_start: bool
    """Whether this is the level's starting position."""
    mark: str | None = None
    """The backend's own note of the game's counters, handed back in the next call's Position.
    Equal marks on equal boards prove that no key arrived in between."""
    restarted: bool = False
    """The level has started again since the journal's mark, and not at our request."""
    disturbance: str | None = None
    """A change that we did not make and that the hash cannot show, such as a blocked key."""
    foreign_turns: int = 0
    """Turns since the last observation that we did not play, where the game counts them."""
    warnings: tuple[str, ...] = ()
    """What is always worth knowing about this level."""


class Step(msgspec.Struct, frozen=True, kw_only=True):
    """The confirmed result of one key, in the place where it was pressed."""

    board_hash: int | None
    """None if the key left that place before its board could be read."""
    mark: str | None = None
    outcome: Outcome | None = None
    passed: bool = False
    evidence: str | None = None
    """What proves the pass. It becomes `score_source`."""
    swallowed: bool = False
    """The game spent the key on something else, so it was no turn."""
    blocked: tuple[str, ...] | None = None
    """Why the key did nothing, or () if it did something. None leaves that to the simulator."""
    notices: tuple[str, ...] = ()


class Route(msgspec.Struct, frozen=True, kw_only=True):
    """The cursor's way over a map to a level."""

    map: str
    stack: tuple[str, ...]
    """The maps from the outermost to this one."""
    cursor: tuple[int, int]
    cursor_source: str
    target: Place
    cell: tuple[int, int]
    moves: tuple[Move, ...]
    skipped: tuple[str, ...] = ()
    """Unpassed levels that would have come first, but that the cursor cannot reach."""
    leaves_level: bool = False
    """Whether the level in play has to be left first."""
    slot: int | None = None
    """The real game's save slot."""


class Origin(msgspec.Struct, frozen=True):
    """Where the real game's state was read, and what it says besides the board."""

    lines: dict[str, str]
    counters: dict[str, Any]
    layers: Mapping[int, int]
    """Each unit's drawing layer, by its id."""


class Backend(Protocol[GameT, BoardT]):
    @property
    def is_external(self) -> bool:
        """Whether the game lives outside the journal, so that each key is journalled first."""

    @property
    def actions(self) -> Collection[Action]:
        """What it can do. A list with anything else is refused before its first key."""

    def resume(self, position: Position | None) -> None:
        """Start a call from what the journal holds; other processes may have played since."""

    def control(self) -> AbstractContextManager[object]:
        """Be the game's one mover for a while. Every action happens inside this."""

    def observe(self) -> Observation[GameT, BoardT] | None:
        """None between levels, where there is no board to show."""

    def origin(self) -> Origin | None:
        """None where the journal says it all."""

    def act(self, action: Action) -> Step:
        """Press one key, undo included, and confirm it. Raises MoveError; never resends."""

    def restart(self) -> None: ...

    def route(self, target: str | None) -> Route | None:
        """The way to `target`, else to the first unpassed level. None where there is no map."""

    def choose(self, target: str | None, passed: Collection[str]) -> Place | None:
        """Where `enter` would go: `target`, else the first level whose key is not in `passed`."""

    def enter(self, place: Place) -> None: ...

    def leave(self) -> None: ...
