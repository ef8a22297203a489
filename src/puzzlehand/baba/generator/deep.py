"""Levels of a given depth. The search for them is in native/baba/generate."""

import re
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from puzzlehand.baba import _native
from puzzlehand.baba.generator.tasks import CASTS
from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.levels.text_format import GAME, parse_level
from puzzlehand.baba.search.solver import solve
from puzzlehand.baba.turning_points import turning_points
from puzzlehand.core import text_levels
from puzzlehand.core.deep_search import deep_band, deep_name, first_confirmed, solver_confirms
from puzzlehand.core.dice import Dice


class Demands(NamedTuple):
    """What every winning route must do."""

    break_rule: bool = False
    change_you: bool = False
    reuse_word: bool = False


# Any four levels in a row have each in at least the documented share.
_DEMANDS = (
    Demands(break_rule=True, change_you=True, reuse_word=True),
    Demands(break_rule=True),
    Demands(change_you=True),
    Demands(break_rule=True, reuse_word=True),
)
_LEAST_DEPTH_WITH_DEMANDS = 4
"""Shallower levels are first lessons, for training."""
_DEEPEST_WITH_ONE_PLAYER = 16
"""Beyond it, only levels in which players take turns are found in good time."""


def deep_level(seed: int, index: int, depth: int) -> BabaLevel:
    """The same arguments give the same level on any machine."""
    demands = _demands(index, depth)
    level = first_confirmed(partial(draft, demands, depth), is_confirmed, seed, index, depth)
    return replace(level, name=deep_name(index, depth), band=deep_band(depth), par_proven=True)


def _demands(index: int, depth: int) -> Demands:
    if depth < _LEAST_DEPTH_WITH_DEMANDS:
        return Demands()
    demands = _DEMANDS[index % len(_DEMANDS)]
    return demands._replace(change_you=True) if depth > _DEEPEST_WITH_ONE_PLAYER else demands


def draft(demands: Demands, depth: int, seed: int, most_positions: int) -> BabaLevel | None:
    """A level with the par and depth that it has under the search's own, simplified rules."""
    if not (found := _native.find_deep_level(seed, depth, most_positions, *demands)):
        return None
    rows, par, own_depth = found
    fields: dict[str, object] = {"par": par, "depth": own_depth}
    return parse_level(text_levels.write(GAME, fields, _recast(rows, Dice(f"nouns {seed}"))))


def is_confirmed(level: BabaLevel) -> bool:
    return solver_confirms(level, solve, turning_points)


def _recast(rows: list[str], dice: Dice) -> list[str]:
    """The search knows four nouns. All but the wall get one of the usual stand-ins."""
    nouns: dict[str, str] = {}
    for role in ("baba", "keke", "flag"):
        nouns[role] = dice.pick([noun for noun in CASTS[role] if noun not in nouns.values()])
    nouns |= {role.upper(): noun.upper() for role, noun in nouns.items()}
    return [re.sub(r"\w+", lambda name: nouns.get(name[0], name[0]), row) for row in rows]
