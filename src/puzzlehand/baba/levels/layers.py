"""The binary half of the game's level format: a `.l` file's layers of tile codes."""

import struct
import zlib
from typing import Any

import msgspec

from puzzlehand.core.errors import InputError
from puzzlehand.core.limits import MAX_FILE_BYTES, check_board, check_file_size

MAGIC = b"ACHTUNG!"
_NOT_OBJECTS = (0xFFFF, 0)
"""The codes of an empty cell and of the edge."""
_MAX_LAYERS = 16


class Tile(msgspec.Struct, frozen=True, gc=False):
    code: int
    x: int
    y: int
    dir: int


class Grid(msgspec.Struct, frozen=True):
    width: int
    """Columns, border included; likewise `height`."""
    height: int
    tiles: list[Tile]
    """What stands inside the border, in the order the game creates it: by x, y, then layer."""


def parse_layers(data: bytes, source: object) -> Grid:
    if not data.startswith(MAGIC):
        raise InputError(
            f"{source}, byte 0: not a Baba Is You level, which starts with {MAGIC.decode()} "
            "Give a .l file from the game."
        )
    stream = _Stream(data, source)
    stream.expect(b"MAP ", skip=len(MAGIC) + 2)
    stream.expect(b"LAYR", skip=6)
    (count,) = stream.unpack("<4xH")
    if not 1 <= count <= _MAX_LAYERS:
        raise stream.damaged(f"it claims {count} layers")
    first = _read_layer(stream)
    tiles = first.tiles
    for _ in range(count - 1):
        layer = _read_layer(stream)
        if (layer.width, layer.height) != (first.width, first.height):
            raise stream.damaged("its layers differ in size")
        tiles += layer.tiles
        check_board(source, first.width - 2, first.height - 2, len(tiles))
    return Grid(first.width, first.height, sorted(tiles, key=lambda tile: (tile.x, tile.y)))


def _read_layer(stream: "_Stream") -> Grid:
    width, height, blocks = stream.unpack("<II32xB")
    check_board(stream.source, width - 2, height - 2)
    cells = width * height
    stream.expect(b"MAIN")
    main = stream.inflate()
    if len(main) < 2 * cells:
        raise stream.damaged(f"a layer has too few cells for {width}x{height}")
    codes = struct.unpack_from(f"<{cells}H", main)
    facings = b""
    if blocks > 1:
        stream.expect(b"DATA")
        stream.take(5)
        facings = stream.inflate()
    # Some editors write too few facings.
    facings = facings.ljust(cells, b"\0")
    tiles = [
        Tile(code, x, y, facings[y * width + x] % 4)
        for y in range(1, height - 1)
        for x, code in enumerate(codes[y * width + 1 : (y + 1) * width - 1], start=1)
        if code not in _NOT_OBJECTS
    ]
    check_board(stream.source, width - 2, height - 2, len(tiles))
    return Grid(width, height, tiles)


class _Stream:
    """Reads bytes in order, and names the place where they stop making sense."""

    def __init__(self, data: bytes, source: object) -> None:
        self.source = source
        self._data = data
        self._offset = 0
        self._inflated = 0

    def damaged(self, problem: str) -> InputError:
        return InputError(
            f"{self.source}, byte {self._offset}: {problem}. Copy the level from the game again."
        )

    def take(self, size: int) -> bytes:
        if self._offset + size > len(self._data):
            self._offset = len(self._data)
            raise self.damaged("the file is cut off")
        self._offset += size
        return self._data[self._offset - size : self._offset]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def expect(self, tag: bytes, skip: int = 0) -> None:
        self.take(skip)
        if self.take(len(tag)) != tag:
            self._offset -= len(tag)
            raise self.damaged(f"expected a {tag.decode().strip()} block")

    def inflate(self) -> bytes:
        (size,) = self.unpack("<I")
        inflater = zlib.decompressobj()
        try:
            block = inflater.decompress(self.take(size), MAX_FILE_BYTES - self._inflated + 1)
        except zlib.error:
            raise self.damaged("the block that ends here is damaged") from None
        self._inflated += len(block)
        check_file_size(f"{self.source}, once inflated,", self._inflated)
        if not inflater.eof:
            raise self.damaged("the block that ends here is cut off")
        return block
