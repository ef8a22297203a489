"""A scene as pixels. Each distinct cell is drawn once, so later frames only paste."""

import io
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from puzzlehand.art.colours import LIGHT, Theme
from puzzlehand.art.scene import Scene, Tile, shapes_of
from puzzlehand.art.shapes import Box, Polygon, Shape, Text

_CANVAS = 160
"""Cells are drawn this large and then shrunk, which smooths their edges."""


def picture(scene: Scene, cell: int, theme: Theme = LIGHT, *, rulers: bool = False) -> Image.Image:
    """An RGB image of `cell` pixels a cell. Rulers add a cell's breadth at the top and left."""
    image = _backdrop(scene.width, scene.height, cell, theme, rulers).copy()
    for (x, y), tile in scene.tiles.items():
        image.paste(_tile_image(tile, cell, theme), ((x + rulers) * cell, (y + rulers) * cell))
    return image


def cell_to_fit(scene: Scene, longest_side: int) -> int:
    """The largest cell that stays within so many pixels, unless none could then be made out."""
    return max(12, min(56, longest_side // (max(scene.width, scene.height) + 1)))


def png(scene: Scene) -> bytes:
    """For a model: with rulers, and no larger than providers take without shrinking it."""
    file = io.BytesIO()
    picture(scene, cell_to_fit(scene, 1560), rulers=True).save(file, "PNG")
    return file.getvalue()


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(1, size))


@lru_cache(maxsize=16)
def _backdrop(width: int, height: int, cell: int, theme: Theme, rulers: bool) -> Image.Image:
    start = cell * rulers
    image = Image.new("RGB", (start + width * cell, start + height * cell), theme.floor)
    draw = ImageDraw.Draw(image)
    draw.rectangle((start, start, *image.size), theme.border)
    empty = _tile_image((), cell, theme)
    for y in range(1, height - 1):
        for x in range(1, width - 1):
            image.paste(empty, (start + x * cell, start + y * cell))
    if rulers:
        for number in range(0, max(width, height), 1 if cell >= 24 else 5):
            along = start + (number + 0.5) * cell
            for spot in ((along, cell / 2), (cell / 2, along)):
                draw.text(spot, str(number), theme.ruler, font(max(8, cell * 2 // 5)), "mm")
    return image


@lru_cache(maxsize=4096)
def _tile_image(tile: Tile, cell: int, theme: Theme) -> Image.Image:
    canvas = Image.new("RGB", (_CANVAS, _CANVAS), theme.floor)
    ImageDraw.Draw(canvas).rectangle((0, 0, _CANVAS - 1, _CANVAS - 1), None, theme.grid, 2)
    for shape in shapes_of(tile) if tile else ():
        _draw(canvas, shape)
    return canvas.resize((cell, cell), Image.Resampling.HAMMING)


def _draw(canvas: Image.Image, shape: Shape) -> None:
    draw = ImageDraw.Draw(canvas)
    match shape:
        case Polygon(points, fill, outline, line):
            corners = [(x * _CANVAS, y * _CANVAS) for x, y in points]
            draw.polygon(corners, fill, outline, _pixels(line))
        case Box(left, top, right, bottom, fill, radius, outline, line):
            bounds = [_pixels(edge) for edge in (left, top, right, bottom)]
            draw.rounded_rectangle(bounds, _pixels(radius), fill, outline, _pixels(line))
        case Text():
            mask = _lettering(shape)
            corner = (_pixels(shape.x) - mask.width // 2, _pixels(shape.y) - mask.height // 2)
            canvas.paste(shape.fill, corner, mask)


def _lettering(shape: Text) -> Image.Image:
    size = _pixels(shape.size)
    text = shape.text[:64]
    mask = Image.new("L", (round(font(size).getlength(text)) + 6, 2 * size))
    middle = (mask.width / 2, mask.height / 2)
    ImageDraw.Draw(mask).text(middle, text, 255, font(size), "mm", stroke_width=size / 40)
    return mask.resize((min(mask.width, _pixels(shape.width)), mask.height))


def _pixels(length: float) -> int:
    return round(length * _CANVAS)
