"""The grid of characters that every room file holds."""

from collections.abc import Sequence

from puzzlehand.core.errors import InputError
from puzzlehand.core.limits import check_board
from puzzlehand.snowman.board import (
    GRASS,
    PILES,
    PLAYER_ON_GRASS,
    PLAYER_ON_SNOW,
    SNOW,
    WALL,
    Board,
    Point,
    show_point,
)

_OUTSIDE = "x"
_EMPTY_PILE = "0"
_PLAYERS = PLAYER_ON_SNOW + PLAYER_ON_GRASS
_LEGEND = frozenset(WALL + _OUTSIDE + SNOW + GRASS + PILES + _EMPTY_PILE + _PLAYERS)
_TO_CELLS = str.maketrans(
    {_OUTSIDE: WALL, _EMPTY_PILE: GRASS, PLAYER_ON_SNOW: SNOW, PLAYER_ON_GRASS: GRASS}
)
# Word processors and chat windows curl the apostrophe that stands for grass.
_UNCURL = str.maketrans("\u2018\u2019", GRASS * 2)


def parse_grid(lines: Sequence[str], room: object) -> Board:
    """Read rows without white space around them. `room` names the room in errors."""
    if not lines:
        raise InputError(f"{room} has no grid. Add its rows, such as #q1'6#.")
    playable = max(1, max(map(len, lines)) - 2), max(1, len(lines) - 2)
    check_board(room, *playable)
    rows = [line.lower().translate(_UNCURL) for line in lines]
    _check_rows(rows, room)
    board = Board(tuple(row.translate(_TO_CELLS) for row in rows), _player(rows, room))
    check_board(room, *playable, units=board.ball_count())
    _check_balls(board, room)
    return board


def _check_rows(rows: list[str], room: object) -> None:
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter not in _LEGEND:
                raise InputError(
                    f"{room}, cell {x},{y}: unknown character {letter!r}. Use # or x (wall), "
                    ". (snow), ' (grass), p or q (the player on snow or grass) and 1 to 7 (balls)."
                )
        if len(row) != len(rows[0]):
            raise InputError(
                f"{room}, cell {min(len(row), len(rows[0]))},{y}: this row has {len(row)} cells "
                f"and the first has {len(rows[0])}. Make them equal."
            )


def _player(rows: list[str], room: object) -> Point:
    players = [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in _PLAYERS]
    if not players:
        raise InputError(f"{room} has no player. Mark one cell p (on snow) or q (on grass).")
    if len(players) > 1:
        raise InputError(f"{room} has {len(players)} players, at {_cells(players)}. Keep one.")
    return players[0]


def _check_balls(board: Board, room: object) -> None:
    count = board.ball_count()
    if count == 0:
        raise InputError(f"{room} has no balls. Add three for each snowman.")
    if count % 3:
        raise InputError(
            f"{room} has {count} ball{'s' * (count > 1)}, at {_cells(list(board.piles()))}, "
            "which is no multiple of three. Give it three for each snowman."
        )


def _cells(points: list[Point], most: int = 10) -> str:
    return " ".join(map(show_point, points[:most])) + " ..." * (len(points) > most)
