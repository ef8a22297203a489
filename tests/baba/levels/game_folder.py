"""Writes small levels in the game's own format, for tests."""

import struct
import zlib

VALUES = """\
-- tileslist = { this comment is no table }
colours = { default = {0, 3} }
local function tile(name) return tileslist[name] end

tileslist =
{
	edge = { colour = {1, 0}, tile = {0, 0}, },
	object000 =
	{
		name = "baba", -- a } in a comment
		sprite = "not--a-comment}",
		sprite_in_root = true,
		unittype = "object",
		type = 0,
		tile = {1, 0},
		grid = {0, 1},
	},
	--[[
	object001 = { name = "ghost", unittype = "object", tile = {2, 0}, },
	]]--
	object001 = { name = "keke", unittype = "object", type = 0, tile = {2, 0}, },
	object002 = { name = "text_baba", unittype = "text", type = 0, tile = {0, 1}, },
	object003 = { name = "text_is", unittype = "text", type = 1, argtype = {0, 2}, tile = {1, 1} },
	object004 = { name = "text_you", unittype = "text", type = 2, tile = {2, 1}, },
	object005 =
	{
		name = "text_facing", unittype = "text", type = 7, tile = {3, 1},
		argextra = {"right","up","left","down"},
	},
	object006 = { name = "default", unittype = "text", type = 2, tile = {4, 1}, },
}

other = { object000 = { name = "wrong", tile = {1, 0}, }, }
"""
BABA, KEKE, TEXT_BABA, TEXT_IS, TEXT_YOU, SPARE = 1, 2, 256, 257, 258, 260


def block(data):
    packed = zlib.compress(data)
    return struct.pack("<I", len(packed)) + packed


def layer(width, height, cells, facings=None):
    """`cells` and `facings` are by `x,y`. Without facings, the layer has no DATA block."""
    places = [(x, y) for y in range(height) for x in range(width)]
    codes = struct.pack(f"<{len(places)}H", *(cells.get(place, 0xFFFF) for place in places))
    data = struct.pack("<II32xB", width, height, 1 if facings is None else 2)
    data += b"MAIN" + block(codes)
    if facings is not None:
        data += b"DATA\1\0\0\0\0" + block(bytes(facings.get(place, 0) for place in places))
    return data


def level_bytes(*layers):
    return (
        b"ACHTUNG!\5\1MAP \2\0\0\0\0\0LAYR\0\0\0\0"
        + struct.pack("<H", len(layers))
        + b"".join(layers)
    )


SMALL = level_bytes(
    layer(
        5,
        4,
        {(1, 1): TEXT_BABA, (2, 1): TEXT_IS, (3, 1): TEXT_YOU, (1, 2): KEKE, (0, 0): 0, (4, 2): 1},
        {(1, 2): 3},
    ),
    layer(5, 4, {(1, 2): BABA}),
)


def write_game_level(root, stem="1level", data=SMALL, description="", world="mine"):
    """`description` follows the `.ld`'s name line."""
    folder = root / "Data" / "Worlds" / world
    folder.mkdir(parents=True, exist_ok=True)
    (root / "Data" / "values.lua").write_text(VALUES, encoding="utf-8")
    (folder / f"{stem}.ld").write_text(f"[general]\nname=small\n{description}", encoding="utf-8")
    (folder / f"{stem}.l").write_bytes(data)
    return folder / f"{stem}.l"
