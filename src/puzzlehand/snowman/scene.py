"""A Snowman board as a scene."""

from puzzlehand.art.colours import INK
from puzzlehand.art.looks import ground, thing
from puzzlehand.art.scene import Kind, Look, Scene, Tile
from puzzlehand.art.shapes import Shape, Text, disc
from puzzlehand.snowman import board as legend
from puzzlehand.snowman.board import BALL_NAMES, Board, balls_in, pile_name

_RADIUS = {legend.LARGE: 0.56, legend.MEDIUM: 0.42, legend.SMALL: 0.28}
"""A large ball overflows, because a piece is shrunk to show its ground."""
_TINT = {legend.LARGE: "#c9dcf5", legend.MEDIUM: "#e4eefb", legend.SMALL: "#ffffff"}
_RIM = "#4d6587"
_FINISHED = "#ffd54a"


def _pile(pile: int) -> Look:
    """Seen from above: each ball lies within the rim of the one below."""
    balls = balls_in(pile)
    letters = "".join(BALL_NAMES[ball][0].upper() for ball in balls)
    finished = str(pile) == legend.SNOWMAN
    shapes: list[Shape] = [
        disc(0.5, 0.5, _RADIUS[ball], _FINISHED if finished else _TINT[ball], _RIM)
        for ball in balls
    ]
    shapes.append(Text(letters, 0.5, 0.5, 0.34, 1.6 * _RADIUS[balls[-1]], INK))
    return Look(
        name=pile_name(pile),
        kind=Kind.THING,
        shapes=tuple(shapes),
        ink=INK,
        paper=_FINISHED if finished else _TINT[legend.LARGE],
        glyph=letters,
    )


_GRASS = ground("grass", "turf", "#7dba70", glyph=" ")
_PLAYER = thing("you", "pentagon", "#e8683f")
_TILES: dict[str, Tile] = {
    legend.WALL: (ground("wall", "block", "#3d5c4a", glyph="#"),),
    legend.SNOW: (ground("snow", "sheet", "#d3dfee", glyph="."),),
    legend.GRASS: (_GRASS,),
} | {pile: (_GRASS, _pile(int(pile))) for pile in legend.PILES}


def scene_of(board: Board) -> Scene:
    tiles = {
        (x, y): _TILES[letter] for y, row in enumerate(board.cells) for x, letter in enumerate(row)
    }
    if board.contains(board.player):
        tiles[board.player] += (_PLAYER,)
    return Scene(board.width, board.height, tiles, board.player)
