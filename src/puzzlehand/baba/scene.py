"""A Baba board as a scene."""

from collections import defaultdict
from functools import lru_cache

import msgspec

from puzzlehand.art.looks import FIGURES, card, ground, style_for, thing
from puzzlehand.art.scene import Cell, Kind, Look, Scene
from puzzlehand.baba.board import Board
from puzzlehand.baba.level import TEXT_PREFIX
from puzzlehand.baba.view.properties import among, is_shown, properties_of
from puzzlehand.baba.view.relevance import facing_matters
from puzzlehand.baba.vocabulary import OBJECTS

_STYLES = {
    "baba": ("circle", "#8b6cf0"),
    "keke": ("peak", "#1fb5a3"),
    "me": ("hourglass", "#4a90e2"),
    "flag": ("star", "#35b558"),
    "rock": ("hexagon", "#a3866a"),
    "box": ("pentagon", "#e08a3c"),
    "skull": ("burst", "#d64560"),
    "key": ("spark", "#2fb3e0"),
    "door": ("funnel", "#c05bc9"),
    "love": ("diamond", "#f07aa8"),
    "wall": ("block", "#5d6779"),
    "hedge": ("block", "#3d6b4f"),
    "fence": ("block", "#85705a"),
    "brick": ("block", "#b58a80"),
    "cliff": ("block", "#6e5c66"),
    "water": ("bands", "#5b9bd9"),
    "lava": ("bands", "#e8683f"),
    "bog": ("bands", "#7f8f45"),
    "ice": ("bands", "#a9dbe8"),
    "belt": ("bands", "#9a94bd"),
    "grass": ("dots", "#9cc98a"),
    "tile": ("dots", "#c5cbd6"),
}
"""A figure or a ground pattern, and a colour. Any other name has them made up."""

_PLAYED = frozenset({"you", "you2", "3d", "select"})
_DEPTH = {kind: depth for depth, kind in enumerate(Kind)}


def scene_of(board: Board) -> Scene:
    """Facings are shown for the player, and wherever a rule uses them or could come to."""
    properties = properties_of(board, None)
    facing_ids, facing_names = facing_matters(board, properties)
    playing = {held for held in set(properties.values()) if among(held, _PLAYED)}
    rules = [rule for rule in board.rules if not (rule.base or rule.cancelled)]
    in_force = {each for rule in rules for each in rule.unit_ids}
    stacks: dict[Cell, list[Look]] = defaultdict(list)
    focus = None
    for unit in filter(is_shown, board.units):
        cell, is_player = (unit.x, unit.y), properties[unit.id] in playing
        faces = is_player or unit.id in facing_ids or unit.name in facing_names
        stacks[cell].append(_look(unit.name, unit.id in in_force, unit.dir if faces else None))
        focus = focus or (cell if is_player else None)
    for stack in stacks.values():
        if len(stack) > 1:
            stack.sort(key=_depth)
    tiles = {cell: tuple(stack) for cell, stack in stacks.items()}
    sentences = tuple(sorted({rule.text.upper() for rule in rules}))
    return Scene(board.width, board.height, tiles, focus, sentences)


def _depth(look: Look) -> tuple[int, int, str]:
    """What has a facing acts, so it lies above others of its kind."""
    return _DEPTH[look.kind], -1 if look.facing is None else look.facing, look.name


@lru_cache(maxsize=4096)
def _look(name: str, in_force: bool, facing: int | None) -> Look:
    noun = name.removeprefix(TEXT_PREFIX)
    form, colour = _STYLES.get(noun) or style_for(noun)
    if name != noun:
        look = card(noun, colour if noun in OBJECTS else None, lit=in_force)
    else:
        look = thing(name, form, colour) if form in FIGURES else ground(name, form, colour)
    return msgspec.structs.replace(look, facing=facing)
