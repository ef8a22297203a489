"""What the running game shows, and the protocol of the two channels to it."""

from collections.abc import Mapping
from typing import Literal, Protocol

import msgspec

from puzzlehand.baba.board import Board
from puzzlehand.baba.live.errors import (
    UnexpectedLevelChange,
    UnexpectedTurnDelta,
    UnexpectedWorldChange,
)
from puzzlehand.core.game import Outcome
from puzzlehand.core.moves import Move

ChannelName = Literal["bridge", "exporter"]

ANIMATION_SECONDS = 20.0
"""How long title cards and the unlocking after a win may keep the game's input shut."""


class LiveState(msgspec.Struct, frozen=True, kw_only=True):
    world: str
    level: str
    name: str
    board: Board
    turn: int
    """Turns since the level started. Blocked keys count, and undo takes none back."""
    sequence: int
    """Rises as the game goes on, and starts again at each launch."""
    inputs: str
    """Equal in two states if nobody pressed a key in between."""
    visit: str = ""
    """Changes when a level starts, on a channel that can tell."""
    source: str
    """The game's hook that led to this state, such as `effect_once`."""
    last_command: str
    last_player: int | str | None = None
    zlayers: Mapping[int, int] = {}
    """By unit id. Only the original's exporter gives these two."""
    won: bool
    """The game announced a win since the level started."""
    wins: int = 0
    """Since the launch, on a channel that counts them. It outlasts the level that was won."""
    auto_turns: int = 0
    """How many of the turns the level played by itself."""
    menu: str | None = None
    """The menu that is open. The original's exporter does not tell."""
    notes: tuple[str, ...] = ()
    """What the player should know about the link to the game."""


class Forecast(msgspec.Struct, frozen=True, kw_only=True):
    """What the simulator expects of a move."""

    board_hash: int | None = None
    """None if it cannot tell."""
    changes_rules: bool = False
    outcome: Outcome | None = None
    passes: bool = False


class Channel(Protocol):
    """Each action is sent once, and returns the state that confirms it."""

    @property
    def name(self) -> ChannelName: ...

    def read(self) -> LiveState: ...

    def play(self, before: LiveState, move: Move, forecast: Forecast | None = None) -> LiveState:
        """Raises StateDrift, and sends nothing, unless the game is still at `before`."""

    def restart(self, before: LiveState) -> LiveState: ...

    def enter(self, before: LiveState, choice: int | None) -> LiveState:
        """Go into the level under a map's cursor. Of stacked icons, `choice` says which."""

    def leave(self, before: LiveState) -> LiveState: ...

    def next_level(self, before: LiveState) -> LiveState:
        """Wait for the game to go on by itself, as it does after a win or a transform."""

    def at_rest(self, shown: LiveState) -> LiveState:
        """Wait out a title card, or the unlocking with which a map opens after a win."""

    def close(self) -> None: ...


def check_same_level(before: LiveState, after: LiveState) -> None:
    fix = "Read the state before going on."
    if after.world != before.world:
        raise UnexpectedWorldChange(f"The world changed: {before.world} to {after.world}.", fix)
    if after.level != before.level:
        raise UnexpectedLevelChange(f"The level changed: {before.level} to {after.level}.", fix)


def check_one_turn(before: LiveState, after: LiveState, move: Move) -> None:
    """A move adds exactly one turn and an undo none, apart from those of LEVEL IS AUTO."""
    turns = after.turn - before.turn
    if turns != int(move != Move.UNDO) and not after.auto_turns:
        raise UnexpectedTurnDelta(
            f"The game went from turn {before.turn} to turn {after.turn} on one {move}, "
            "so a key repeated or someone else pressed one.",
            "Read the state before going on; if keys repeat, lower hold_ms.",
        )


def cursor_on(board: Board) -> tuple[int, int] | None:
    return next(((unit.x, unit.y) for unit in board.units if unit.name == "cursor"), None)
