"""The parts of a room's state, each with the original's field names and its line of text."""

from collections.abc import Iterable
from typing import Any

import msgspec

from puzzlehand.snowman.board import (
    BALL_NAMES,
    SNOW,
    SNOWMAN,
    Board,
    Point,
    balls_in,
    pile_name,
    show_point,
)
from puzzlehand.snowman.room import Room

_SIDES = {"up": "top", "down": "bottom", "left": "left", "right": "right"}
_OVERLAY_LETTERS = str.maketrans("124" + SNOWMAN, "smlN")
LEGEND = (
    "P=player #=wall *=snow '=grass s=small m=medium l=large 3=small_on_medium 5=small_on_large "
    "6=medium_on_large N=snowman E=open_exit"
)


class Thing(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str | None
    type: str
    x: int | None
    y: int | None
    views: Any = None

    def text(self) -> str:
        return f"{self.id or '-'} {self.type} {self.x},{self.y}"


class InitialBalls(msgspec.Struct, frozen=True):
    x: int
    y: int
    marker: str
    label: str
    stack_bottom_to_top: list[str]
    note: str = "Where these started, not where they are now."

    def text(self) -> str:
        stack = "+".join(self.stack_bottom_to_top)
        return f"marker={self.marker} label={self.label} stack={stack} at {self.x},{self.y}"


class LevelExit(msgspec.Struct, frozen=True, kw_only=True):
    kind: str
    status: str
    x: int
    y: int
    global_x: int
    global_y: int
    side: str
    move: str
    stand: Point
    note: str

    def text(self) -> str:
        where = f"{self.x},{self.y} stand={show_point(self.stand)}"
        return f"{self.status} {self.move} at {where} kind={self.kind}"


class Overlap(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: str
    x: int
    y: int
    marker: str
    label: str
    note: str
    object_id: str | None = None
    object_type: str | None = None

    def text(self) -> str:
        thing = f" object={self.object_id} {self.object_type}" if self.object_id else ""
        return f"{self.kind} at {self.x},{self.y} marker={self.marker} label={self.label}{thing}"


def entities(room: Room) -> list[Thing]:
    saved = room.saved.entities
    by_number = sorted(saved, key=lambda key: (len(key), key))
    return [Thing(k, saved[k].kind, saved[k].x, saved[k].y, saved[k].views) for k in by_number]


def current_objects(room: Room) -> list[Thing]:
    return [thing for thing in entities(room) if thing.type not in ("player", "grass")]


def untouched_balls(room: Room) -> list[Thing]:
    return [Thing(None, BALL_NAMES[size], *at) for at, size in room.untouched_balls()]


def initial_balls(room: Room) -> list[InitialBalls]:
    return [
        InitialBalls(*at, str(pile), pile_name(pile), [BALL_NAMES[b] for b in balls_in(pile)])
        for at, pile in room.level.start.piles().items()
    ]


def level_exits(room: Room) -> list[LevelExit]:
    left, top = room.level.layout_coord or (0, 0)
    return [
        LevelExit(
            kind=way.kind,
            status="open" if room.completed else "closed_until_completion",
            x=way.at[0],
            y=way.at[1],
            global_x=left + way.at[0],
            global_y=top + way.at[1],
            side=_SIDES[way.move],
            move=way.move,
            stand=way.stand,
            note=f"When it is open, stand on {show_point(way.stand)} and press {way.move}.",
        )
        for way in room.level.exits
    ]


def marker_overlaps(room: Room) -> list[Overlap]:
    """Where `grid` shows a starting ball and something else has come since."""
    markers = room.level.start.piles()
    note = "The marker is only where a ball started; map_overlay has what is there now."

    def overlap(kind: str, at: Point, *thing: str | None) -> Overlap:
        return Overlap(kind, *at, str(markers[at]), pile_name(markers[at]), note, *thing)

    player = room.board.player
    found = [overlap("player_on_static_marker_cell", player)] if player in markers else []
    for thing in current_objects(room):
        at = thing.x or 0, thing.y or 0
        # A save lists only balls that were touched; the simulator lists the others too.
        if at in markers and (room.save or room.board.at(at) != str(markers[at])):
            found.append(overlap("live_object_on_static_marker_cell", at, thing.id, thing.type))
    return found


def map_overlay(room: Room, board: Board | None = None) -> list[str]:
    """The board as it is now, in the letters of LEGEND but with a room file's `.` for snow."""
    board = board or room.board
    exits = {way.at: "E" for way in room.level.exits if room.completed}
    return [
        row.translate(_OVERLAY_LETTERS)
        for row in board.with_cells(exits | {board.player: "P"}).cells
    ]


def with_plain_snow(rows: Iterable[str]) -> list[str]:
    """A room file's `.` for snow is too like its `'` for grass to read."""
    return [row.replace(SNOW, "*") for row in rows]


def with_rulers(rows: list[str]) -> list[str]:
    rows = with_plain_snow(rows)
    margin = len(f"y{len(rows) - 1} ")
    columns = range(len(rows[0]))
    places = [place for place in (100, 10, 1) if place == 1 or place < len(columns)]
    rulers = [
        "x".ljust(margin) + "".join(str(x // place % 10) for x in columns) for place in places
    ]
    return rulers + [f"y{y}".ljust(margin) + row for y, row in enumerate(rows)]
