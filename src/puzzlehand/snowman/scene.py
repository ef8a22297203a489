"""A Snowman board as a scene."""

import msgspec

from puzzlehand.art.colours import INK, WHITE
from puzzlehand.art.looks import ground, thing
from puzzlehand.art.scene import Kind, Look, Scene, Tile
from puzzlehand.art.shapes import Box, Polygon, Shape, Text, disc
from puzzlehand.snowman import board as legend
from puzzlehand.snowman.board import BALL_NAMES, Board, balls_in, pile_name

_RADIUS = {legend.LARGE: 0.56, legend.MEDIUM: 0.42, legend.SMALL: 0.28}
"""A large ball overflows, because a piece is shrunk to show its ground."""
_TINT = {legend.LARGE: "#c9dcf5", legend.MEDIUM: "#e4eefb", legend.SMALL: "#ffffff"}
_RIM = "#4d6587"
_FINISHED = "#ffd54a"
_SNOWMAN: tuple[Shape, ...] = (
    disc(0.5, 0.5, 0.56, _FINISHED),
    disc(0.5, 0.8, 0.27, WHITE, _RIM),
    disc(0.5, 0.48, 0.2, WHITE, _RIM),
    disc(0.5, 0.22, 0.16, WHITE, _RIM),
    Box(0.39, -0.07, 0.61, 0.1, INK, 0.02),
    Box(0.31, 0.07, 0.69, 0.12, INK, 0.02),
    Box(0.34, 0.33, 0.66, 0.4, "#d64560", 0.03),
    *(disc(x, 0.19, 0.022, INK) for x in (0.45, 0.55)),
    *(disc(0.5, y, 0.028, INK) for y in (0.48, 0.58, 0.8)),
    Polygon(((0.48, 0.22), (0.72, 0.26), (0.48, 0.28)), "#f08a24"),
)
"""Seen from the side, unlike a pile, with a hat, a scarf and a carrot."""


def _pile(pile: int) -> Look:
    """Seen from above: each ball lies within the rim of the one below."""
    balls = balls_in(pile)
    letters = "".join(BALL_NAMES[ball][0].upper() for ball in balls)
    shapes: list[Shape] = [disc(0.5, 0.5, _RADIUS[ball], _TINT[ball], _RIM) for ball in balls]
    shapes.append(Text(letters, 0.5, 0.5, 0.34, 1.6 * _RADIUS[balls[-1]], INK))
    finished = str(pile) == legend.SNOWMAN
    return Look(
        name=pile_name(pile),
        kind=Kind.THING,
        shapes=_SNOWMAN if finished else tuple(shapes),
        ink=INK,
        paper=_FINISHED if finished else _TINT[legend.LARGE],
        glyph=letters,
    )


_GRASS = ground("grass", "turf", "#7dba70", glyph=" ")
_PLAYER = msgspec.structs.replace(thing("you", "pentagon", "#e8683f"), player=True)
_TILES: dict[str, Tile] = {
    legend.WALL: (ground("wall", "block", "#3d5c4a", glyph="#"),),
    legend.SNOW: (ground("snow", "sheet", "#d3dfee", glyph="."),),
    legend.GRASS: (_GRASS,),
} | {pile: (_GRASS, _pile(int(pile))) for pile in legend.PILES}
_LEGEND = (
    ((_GRASS, _PLAYER), "The player"),
    (_TILES[legend.SNOW], "Snow: a ball rolled onto it grows"),
    (_TILES[legend.GRASS], "Grass"),
    (_TILES[legend.WALL], "Wall"),
    *((_TILES[str(ball)], f"A {name} ball") for ball, name in reversed(BALL_NAMES.items())),
    (_TILES[str(legend.MEDIUM + legend.LARGE)], "A stack: medium on large"),
    (_TILES[legend.SNOWMAN], "A snowman: small on medium on large"),
)


def scene_of(board: Board) -> Scene:
    tiles = {
        (x, y): _TILES[letter] for y, row in enumerate(board.cells) for x, letter in enumerate(row)
    }
    if board.contains(board.player):
        tiles[board.player] += (_PLAYER,)
    return Scene(board.width, board.height, tiles, board.player, legend=_LEGEND)
