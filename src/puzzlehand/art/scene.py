"""A board as something to look at, in terms that fit any game."""

from collections.abc import Mapping
from enum import StrEnum

import msgspec

from puzzlehand.art.colours import INK, WHITE
from puzzlehand.art.shapes import Box, Polygon, Shape, Text, placed
from puzzlehand.core.moves import OFFSETS

Cell = tuple[int, int]


class Kind(StrEnum):
    """In the order in which they lie in a cell."""

    GROUND = "ground"
    MAP_PART = "map part"
    """A path, a gate or a level's icon."""
    THING = "thing"
    WORD = "word"
    CURSOR = "cursor"
    """It frames the cell, and hides nothing."""


class Look(msgspec.Struct, frozen=True, cache_hash=True, kw_only=True):
    """How one piece looks. A word's name is in capitals, and no other's is."""

    name: str
    kind: Kind
    shapes: tuple[Shape, ...]
    ink: str
    paper: str
    """With `ink`, its colours in a terminal."""
    glyph: str | None = None
    """What a terminal shows, if not the name."""
    lit: bool = False
    facing: int | None = None
    player: bool = False
    decoration: bool = False
    """It plays no part, so a view may let it recede."""
    leads_to: str | None = None
    """On a map, the id of the level or map that is entered here."""
    detail: str = ""
    """More than its name, for someone who points at it."""


Tile = tuple[Look, ...]
"""All that one cell holds, from the bottom up."""


class Scene(msgspec.Struct, frozen=True):
    width: int
    """Columns, border included; likewise `height`."""
    height: int
    tiles: Mapping[Cell, Tile]
    """The cells that are not empty."""
    focus: Cell | None = None
    """Where the player is, for a window too small for the board."""
    rules: tuple[str, ...] = ()
    """Those that the board spells, in a game where they change."""
    legend: tuple[tuple[Tile, str], ...] = ()
    """What the pieces mean, in a game whose pieces do not carry their names."""

    def on_border(self, x: int, y: int) -> bool:
        return x in (0, self.width - 1) or y in (0, self.height - 1)


_SLOTS = {
    1: [(0.08, 0.08, 0.84)],
    2: [(0.0, 0.0, 0.6), (0.38, 0.38, 0.62)],
    3: [(0.0, 0.0, 0.5), (0.5, 0.0, 0.5), (0.25, 0.5, 0.5)],
    4: [(0.0, 0.0, 0.5), (0.5, 0.0, 0.5), (0.0, 0.5, 0.5), (0.5, 0.5, 0.5)],
}
"""Left, top and scale for each of so many pieces that share a cell."""


def shapes_of(tile: Tile) -> list[Shape]:
    """A stack is drawn side by side on its ground, so that no piece hides another."""
    if len(tile) == 1:
        return _with_pointer(tile[0])
    pieces = [look for look in tile if look.kind not in (Kind.MAP_PART, Kind.CURSOR)]
    under = [pieces.pop(0)] if tile[0].kind is Kind.GROUND else []
    under += [look for look in tile if look.kind is Kind.MAP_PART]
    shapes: list[Shape] = []
    for look in under:
        is_covered = pieces or look is not under[-1]
        shapes += [it for it in _with_pointer(look) if not (is_covered and isinstance(it, Text))]
    drawn = [_with_pointer(look) for look in pieces]
    if len(drawn) > len(_SLOTS):
        drawn = [_count_badge(len(drawn) - 3), *drawn[-3:]]
    for slot, piece in zip(_SLOTS.get(len(drawn), ()), drawn, strict=True):
        shapes += [placed(shape, *slot) for shape in piece]
    return shapes + [shape for look in tile if look.kind is Kind.CURSOR for shape in look.shapes]


def _with_pointer(look: Look) -> list[Shape]:
    if look.facing is None:
        return list(look.shapes)
    dx, dy = OFFSETS[look.facing]
    x, y = (0.5, 0.39) if look.kind is Kind.THING else (0.81, 0.19)  # clear of the lettering
    corners = ((0.19, 0.0), (-0.14, 0.17), (-0.05, 0.0), (-0.14, -0.17))
    points = tuple((x + dx * on + dy * off, y + dy * on + dx * off) for on, off in corners)
    return [*look.shapes, Polygon(points, WHITE, INK, 0.025)]


def _count_badge(hidden: int) -> list[Shape]:
    return [Box(0.05, 0.1, 0.95, 0.9, INK, 0.3), Text(f"+{hidden}", 0.5, 0.5, 0.62, 0.8, WHITE)]
