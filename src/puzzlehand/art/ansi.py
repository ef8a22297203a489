"""A scene as coloured lines for a terminal."""

from collections.abc import Iterable
from enum import Enum

import msgspec

from puzzlehand.art.colours import DARK, channels
from puzzlehand.art.scene import Look, Scene, Tile

_CELL_SIZES = ((7, 3), (6, 2), (5, 2), (6, 1), (5, 1), (4, 1), (3, 1), (2, 1))
"""Columns and rows for a cell, best first."""
_POINTERS = ">^<v"
_RESET = "\x1b[0m"


class Colours(Enum):
    NONE = "none"
    INDEXED = "256"
    TRUE = "true"


class Drawing(msgspec.Struct):
    lines: list[str]
    notes: list[str]
    """What the cells had no room for: names in full, and stacks."""


def drawing(scene: Scene, columns: int, rows: int, colours: Colours) -> Drawing:
    """As large as fits. A board that cannot fit is cut down to the part around its focus."""
    fitting = (
        (width, height)
        for width, height in _CELL_SIZES
        if width * scene.width <= columns and height * scene.height <= rows
    )
    width, height = next(fitting, _CELL_SIZES[-1])
    focus_x, focus_y = scene.focus or (0, 0)
    xs = _window(scene.width, columns // width, focus_x)
    ys = _window(scene.height, rows // height, focus_y)
    looks = {look for tile in scene.tiles.values() for look in tile if look.glyph is None}
    short = _abbreviations((look.name for look in looks), width)
    lines = []
    for y in ys:
        cells = [_cell(scene, x, y, (width, height), short, colours) for x in xs]
        lines += ["".join(parts) for parts in zip(*cells, strict=True)]
    cut = len(xs) < scene.width or len(ys) < scene.height
    notes = [
        f"Showing {xs[0]},{ys[0]} to {xs[-1]},{ys[-1]}; enlarge the window for all." if cut else "",
        _stacks(scene),
        " ".join(f"{label}={name}" for name, label in short.items() if label != name),
    ]
    return Drawing(lines, [note for note in notes if note])


def _window(length: int, room: int, focus: int) -> range:
    room = max(1, min(room, length))
    start = max(0, min(focus - room // 2, length - room))
    return range(start, start + room)


def _abbreviations(names: Iterable[str], width: int) -> dict[str, str]:
    """A label of its own for each name. Whole names choose first."""
    labels: dict[str, str] = {}
    for name in sorted(set(names), key=lambda name: (len(name), name)):
        plain = "".join(letter if " " <= letter <= "~" else "?" for letter in name)
        endings = [plain[width - 1 : width], *plain[width:], *"123456789"]
        options = [plain[: width - 1] + ending for ending in endings]
        labels[name] = next((each for each in options if each not in labels.values()), options[0])
    return dict(sorted(labels.items()))


def _stacks(scene: Scene) -> str:
    stacks = {
        " + ".join(look.name for look in tile) for tile in scene.tiles.values() if _hides(tile)
    }
    return "Underlined: " + "; ".join(sorted(stacks)) if stacks else ""


def _hides(tile: Tile) -> bool:
    """Plain ground, which has a glyph for a name, is told by its colour."""
    return any(look.glyph is None for look in tile[:-1])


def _cell(
    scene: Scene, x: int, y: int, size: tuple[int, int], short: dict[str, str], colours: Colours
) -> list[str]:
    width, height = size
    tile = scene.tiles.get((x, y))
    if not tile:
        on_border = scene.on_border(x, y)
        style = _style(DARK.border, DARK.border if on_border else DARK.floor, colours)
        rows = _rows(":" * width if on_border else ".", "", width, height)
        return [style + row + _RESET for row in rows]
    top = tile[-1]
    label = short[top.name] if top.glyph is None else top.glyph[:width]
    pointer = "" if top.facing is None else _POINTERS[top.facing]
    style = _style(top.ink, top.paper, colours) + _emphasis(top, colours)
    underline = "\x1b[4m" if _hides(tile) else ""
    return [
        style + (underline if row.strip() else "") + row + _RESET
        for row in _rows(label, pointer, width, height)
    ]


def _rows(label: str, pointer: str, width: int, height: int) -> list[str]:
    if height == 1:
        rows = [label[: width - len(pointer)] + pointer]
    else:
        rows = [""] * (height - 2) + [label, pointer]
    return [row.center(width) for row in rows]


def _emphasis(look: Look, colours: Colours) -> str:
    if not look.lit:
        return ""
    return "\x1b[7m" if colours is Colours.NONE else "\x1b[1m"


def _style(ink: str, paper: str, colours: Colours) -> str:
    if colours is Colours.NONE:
        return ""
    return f"\x1b[38;{_code(ink, colours)};48;{_code(paper, colours)}m"


def _code(colour: str, colours: Colours) -> str:
    red, green, blue = parts = channels(colour)
    if colours is Colours.TRUE:
        return f"2;{red};{green};{blue}"
    if max(parts) - min(parts) < 30:  # the cube of colours is too coarse for greys
        return f"5;{232 + max(0, min(23, round((sum(parts) / 3 - 8) / 10)))}"
    red, green, blue = (max(0, round((part - 55) / 40)) for part in parts)
    return f"5;{16 + 36 * red + 6 * green + blue}"
