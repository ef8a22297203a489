"""The moves of the games, and routes: their compact form, one letter a move."""

from collections.abc import Iterable
from enum import StrEnum

from puzzlehand.core.errors import InputError


class Move(StrEnum):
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

LETTER_OF = dict(zip(Move, "RULDWZruld", strict=True))
MOVE_OF = {letter: move for move, letter in LETTER_OF.items()}


def parse_route(route: str) -> list[Move]:
    """Read a whole route before any of it is played. White space is ignored."""
    if not isinstance(route, str):
        raise TypeError(f"a route is a str, not {type(route).__name__}")
    try:
        return [MOVE_OF[letter] for letter in "".join(route.split())]
    except KeyError as error:
        letter = error.args[0]
        raise InputError(
            f"{letter!r} at position {route.index(letter) + 1} is not a route letter. Nothing "
            "moved; use U D L R, W (wait) and Z (undo), or u d l r for the second player."
        ) from None


def route_of(moves: Iterable[Move]) -> str:
    return "".join(LETTER_OF[move] for move in moves)
