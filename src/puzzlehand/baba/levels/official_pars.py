"""The best known move counts of official levels, given only to those very levels."""

from functools import cache
from pathlib import Path

from puzzlehand.baba.level import BabaLevel
from puzzlehand.core.hashing import content_hash

_TABLE = Path(__file__).with_suffix(".txt")


def official_par(level: BabaLevel, world: str, stem: str) -> int | None:
    pars = _pars()
    return pars.get(layout_mark(level)) or pars.get(title_mark(world, stem, level.name))


def layout_mark(level: BabaLevel) -> str:
    """Follows a level that is copied elsewhere, and is lost when it is edited."""
    return content_hash((level.width, level.height, level.units))[:10]


def title_mark(world: str, stem: str, name: str) -> str:
    """For the levels whose layout the table does not know."""
    return content_hash((world, stem, name.lower()))[:10]


@cache
def _pars() -> dict[str, int]:
    lines = _TABLE.read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {mark: int(moves) for _, moves, mark in rows}
