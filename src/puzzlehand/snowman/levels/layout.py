"""The real game's `layout.txt`: where each room lies in the garden, and the entrances."""

import re

import msgspec

from puzzlehand.core.errors import InputError
from puzzlehand.core.limits import check_format
from puzzlehand.core.text_levels import content_lines
from puzzlehand.snowman.board import Point

FORMAT = 1

_HEADER = re.compile(r"layout\s+version\s+([0-9]{1,6})", re.IGNORECASE)
_POINT = r"(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})"
_ORIGIN = re.compile(_POINT)
_THING = re.compile(rf"([^,\s]+)\s*,\s*{_POINT}\s*(,.*)?")


class Layout(msgspec.Struct, frozen=True):
    """Points are the garden's, not a room's."""

    origins: dict[int, Point] = {}
    """The top-left cell of each placed room, by its number."""
    entrances: list[tuple[str, Point]] = []


def parse_layout(text: str, source: object) -> Layout:
    lines = content_lines(text)
    first_number, first = next(lines, (1, ""))
    if not (header := _HEADER.fullmatch(first)):
        raise InputError(f"{source}, line {first_number}: expected 'LAYOUT VERSION {FORMAT}' here.")
    check_format(source, "layout", int(header[1]), FORMAT)

    layout = Layout()
    in_room_list = True
    for room, (number, line) in enumerate(lines):
        if thing := _THING.fullmatch(line):
            in_room_list = False
            if thing[1].lower().startswith("entrance_"):
                layout.entrances.append((thing[1].lower(), (int(thing[2]), int(thing[3]))))
        elif in_room_list and (origin := _ORIGIN.fullmatch(line)):
            layout.origins[room] = int(origin[1]), int(origin[2])
        elif not (in_room_list and line.lower() == "x"):
            expected = "a room's x,y, or x for an unplaced one" if in_room_list else "kind,x,y"
            raise InputError(f"{source}, line {number}: expected {expected}, not {line[:40]!r}.")
    return layout
