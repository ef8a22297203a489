"""The three families of looks: geometric things, patterned ground, and words on cards."""

import hashlib
import math
from collections.abc import Callable, Iterable

from puzzlehand.art.colours import INK, WHITE, ink_on, mix, of_hue
from puzzlehand.art.scene import Cell, Kind, Look, Scene, Tile
from puzzlehand.art.shapes import Box, Point, Polygon, Shape, Text, disc
from puzzlehand.core.game import Unit

_CARD, _LIT_CARD = "#fbf8f0", "#ffd54a"


def _ring(corners: int, turn: float = 0, inner: float = 1) -> tuple[Point, ...]:
    """A regular figure above its label. Every other corner is at `inner` of the radius."""
    points = []
    for corner in range(corners):
        angle = math.tau * (corner + turn) / corners
        radius = 0.35 * (inner if corner % 2 else 1)
        x, y = 0.5 + radius * math.sin(angle), 0.39 - radius * math.cos(angle)
        points.append((round(x, 3), round(y, 3)))
    return tuple(points)


FIGURES = {
    "circle": _ring(24),
    "diamond": _ring(4),
    "pentagon": _ring(5),
    "hexagon": _ring(6, 0.5),
    "star": _ring(10, inner=0.52),
    "spark": _ring(8, inner=0.45),
    "burst": _ring(16, inner=0.68),
    "peak": ((0.5, 0.06), (0.85, 0.68), (0.15, 0.68)),
    "funnel": ((0.15, 0.1), (0.85, 0.1), (0.5, 0.72)),
    "hourglass": ((0.2, 0.08), (0.8, 0.08), (0.62, 0.38), (0.8, 0.68), (0.2, 0.68), (0.38, 0.38)),
}

_PATTERNS: dict[str, Callable[[str], list[Shape]]] = {
    "sheet": lambda tone: [Box(0.03, 0.03, 0.97, 0.97, mix(tone, WHITE, 0.7), 0.06)],
    "turf": lambda tone: [Box(0.03, 0.03, 0.97, 0.97, tone, 0.06)],
    "block": lambda tone: [Box(0.07, 0.07, 0.93, 0.93, tone, 0.1)],
    "bands": lambda tone: [Box(0, top, 1, top + 0.09, tone) for top in (0.12, 0.79)],
    "dots": lambda tone: [disc(x, y, 0.055, tone) for x in (0.25, 0.75) for y in (0.18, 0.82)],
}


def style_for(name: str) -> tuple[str, str]:
    """A figure and a colour for a name that has none, the same on every machine."""
    digest = hashlib.sha256(name.encode(errors="replace")).digest()
    return list(FIGURES)[digest[0] % len(FIGURES)], of_hue(int.from_bytes(digest[1:3]) / 65536)


def thing(name: str, figure: str, colour: str) -> Look:
    name = name.lower()
    half = min(0.49, 0.1 + 0.07 * len(name))
    shapes: tuple[Shape, ...] = (
        Polygon(FIGURES[figure], colour, mix(colour, INK, 0.55)),
        Box(0.5 - half, 0.66, 0.5 + half, 0.96, mix(colour, WHITE, 0.72), 0.15),
        Text(name, 0.5, 0.8, 0.27, 2 * half - 0.08, INK),
    )
    return Look(name=name, kind=Kind.THING, shapes=shapes, ink=ink_on(colour), paper=colour)


def plain_scene(width: int, height: int, units: Iterable[Unit]) -> Scene:
    """For a game with no pictures of its own."""
    tiles: dict[Cell, Tile] = {}
    for unit in units:
        look = thing(unit.name, *style_for(unit.name))
        tiles[unit.x, unit.y] = (*tiles.get((unit.x, unit.y), ()), look)
    return Scene(width, height, tiles)


def ground(name: str, pattern: str, colour: str, *, glyph: str | None = None) -> Look:
    """Fills its cell, so that neighbours join up. With a `glyph` it carries no label."""
    name = name.lower()
    ink = mix(colour, ink_on(colour), 0.85)
    label = [] if glyph else [Text(name, 0.5, 0.49, 0.27, 0.84, ink)]
    tone = mix(colour, WHITE, 0.17)
    shapes = (Box(0, 0, 1, 1, colour), *_PATTERNS[pattern](tone), *label)
    return Look(name=name, kind=Kind.GROUND, shapes=shapes, ink=ink, paper=colour, glyph=glyph)


def card(word: str, stripe: str | None, *, lit: bool) -> Look:
    """Capitals on a card: gold while the word is in force. `stripe` ties it to an object."""
    word = word.upper()
    paper, edge = (_LIT_CARD, "#6b4e00") if lit else (_CARD, "#9aa0ab")
    middle = len(word) // 2
    rows = [(word, 0.48)] if len(word) <= 6 else [(word[:middle], 0.3), (word[middle:], 0.6)]
    shapes: tuple[Shape, ...] = (
        Box(0.03, 0.05, 0.97, 0.95, paper, 0.12, edge, 0.055 if lit else 0.03),
        *([Box(0.2, 0.76, 0.8, 0.85, stripe, 0.045)] if stripe else []),
        *(Text(text, 0.5, y, 0.36 if len(rows) == 1 else 0.3, 0.78, INK) for text, y in rows),
    )
    return Look(name=word, kind=Kind.WORD, shapes=shapes, ink=INK, paper=paper, lit=lit)
