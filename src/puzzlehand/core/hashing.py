"""Hashes that runs store. Stored runs depend on these values: never change them."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache

import msgspec

from puzzlehand.core.game import Unit

_MASK = (1 << 64) - 1


def content_hash(content: object) -> str:
    """Identify JSON-like content, such as a parsed level, in 16 hex digits."""
    return hashlib.sha256(msgspec.json.encode(content, order="deterministic")).hexdigest()[:16]


def board_hash(units: Iterable[Unit]) -> int:
    """Identify a board by its units, in any order. Matches native/common/board_hash.hpp."""
    return sum(_unit_hash(unit.name, unit.x, unit.y, unit.dir) for unit in units) & _MASK


@lru_cache(maxsize=8192)
def _unit_hash(name: str, x: int, y: int, facing: int) -> int:
    value = 0xCBF29CE484222325
    for byte in name.encode():
        value = (value ^ byte) * 0x100000001B3 & _MASK
    value ^= x | y << 16 | facing << 32
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
    return value ^ value >> 31
