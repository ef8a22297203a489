"""The blocks of text that the reports share."""

from collections.abc import Iterable

import msgspec

from puzzlehand.core.report import lines, pairs
from puzzlehand.snowman.board import SNOW
from puzzlehand.snowman.dead_state import DeadState
from puzzlehand.snowman.room import Room
from puzzlehand.snowman.view import facts

MOST_BOARDS_SHOWN = 6


def section(title: str, rows: Iterable[str]) -> str | None:
    """None if there is nothing under the title."""
    indented = [f"  {row}" for row in rows]
    return "\n".join([f"{title}:", *indented]) if indented else None


def overlay_text(room: Room, *, legend: bool = True) -> str | None:
    rows = facts.with_rulers(facts.map_overlay(room))
    hidden = ["P stands on snow"] if room.board.at(room.board.player) == SNOW else []
    return section("map_overlay", [f"legend: {facts.LEGEND}"] * legend + rows + hidden)


def other_boards_text(room: Room) -> str:
    return lines(
        section(f"or_board_{number}", facts.with_rulers(facts.map_overlay(room, board)))
        for number, board in enumerate(room.boards[1:MOST_BOARDS_SHOWN], start=2)
    )


def ambiguity(room: Room) -> str | None:
    if len(room.boards) == 1:
        return None
    return (
        f"ambiguous: the save fits {len(room.boards)} boards, as it does not say which starting "
        "balls were moved. The likeliest is shown first; a reset settles it."
    )


def exits_text(room: Room) -> str | None:
    return section("level_exits", (way.text() for way in facts.level_exits(room)))


def dead_state_text(state: DeadState, *, inventory: bool = False) -> str | None:
    if state.status == "completed":
        return None
    head = pairs(
        status=state.status,
        confidence=state.confidence,
        remaining=state.remaining_snowmen,
        action=state.recommended_action,
    )
    stock = state.inventory
    counts = msgspec.json.encode(stock.counts).decode()
    return lines(
        [
            f"dead_state: {head}" + (f" undo_count={state.undo_count}" if state.undo_count else ""),
            f"  {pairs(inventory=counts, source=stock.source, reliable=stock.reliable)}"
            * inventory,
            *(f"  reason: {reason}" for reason in state.reasons),
        ]
    )
