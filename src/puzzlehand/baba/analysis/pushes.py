"""Whether a push would go through, and the hazard rules that one push breaks."""

from puzzlehand.baba.analysis.rule_effects import RuleEffects
from puzzlehand.baba.analysis.terrain import Terrain, is_inside
from puzzlehand.baba.board import Rule, Unit
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import HAZARDS, you_text

_OWN_HAZARDS = {"melt": "hot", "weak": "weak", "open": "shut", "shut": "open"}
"""What the actor may be, and the hindrance that it then meets."""


def end_of_chain(terrain: Terrain, unit: Unit, dx: int, dy: int) -> tuple[Cell, str | None]:
    """The first cell past the pushed row, and what stops the row from entering it."""
    last = unit
    while True:
        cell = last.x + dx, last.y + dy
        if not is_inside(terrain.board, cell):
            return cell, "edge"
        in_the_way = [
            it for it in terrain.units_at.get(cell, ()) if not _gives_way(terrain, last, it)
        ]
        pushed = [it for it in in_the_way if "push" in terrain.held[it.id]]
        for other in in_the_way:
            if other not in pushed and (hard := terrain.held[other.id] & {"stop", "pull"}):
                return cell, f"{other.name}:{max(hard)}"
        if not pushed:
            return cell, None
        last = pushed[0]


def _gives_way(terrain: Terrain, pushed: Unit, other: Unit) -> bool:
    ours, theirs = terrain.held[pushed.id], terrain.held[other.id]
    unlocks = ("open" in ours and "shut" in theirs) or ("shut" in ours and "open" in theirs)
    breaks = "weak" in theirs and "push" not in theirs
    return "swap" in theirs or ((unlocks or breaks) and ("float" in ours) == ("float" in theirs))


def hazard_rules(effects: RuleEffects, terrain: Terrain) -> list[Rule]:
    """The rules by which a step could destroy the actor."""
    met = set(map(terrain.hindrance, terrain.board.units))
    own = effects.written([word for word, hindrance in _OWN_HAZARDS.items() if hindrance in met])
    return effects.written(HAZARDS & met) + [it for it in own if it.subject in terrain.actor_names]


def hazard_break_opportunities(effects: RuleEffects, terrain: Terrain) -> list[str]:
    """Hazard rules with a tile that can be pushed out of line. Said only once a WIN rule exists."""
    if not any(rule.effect == "win" for rule in effects.rules):
        return []
    return [
        f"{rule.text} (move {tile.name}@({tile.x},{tile.y}))"
        for rule in hazard_rules(effects, terrain)
        if (tile := _tile_to_push_out(effects, terrain, rule))
    ]


def _tile_to_push_out(effects: RuleEffects, terrain: Terrain, rule: Rule) -> Unit | None:
    tiles, yours = effects.own_tiles(rule), you_text(effects.board)
    across = ((0, 1), (0, -1)) if len({tile.y for tile in tiles}) == 1 else ((1, 0), (-1, 0))
    pushes = [
        (stand not in terrain.walk, tile)
        for tile in tiles
        for dx, dy in across
        if tile.id not in yours
        and (stand := (tile.x - dx, tile.y - dy)) in terrain.past_pushables
        and not end_of_chain(terrain, tile, dx, dy)[1]
    ]
    return min(pushes, key=lambda push: push[0])[1] if pushes else None
