"""`dead_state`: whether a room is lost, in the shape that agent-good-snowman gave it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

import msgspec

from puzzlehand.snowman.blueprint import Blueprint
from puzzlehand.snowman.board import BALL_NAMES, Board
from puzzlehand.snowman.game import SnowmanGame
from puzzlehand.snowman.losing import is_winnable, loose_balls, reasons_lost, undos_to_winnable

Status = Literal["ok", "completed", "likely_unwinnable", "unknown"]


class Inventory(msgspec.Struct, frozen=True):
    source: Literal["static_initial_balls", "board"]
    reliable: bool
    counts: dict[str, int]
    known_total: int
    initial_total: int
    note: str = "Balls in finished snowmen are not counted."


class DeadState(msgspec.Struct, frozen=True, kw_only=True):
    status: Status
    """`likely_unwinnable` is the original's word; here it is said only with proof."""
    confidence: Literal["none", "low", "high"]
    target_snowmen: int
    completed_snowmen: int
    remaining_snowmen: int
    inventory: Inventory
    reasons: list[str]
    recommended_action: Literal["continue", "continue_with_observe", "undo_or_reset"]
    note: str
    undo_count: int | None = None
    """That many undos make a lost room winnable again. Only a search finds it."""


def dead_state(
    level: Blueprint,
    boards: Sequence[Board],
    searched: SnowmanGame | None = None,
    *,
    can_reenter: bool = False,
) -> DeadState:
    """Judge a position, or all the `boards` that it may be, the likeliest first.

    Given a game at that position, a short search also looks ahead and back through its history.
    It stays in the room, so it proves no loss where the player `can_reenter` by another way.
    """
    status, plain = status_at_a_glance(level, tuple(boards)), _not_seen_lost(level, boards)
    if status == "completed":
        return msgspec.structs.replace(plain, status=status, note="The room is complete.")
    if status == "likely_unwinnable":
        return _lost(plain, _reasons(level, boards[0]), searched)
    if status == "unknown":
        return msgspec.structs.replace(
            plain,
            status="unknown",
            confidence="low",
            recommended_action="continue_with_observe",
            note="The save fits several boards, and some of them are lost.",
        )
    winnable = is_winnable(searched) if searched and len(boards) == 1 else None
    if winnable:
        return msgspec.structs.replace(plain, note="A search found that it can still be won.")
    if winnable is None:
        return plain
    lost = _lost(plain, ["a full search finds no way to finish within the room"], searched)
    if not can_reenter:
        return lost
    note = f"{lost.note} Coming back in by another entrance may also help."
    return msgspec.structs.replace(lost, status="unknown", confidence="low", note=note)


@lru_cache(maxsize=16)  # a move's reply asks of its last board twice, and the next reply again
def status_at_a_glance(level: Blueprint, boards: tuple[Board, ...]) -> Status:
    if boards[0].completed:
        return "completed"
    lost = [bool(_reasons(level, board)) for board in boards]
    return "likely_unwinnable" if all(lost) else "unknown" if any(lost) else "ok"


def _reasons(level: Blueprint, board: Board) -> list[str]:
    return reasons_lost(board, [exit_.at for exit_ in level.exits])


def _not_seen_lost(level: Blueprint, boards: Sequence[Board]) -> DeadState:
    board = boards[0]
    balls = loose_balls(board)
    built, target = len(board.snowmen()), level.target_snowmen
    return DeadState(
        status="ok",
        confidence="none",
        target_snowmen=target,
        completed_snowmen=built,
        remaining_snowmen=target - built,
        inventory=Inventory(
            source="static_initial_balls" if board.piles() == level.start.piles() else "board",
            reliable=all(loose_balls(other) == balls for other in boards[1:]),
            counts={name: balls[ball] for ball, name in reversed(BALL_NAMES.items())},
            known_total=balls.total(),
            initial_total=level.start.ball_count(),
        ),
        reasons=[],
        recommended_action="continue",
        note="Sizes, snow and corners allow a win, which does not prove that there is one.",
    )


def _lost(plain: DeadState, reasons: list[str], searched: SnowmanGame | None) -> DeadState:
    undos = undos_to_winnable(searched) if searched else None
    advice = "undo the mistake, or reset"
    if undos:
        advice = f"undo*{undos}{' with allow_multi_step' * (undos > 1)} makes it winnable again"
    return msgspec.structs.replace(
        plain,
        status="likely_unwinnable",
        confidence="high",
        reasons=reasons,
        recommended_action="undo_or_reset",
        note=f"The room cannot be finished from here: {advice}.",
        undo_count=undos,
    )
