"""A board's cells as people are shown them: decoration recedes, and the player stands out."""

from functools import lru_cache

import msgspec

from puzzlehand.art.colours import Theme, mix
from puzzlehand.art.scene import Kind, Look, Scene, Tile, shapes_of
from puzzlehand.art.shapes import Shape
from puzzlehand.core.moves import ARROWS

DECORATION_STRENGTH = 0.2
"""How much of decoration shows over the floor."""
PLAYER_RINGS = {"light": "#e8305f", "dark": "#ffffff"}


class TileArt(msgspec.Struct, omit_defaults=True):
    names: list[str]
    shapes: list[Shape]
    decoration: list[Shape] = []
    """Lies faintly under the shapes."""
    player: bool = False
    cursor: bool = False
    """It marks itself, so the player needs no ring."""
    leads_to: str | None = None


class Tiles:
    """Numbers each distinct cell, so that its shapes are sent once."""

    def __init__(self) -> None:
        self.art: list[TileArt] = []
        self._numbers: dict[Tile, int] = {}

    def number(self, tile: Tile) -> int:
        if tile not in self._numbers:
            self._numbers[tile] = len(self.art)
            self.art.append(_art_of(tile))
        return self._numbers[tile]


def with_faint_decoration(scene: Scene, theme: Theme) -> Scene:
    """For a picture, which has no layers: decoration shows only where it lies alone."""
    tiles = {cell: _faint(tile, theme.floor) for cell, tile in scene.tiles.items()}
    return msgspec.structs.replace(scene, tiles=tiles)


def _art_of(tile: Tile) -> TileArt:
    pieces, decoration = _parted(tile)
    return TileArt(
        names=[_name_of(look) for look in tile],
        shapes=shapes_of(pieces) if pieces else [],
        decoration=decoration,
        player=any(look.player for look in tile),
        cursor=any(look.kind is Kind.CURSOR for look in tile),
        leads_to=next((look.leads_to for look in tile if look.leads_to), None),
    )


def _name_of(look: Look) -> str:
    facing = "" if look.facing is None else f" facing {ARROWS[look.facing]}"
    return look.name + facing + (f" ({look.detail})" if look.detail else "")


def _parted(tile: Tile) -> tuple[Tile, list[Shape]]:
    """The pieces that play a part, and of each other its first shape, which has no label."""
    shapes = [look.shapes[0] for look in tile if look.decoration]
    return tuple(look for look in tile if not look.decoration), shapes


@lru_cache(maxsize=4096)
def _faint(tile: Tile, floor: str) -> Tile:
    pieces, decoration = _parted(tile)
    if pieces or not tile:
        return pieces
    shapes = tuple(
        msgspec.structs.replace(
            shape, fill=mix(floor, shape.fill, DECORATION_STRENGTH), outline=None
        )
        for shape in decoration
    )
    return (msgspec.structs.replace(tile[0], shapes=shapes, facing=None),)
