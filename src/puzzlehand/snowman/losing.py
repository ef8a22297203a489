"""Telling that a room can no longer be finished. Nothing here calls a winnable room lost."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection

from puzzlehand.core.moves import OFFSETS
from puzzlehand.core.solving import Budget
from puzzlehand.snowman.board import (
    LARGE,
    MEDIUM,
    SMALL,
    SNOW,
    SNOWMAN,
    WALL,
    Board,
    Point,
    balls_in,
    pile_name,
)
from puzzlehand.snowman.game import SnowmanGame
from puzzlehand.snowman.solver import solve

_SEARCH = Budget(seconds=1.0, states=30_000, memory_mb=128)
_GOOD_IN_A_CORNER = (LARGE, LARGE | MEDIUM, LARGE | MEDIUM | SMALL)


def loose_balls(board: Board) -> Counter[int]:
    """How many balls of each size are not in a finished snowman."""
    piles = (pile for pile in board.piles().values() if str(pile) != SNOWMAN)
    return Counter(ball for pile in piles for ball in balls_in(pile))


def reasons_lost(board: Board, entrances: Collection[Point] = ()) -> list[str]:
    """What can be seen at a glance. No reason is no proof that the room can be won.

    `entrances` are walls that the player may stand in.
    """
    balls = loose_balls(board)
    snowmen = balls.total() // 3
    growth = balls.total() - balls[MEDIUM] - 2 * balls[LARGE]
    snow = sum(row.count(SNOW) for row in board.cells)
    reasons = []
    if balls[SMALL] < snowmen:
        reasons.append(f"too few small balls for the heads: {balls[SMALL]} left, {snowmen} needed")
    if balls[LARGE] > snowmen:
        reasons.append(f"too many large balls: {balls[LARGE]}, with room for {snowmen}")
    if growth > snow:
        reasons.append(f"too little snow for the balls to grow: {snow} left, {growth} needed")
    for (x, y), pile in board.piles().items():
        if pile not in _GOOD_IN_A_CORNER and _is_corner(board, (x, y), entrances):
            reasons.append(f"the {pile_name(pile)} at {x},{y} is stuck in a corner")
    return reasons


def _is_corner(board: Board, point: Point, entrances: Collection[Point]) -> bool:
    """Other balls are no obstacle, as they may move or be stacked on."""
    x, y = point
    for dx, dy in OFFSETS:
        behind = x - dx, y - dy
        can_stand = board.at(behind) not in (WALL, SNOWMAN) or behind in (board.player, *entrances)
        if can_stand and board.at((x + dx, y + dy)) not in (WALL, SNOWMAN):
            return False
    return True


def is_winnable(game: SnowmanGame) -> bool | None:
    """By a short search, without leaving the room. None if that does not settle it."""
    status = solve(game, None, _SEARCH).status
    return None if status == "budget" else status == "solved"


def undos_to_winnable(game: SnowmanGame) -> int | None:
    """How many undos lead back to the latest position that a short search can win, if any."""

    def wins_after(undos: int) -> bool:
        past = game.clone()
        past.play("Z" * undos)
        return bool(is_winnable(past))

    # Every position before a winnable one is winnable too, so the history can be bisected.
    history = range(1, len(game.route) + 1)
    first = bisect_left(history, True, key=wins_after)
    return history[first] if first < len(history) else None
