"""The Snowman simulator. The rules themselves are in native/snowman/rules.hpp."""

from enum import StrEnum
from typing import Any, Self

from puzzlehand.core.errors import InputError
from puzzlehand.core.game import Outcome
from puzzlehand.core.moves import ARROWS, Move, parse_route, route_of
from puzzlehand.snowman import _native
from puzzlehand.snowman.blueprint import Blueprint
from puzzlehand.snowman.board import Ball, Board, Unit

MOVES = frozenset((*ARROWS, Move.WAIT, Move.UNDO))
RULES_VERSION = 1
"""Rises when any move comes to give another result, so that stored scores stay comparable."""


class Effect(StrEnum):
    """What a direction key does. In the order of the native enum."""

    WALK = "walk"
    ROLL = "roll"
    STACK = "stack"
    POP = "pop"
    WALL_AHEAD = "wall_ahead"
    SNOWMAN_AHEAD = "snowman_ahead"
    WALL_BEHIND_BALL = "wall_behind_ball"
    BALL_DOES_NOT_FIT = "ball_does_not_fit"
    POP_ONTO_BALL = "pop_onto_ball"
    ROOM_COMPLETE = "room_complete"

    @property
    def why_blocked(self) -> str | None:
        """None if the key changes the board."""
        return _WHY_BLOCKED.get(self)


_WHY_BLOCKED = {
    Effect.WALL_AHEAD: "a wall is in the way",
    Effect.SNOWMAN_AHEAD: "a finished snowman cannot be moved",
    Effect.WALL_BEHIND_BALL: "the ball has a wall behind it",
    Effect.BALL_DOES_NOT_FIT: "a ball goes only on top of a bigger one",
    Effect.POP_ONTO_BALL: "the top ball of a pile comes off only onto a free cell",
    Effect.ROOM_COMPLETE: "the room is complete",
}
_EFFECTS = tuple(Effect)
_DIRECTIONS: dict[str, int] = {move: direction for direction, move in enumerate(ARROWS)}


class SnowmanGame:
    """A room being played, from its start or from any other `position`.

    A blocked key and `wait` change nothing and take no undo. `restart` goes back to where this
    game began and cannot be undone.
    """

    def __init__(self, level: Blueprint, position: Board | None = None) -> None:
        self.level = level
        self._start = position or level.start
        try:
            self._core = _native.Game(self._start.cells, *self._start.player)
        except (ValueError, TypeError) as error:
            raise InputError(f"That position cannot be played: {error}.") from None

    @property
    def width(self) -> int:
        return self._start.width

    @property
    def height(self) -> int:
        return self._start.height

    @property
    def outcome(self) -> Outcome | None:
        return Outcome.WIN if self._core.won() else None

    @property
    def route(self) -> str:
        """The moves that lead here and that undo can take back: none blocked, none undone."""
        return self._core.route()

    @property
    def pushes(self) -> int:
        """How many moves of `route` rolled, stacked or popped a ball."""
        return self._core.pushes()

    @property
    def native(self) -> _native.Game:
        """For the solver and for batches."""
        return self._core

    def preview(self, move: str) -> Effect:
        """What a direction would do now, or why it is blocked."""
        return _EFFECTS[self._core.preview(_direction(move))]

    def step(self, move: str) -> Outcome | None:
        if move == Move.UNDO:
            self._core.undo()
        elif move != Move.WAIT:
            self._core.step(_direction(move))
        return self.outcome

    def play(self, route: str) -> int:
        moves = parse_route(route)
        if not MOVES.issuperset(moves):
            raise InputError(
                "Lower case in a route is the second player, and Snowman has none. "
                "Nothing moved; write the route in capitals."
            )
        return self._core.play(route_of(moves))

    def undo(self) -> bool:
        return self._core.undo()

    def restart(self) -> None:
        self._core.restart()

    def clone(self) -> Self:
        copy = object.__new__(type(self))
        copy.level, copy._start, copy._core = self.level, self._start, self._core.clone()
        return copy

    def board(self) -> Board:
        return Board(tuple(self._core.rows()), self._core.player())

    def balls(self) -> list[Ball]:
        """Each ball keeps its place in this list, wherever it goes."""
        return self._core.balls()

    def units(self) -> list[Unit]:
        return self.board().units()

    def board_hash(self) -> int:
        return self._core.board_hash()

    def __str__(self) -> str:
        return "\n".join(self.board().rows())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.level, self._start), self.route

    def __setstate__(self, route: str) -> None:
        self.play(route)


def _direction(move: str) -> int:
    try:
        return _DIRECTIONS[move]
    except (KeyError, TypeError):
        raise InputError(
            f"{move!r} is not a Snowman direction. Nothing moved; use right, up, left or down."
        ) from None
