"""The real game's `layout.txt`: where each room lies in the garden, and the entrances.

No real file has been seen, so a line that we do not understand is skipped, never refused.
"""

import re
from itertools import takewhile

import msgspec

from puzzlehand.core.text_levels import content_lines
from puzzlehand.snowman.board import Point

Line = tuple[int, str]
"""A line's number, and its text in lower case."""

_POINT = r"(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*(?:,.*)?"
_ROOM = re.compile(rf"x|{_POINT}")
_ENTRANCE = re.compile(rf"(entrance_[^,\s]*)\s*,\s*{_POINT}")
_SCENERY = re.compile(r"(?!entrance_)[a-z][^,]*,.*,.*")


class Layout(msgspec.Struct, frozen=True):
    """Points are the garden's, not a room's."""

    origins: dict[int, Point]
    """The top-left cell of each placed room, by its number."""
    entrances: list[tuple[str, Point]]
    skipped: list[Line]


def parse_layout(text: str, room_count: int) -> Layout:
    lines = [(number, line.lower()) for number, line in content_lines(text)]
    header = [line for line in lines[:1] if not _ROOM.fullmatch(line[1])]
    understood = {number for number, line in header if line.split() == ["layout", "version", "1"]}
    lines = lines[len(header) :]

    origins, entrances = {}, []
    for room, (number, line) in enumerate(_room_list(lines, room_count)):
        if origin := _ROOM.fullmatch(line):
            understood.add(number)
            if origin[1]:
                origins[room] = int(origin[1]), int(origin[2])
    for number, line in lines:
        if entrance := _ENTRANCE.fullmatch(line):
            entrances.append((entrance[1], (int(entrance[2]), int(entrance[3]))))
        if entrance or _SCENERY.fullmatch(line):
            understood.add(number)
    return Layout(
        origins, entrances, [line for line in header + lines if line[0] not in understood]
    )


def _room_list(lines: list[Line], room_count: int) -> list[Line]:
    """One line a room. An odd line among them stands for a room, unless each has one already."""
    before_entrances = list(takewhile(lambda line: not _ENTRANCE.fullmatch(line[1]), lines))
    paragraph = [line for index, line in enumerate(lines) if line[0] == lines[0][0] + index]
    listed = paragraph if len(paragraph) >= room_count else before_entrances
    rooms = [line for line in listed if _ROOM.fullmatch(line[1])]
    return rooms if len(rooms) >= room_count else listed
