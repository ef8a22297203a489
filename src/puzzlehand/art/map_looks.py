"""How the parts of a map look: its paths, its gates, its levels' icons and the cursor."""

from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from puzzlehand.art.colours import INK, WHITE, ink_on, mix
from puzzlehand.art.scene import Cell, Kind, Look, Tile
from puzzlehand.art.shapes import Box, Polygon, Shape, Text
from puzzlehand.core.moves import OFFSETS

Status = Literal["locked", "open", "completed"]
Joins = tuple[Cell, ...]
"""The offsets of the neighbours that a path runs to."""

_COLOURS: dict[Status, str] = {"locked": "#767e8c", "open": "#8cc8ff", "completed": "#4cc46d"}
_PATH, _GATE, _CURSOR = "#c9ad72", "#b5384f", "#e8305f"


def joins_of(cell: Cell, network: Collection[Cell]) -> Joins:
    return tuple((dx, dy) for dx, dy in OFFSETS if (cell[0] + dx, cell[1] + dy) in network)


@lru_cache(maxsize=64)
def path(name: str, joins: Joins) -> Look:
    shapes = (Box(0.36, 0.36, 0.64, 0.64, _PATH, 0.14), *_arms(joins))
    return Look(name=name, kind=Kind.MAP_PART, shapes=shapes, ink=INK, paper=_PATH)


@lru_cache(maxsize=256)
def gate(needs: int, detail: str, joins: Joins) -> Look:
    """A padlock with the number that opens it."""
    shapes = (
        *_arms(joins),
        Box(0.3, 0.08, 0.7, 0.6, WHITE, 0.2, _GATE, 0.09),
        Box(0.17, 0.33, 0.83, 0.86, _GATE, 0.1),
        Text(str(needs), 0.5, 0.58, 0.4, 0.56, WHITE),
    )
    return Look(
        name="gate", kind=Kind.MAP_PART, shapes=shapes, ink=WHITE, paper=_GATE, detail=detail
    )


@lru_cache(maxsize=4096)
def icon(label: str, status: Status, joins: Joins = (), *, is_map: bool = False) -> Look:
    """A level is round and a map is square. One that is completed also has a tick."""
    colour = _COLOURS[status]
    ink, edge = ink_on(colour), mix(colour, INK, 0.6)
    shapes: list[Shape] = [
        *_arms(joins),
        Box(0.08, 0.08, 0.92, 0.92, colour, 0.1 if is_map else 0.42, edge),
        Text(label, 0.5, 0.48, 0.38 if len(label) < 4 else 0.3, 0.68, ink),
    ]
    if status == "completed":
        tick = ((0.39, 0.76), (0.43, 0.72), (0.48, 0.77), (0.58, 0.67), (0.62, 0.71), (0.48, 0.85))
        shapes.append(Polygon(tick, ink))
    return Look(name=label, kind=Kind.MAP_PART, shapes=tuple(shapes), ink=ink, paper=colour)


def _arms(joins: Joins) -> list[Shape]:
    def span(offset: int) -> tuple[float, float]:
        return {-1: (0.0, 0.5), 0: (0.36, 0.64), 1: (0.5, 1.0)}[offset]

    return [Box(span(dx)[0], span(dy)[0], span(dx)[1], span(dy)[1], _PATH) for dx, dy in joins]


def _corner(right: bool, low: bool) -> Polygon:
    points = ((0, 0), (0.32, 0), (0.32, 0.1), (0.1, 0.1), (0.1, 0.32), (0, 0.32))
    return Polygon(tuple((abs(right - x), abs(low - y)) for x, y in points), _CURSOR)


CURSOR = Look(
    name="cursor",
    kind=Kind.CURSOR,
    shapes=tuple(_corner(right, low) for right in (False, True) for low in (False, True)),
    ink=WHITE,
    paper=_CURSOR,
)

LEGEND: tuple[tuple[Tile, str], ...] = (
    *(((icon("1", status),), status) for status in _COLOURS),
    ((icon("map", "open", is_map=True),), "another map"),
    ((gate(3, "", ()),), "shut gate"),
    ((CURSOR,), "cursor"),
)
