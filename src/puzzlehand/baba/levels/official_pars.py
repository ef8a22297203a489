"""The fewest moves known to pass official levels, given only to those very levels."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from puzzlehand.baba.level import BabaLevel
from puzzlehand.core.hashing import content_hash

_TABLE = Path(__file__).with_suffix(".txt")


class _Par(NamedTuple):
    moves: int
    proven: bool


def with_official_par(level: BabaLevel, world: str, stem: str) -> BabaLevel:
    pars = _pars()
    par = pars.get(layout_mark(level)) or pars.get(title_mark(world, stem, level.name))
    return level if par is None else replace(level, par=par.moves, par_proven=par.proven)


def layout_mark(level: BabaLevel) -> str:
    """Follows a level that is copied elsewhere, and is lost when it is edited."""
    return content_hash((level.width, level.height, level.drawn_units))[:10]


def title_mark(world: str, stem: str, name: str) -> str:
    """For the levels whose layout the table does not know."""
    return content_hash((world, stem, name.lower()))[:10]


@cache
def _pars() -> dict[str, _Par]:
    lines = _TABLE.read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {mark: _Par(int(moves), notes == ["proven"]) for _, moves, mark, *notes in rows}
