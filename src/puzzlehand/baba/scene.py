"""A Baba board as a scene."""

from functools import lru_cache

import msgspec

from puzzlehand.art import map_looks
from puzzlehand.art.looks import FIGURES, card, ground, style_for, thing
from puzzlehand.art.scene import Cell, Kind, Look, Scene, Tile
from puzzlehand.baba.blueprint import ICON, Status
from puzzlehand.baba.board import Board, Icon, Rule, Unit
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
    "line": ("turf", "#d9c9a3"),
    "tile": ("dots", "#c5cbd6"),
}
"""A figure or a ground pattern, and a colour. Any other name has them made up."""

_STATUSES: dict[int, map_looks.Status] = {Status.OPEN: "open", Status.COMPLETED: "completed"}

_PLAYED = frozenset({"you", "you2", "3d", "select"})
_MAP_PARTS = frozenset({"level", "cursor", "line"})
_GATE_UNITS = frozenset({"line", "lock"})
_DEPTH = {kind: depth for depth, kind in enumerate(Kind)}


class _Reading(msgspec.Struct, frozen=True):
    """What the rules mean for a picture. Most moves change none of it."""

    sentences: tuple[str, ...]
    words_in_force: frozenset[int]
    players: frozenset[str]
    facing: frozenset[str]
    """The names of those whose facing a rule reads, or could come to."""
    decoration: frozenset[str]
    """The objects that have no property, and that no word or rule names."""


def scene_of(board: Board) -> Scene:
    reading = _read(board.rules, frozenset(unit.name for unit in board.units))
    tiles: dict[Cell, Tile] = {}
    focus = None
    for unit in filter(is_shown, board.units):
        cell, facing = (unit.x, unit.y), unit.dir % 4 if unit.name in reading.facing else None
        in_force, player = unit.id in reading.words_in_force, unit.name in reading.players
        look = _look(unit.name, in_force, facing, player, unit.name in reading.decoration)
        tiles[cell] = tuple(sorted([*tiles[cell], look], key=_depth)) if cell in tiles else (look,)
        if focus is None and player:
            focus = cell
    if not (board.icons or board.paths):
        return Scene(board.width, board.height, tiles, focus, reading.sentences)
    tiles = _as_map(board, tiles)
    return Scene(board.width, board.height, tiles, focus, reading.sentences, map_looks.LEGEND)


def _as_map(board: Board, tiles: dict[Cell, Tile]) -> dict[Cell, Tile]:
    """Icons, lines and the cursor get a map's looks. Any other unit keeps its own."""
    icons = {(icon.x, icon.y, icon.unit): icon for icon in board.icons}
    gates = {(gate.x, gate.y): gate for gate in board.gates}
    network = {*board.paths, *gates, *((icon.x, icon.y) for icon in board.icons)}

    def on_map(cell: Cell, look: Look) -> Look:
        if icon := icons.get((*cell, look.name)):
            return _icon_look(icon, look, map_looks.joins_of(cell, network))
        if look.name == "line" and cell in network:
            return map_looks.path(look.name, map_looks.joins_of(cell, network))
        if look.name == "cursor":
            return msgspec.structs.replace(map_looks.CURSOR, player=look.player)
        return look

    looks = {cell: [on_map(cell, look) for look in tile] for cell, tile in tiles.items()}
    for cell, gate in gates.items():
        detail = f"needs {gate.needs} {gate.counts}, and there are {gate.has}"
        others = [look for look in looks.get(cell, ()) if look.name not in _GATE_UNITS]
        looks[cell] = [
            *others,
            map_looks.gate(gate.needs, detail, map_looks.joins_of(cell, network)),
        ]
    return {cell: tuple(sorted(tile, key=_depth)) for cell, tile in looks.items()}


@lru_cache(maxsize=1024)
def sentences(rules: tuple[Rule, ...]) -> tuple[str, ...]:
    """The rules in force that the board spells."""
    return tuple(sorted({rule.text.upper() for rule in _written(rules)}))


def _written(rules: tuple[Rule, ...]) -> list[Rule]:
    return [rule for rule in rules if not (rule.base or rule.cancelled)]


@lru_cache(maxsize=1024)
def _read(rules: tuple[Rule, ...], names: frozenset[str]) -> _Reading:
    samples = tuple(Unit(number, name, 0, 0, 0) for number, name in enumerate(names))
    one_of_each = Board(1, 1, samples, rules)
    properties = properties_of(one_of_each, None)
    facing_now, facing_later = facing_matters(one_of_each, properties)
    players = frozenset(unit.name for unit in samples if among(properties[unit.id], _PLAYED))
    words = {name for name in names if name.startswith(TEXT_PREFIX)}
    named = {word.removeprefix(TEXT_PREFIX) for word in words}
    named.update(word for rule in rules for word in rule.text.split())
    idle = frozenset(unit.name for unit in samples if not properties[unit.id])
    return _Reading(
        sentences=sentences(rules),
        words_in_force=frozenset(each for rule in _written(rules) for each in rule.unit_ids),
        players=players,
        facing=frozenset(facing_later) | {samples[number].name for number in facing_now},
        decoration=idle - words - named - _MAP_PARTS,
    )


def _depth(look: Look) -> tuple[int, bool, int, bool, str]:
    """The player lies above others of its kind, and then what has a facing, as it acts."""
    facing = -1 if look.facing is None else look.facing
    return _DEPTH[look.kind], look.player, facing, look.leads_to is not None, look.name


@lru_cache(maxsize=1024)
def _icon_look(icon: Icon, look: Look, joins: map_looks.Joins) -> Look:
    status = _STATUSES.get(icon.status, "locked")
    if icon.unit == ICON:
        label = icon.level.removesuffix(ICON) or ICON
        own = map_looks.icon(label, status, joins, is_map=icon.is_map)
        look = msgspec.structs.replace(own, facing=look.facing, player=look.player)
    detail = status if icon.name in ("", icon.level) else f"{icon.name}, {status}"
    return msgspec.structs.replace(look, leads_to=icon.level, detail=detail, decoration=False)


@lru_cache(maxsize=4096)
def _look(name: str, in_force: bool, facing: int | None, player: bool, decoration: bool) -> Look:
    noun = name.removeprefix(TEXT_PREFIX)
    form, colour = _STYLES.get(noun) or style_for(noun)
    if name != noun:
        look = card(noun, colour if noun in OBJECTS else None, lit=in_force)
    else:
        look = thing(name, form, colour) if form in FIGURES else ground(name, form, colour)
    return msgspec.structs.replace(look, facing=facing, player=player, decoration=decoration)
