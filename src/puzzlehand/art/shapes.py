"""The three shapes that all art is made of. A cell runs from 0 to 1, with y downward."""

import msgspec

Point = tuple[float, float]

LINE = 0.04
"""The width of an outline."""


class _Shape(msgspec.Struct, frozen=True, tag_field="kind"):
    pass


class Polygon(_Shape, frozen=True, tag="polygon"):
    points: tuple[Point, ...]
    fill: str
    outline: str | None = None
    line: float = LINE


class Box(_Shape, frozen=True, tag="box"):
    left: float
    top: float
    right: float
    bottom: float
    fill: str
    radius: float = 0
    outline: str | None = None
    line: float = LINE


class Text(_Shape, frozen=True, tag="text"):
    """Centred on `x,y`, and squeezed if it is wider than `width`."""

    text: str
    x: float
    y: float
    size: float
    width: float
    fill: str


Shape = Polygon | Box | Text


def disc(x: float, y: float, radius: float, fill: str, outline: str | None = None) -> Box:
    return Box(x - radius, y - radius, x + radius, y + radius, fill, radius, outline)


def placed(shape: Shape, left: float, top: float, scale: float) -> Shape:
    """The shape as it looks when its cell is shrunk by `scale` and put at `left,top`."""

    def at(x: float, y: float) -> Point:
        return round(left + x * scale, 3), round(top + y * scale, 3)

    match shape:
        case Polygon(points, fill, outline, line):
            return Polygon(tuple(at(*point) for point in points), fill, outline, line * scale)
        case Box(x0, y0, x1, y1, fill, radius, outline, line):
            return Box(*at(x0, y0), *at(x1, y1), fill, radius * scale, outline, line * scale)
        case Text(text, x, y, size, width, fill):
            return Text(text, *at(x, y), size * scale, width * scale, fill)
