"""The moves of the games, and routes: their compact form, one letter a move."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, overload

from puzzlehand.core.errors import InputError


class Move(StrEnum):
    """Those that games share. A game may also have moves of its own, which are plain words."""

    RIGHT = "right"
    UP = "up"
    LEFT = "left"
    DOWN = "down"
    WAIT = "wait"
    UNDO = "undo"
    # The second player's keys.
    RIGHT2 = "right2"
    UP2 = "up2"
    LEFT2 = "left2"
    DOWN2 = "down2"


ARROWS = (Move.RIGHT, Move.UP, Move.LEFT, Move.DOWN)
"""Indexed by facing, like OFFSETS."""
OFFSETS = ((1, 0), (0, -1), (-1, 0), (0, 1))

_LETTERS: dict[str, str] = dict(zip(Move, "RULDWZruld", strict=True))
MOVE_OF = {_LETTERS[move]: move for move in Move}


def letter_of(move: str) -> str:
    """A game's own move goes by its first letter, so a journal can be read without the game."""
    return _LETTERS.get(move) or move[0]


def own_moves(moves: Iterable[str]) -> list[str]:
    return [move for move in moves if move not in _LETTERS]


@overload
def parse_route(route: str) -> list[Move]: ...
@overload
def parse_route(route: str, moves: Iterable[str]) -> list[str]: ...
def parse_route(route: str, moves: Iterable[str] = ()) -> list[Any]:
    """Read a whole route before any of it is played. White space is ignored.

    Give a game's `moves` if it may have any of its own.
    """
    if not isinstance(route, str):
        raise TypeError(f"a route is a str, not {type(route).__name__}")
    own = {letter_of(move): move for move in own_moves(moves)}
    known = MOVE_OF | own if own else MOVE_OF
    try:
        return [known[letter] for letter in "".join(route.split())]
    except KeyError as error:
        letter = error.args[0]
        others = ", ".join(f"{key} ({move})" for key, move in own.items())
        raise InputError(
            f"{letter!r} at position {route.index(letter) + 1} is not a route letter. Nothing "
            "moved; use U D L R, W (wait) and Z (undo), "
            f"or {others or 'u d l r for the second player'}."
        ) from None


def route_of(moves: Iterable[str]) -> str:
    return "".join(map(letter_of, moves))
