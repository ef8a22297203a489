"""Rooms of a given depth. The search for them is in native/snowman/generate."""

from functools import partial

from msgspec.structs import replace

from puzzlehand.core.deep_search import deep_band, deep_name, first_confirmed, solver_confirms
from puzzlehand.core.text_levels import generated_origin
from puzzlehand.snowman import _native
from puzzlehand.snowman.board import WALL
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.levels.grid import parse_grid
from puzzlehand.snowman.solver import solve
from puzzlehand.snowman.turning_points import turning_points


def deep_level(seed: int, index: int, depth: int) -> SnowmanLevel:
    """The same arguments give the same room on any machine."""
    level = first_confirmed(partial(draft, depth), is_confirmed, seed, index, depth)
    return replace(
        level,
        name=deep_name(index, depth),
        band=deep_band(depth),
        par_proven=True,
        origin=generated_origin(seed, index),
    )


def draft(depth: int, seed: int, most_positions: int) -> SnowmanLevel | None:
    """A room with the par and depth that the search itself has measured."""
    if not (found := _native.find_deep_level(seed, depth, most_positions)):
        return None
    rows, par, own_depth = found
    ring = WALL * (len(rows[0]) + 2)
    start = parse_grid([ring, *(WALL + row + WALL for row in rows), ring], "A new room")
    return SnowmanLevel(start=start, par=par, depth=own_depth)


def is_confirmed(level: SnowmanLevel) -> bool:
    return solver_confirms(level, solve, turning_points)
