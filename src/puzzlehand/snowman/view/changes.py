"""What differs between two looks at a room."""

from collections.abc import Collection, Iterable
from typing import Self

import msgspec

from puzzlehand.core.report import Report, lines, show
from puzzlehand.snowman.board import BALL_NAMES, SNOW, Ball, Point, show_point
from puzzlehand.snowman.dead_state import status_at_a_glance
from puzzlehand.snowman.room import Room
from puzzlehand.snowman.view import facts


class BallMove(msgspec.Struct, frozen=True):
    id: str | None
    type_before: str
    before: Point
    type_after: str
    after: Point

    def text(self) -> str:
        old, new = show_point(self.before), show_point(self.after)
        return f"object {self.id or '-'}: {self.type_before} {old} -> {self.type_after} {new}"


class Changes(Report, kw_only=True):
    fields: dict[str, tuple[object, object]]
    """The old and new value of each field of the state that changed."""
    balls: list[BallMove] = []
    snow_cleared: list[Point] = []
    snow_restored: list[Point] = []

    @classmethod
    def between(cls, before: Room, after: Room, focus: Collection[str] = ()) -> Self:
        """`focus` narrows the balls and the snow to those unit names."""
        old, new = _watched(before), _watched(after)
        fields = {key: (old[key], new[key]) for key in old if old[key] != new[key]}
        if before.id != after.id:
            return cls(fields=fields)
        moves = _ball_moves(before, after)
        was, now = (set(room.board.find(SNOW)) for room in (before, after))
        if focus:
            moves = [move for move in moves if {move.type_before, move.type_after} & set(focus)]
            now = now if "snow" in focus else was
        return cls(
            fields=fields,
            balls=moves,
            snow_cleared=sorted(was - now),
            snow_restored=sorted(now - was),
        )

    def text(self) -> str:
        snow = {"snow_cleared": self.snow_cleared, "snow_restored": self.snow_restored}
        rows = [
            *(f"{key}: {_show(old)} -> {_show(new)}" for key, (old, new) in self.fields.items()),
            *(move.text() for move in self.balls),
            *(f"{key}: {_show(cells)}" for key, cells in snow.items() if cells),
        ]
        if len(rows) > ("timestamp" in self.fields):
            return lines(rows)
        return lines(
            [
                *rows,
                "no material state change" if rows else "no saved state change",
                "hint: the board is as it was; only keys that moved something can be undone",
            ]
        )


def whole_ways(steps: Iterable[Changes]) -> list[BallMove]:
    """Each ball from its first cell to its last. Two saves alone may not tell which was which."""
    ways: dict[tuple[str, Point], BallMove] = {}
    for move in (move for step in steps for move in step.balls):
        so_far = ways.pop((move.type_before, move.before), move)
        way = BallMove(move.id, so_far.type_before, so_far.before, move.type_after, move.after)
        if (way.type_before, way.before) != (way.type_after, way.after):
            ways[way.type_after, way.after] = way
    return list(ways.values())


def _watched(room: Room) -> dict[str, object]:
    return {
        "timestamp": room.save and room.save.timestamp,
        "level": room.id,
        "level_name": room.level.name,
        "current_completed": room.completed,
        "player": room.board.player,
        "snowmen": room.board.snowmen(),
        "level_exits": [way.text() for way in facts.level_exits(room)],
        "dead_state": status_at_a_glance(room.level, room.boards),
    }


def _show(value: object) -> str:
    if isinstance(value, list):
        return show([_show(item) for item in value])
    return show_point(value) if isinstance(value, tuple) else show(value)


def _ball_moves(before: Room, after: Room) -> list[BallMove]:
    old_ids, new_ids = before.saved.ball_ids(), after.saved.ball_ids()
    old_balls, new_balls = before.board.balls(), after.board.balls()
    if (old_ids, old_balls) == (new_ids, new_balls):
        return []
    still = {ball for ball in old_balls if old_ids.get(ball) == new_ids.get(ball)}
    still &= set(new_balls)
    gone = [ball for ball in old_balls if ball not in still]

    def unlikeness(old: Ball, new: Ball) -> tuple[bool, int]:
        """A save gives a ball its id only once it is touched, so fall back on the nearest."""
        (old_x, old_y), (new_x, new_y) = old[0], new[0]
        return old_ids.get(old) != new_ids.get(new), abs(old_x - new_x) + abs(old_y - new_y)

    known = set(old_ids.values())
    come = [ball for ball in new_balls if ball not in still]
    moves = []
    for new in sorted(come, key=lambda ball: (new_ids.get(ball) not in known, ball not in gone)):
        old = min(gone, key=lambda ball: unlikeness(ball, new))
        gone.remove(old)
        if old != new:
            ball_id = new_ids.get(new) or old_ids.get(old)
            moves.append(BallMove(ball_id, BALL_NAMES[old[1]], old[0], BALL_NAMES[new[1]], new[0]))
    return moves
