"""An outer bound on where an actor can ever stand alive while the rules stay as they are.

Only what surely bars the way and surely stays counts as a barrier, so a cell outside the bound
is truly unreachable. A cell inside it may still be.
"""

from collections import Counter
from collections.abc import Sequence

from puzzlehand.baba.analysis.rule_effects import WANDERERS, RuleEffects
from puzzlehand.baba.analysis.terrain import cell_of, flood, is_inside
from puzzlehand.baba.board import Unit
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import PLAYERS

_BEYOND_PROOF = ("tele", "hold", "swap", "phantom", "boom", "back", "select")
_DESTROYED_BY = {"open": "shut", "shut": "open", "melt": "hot"}


def outer_bound(effects: RuleEffects, actors: Sequence[Unit]) -> set[Cell] | None:
    """None where the rules are too free for any bound."""
    if effects.is_wild or effects.creates or effects.present.intersection(_BEYOND_PROOF):
        return None
    if any("pull" in effects.may(actor) for actor in actors):
        return None  # the far links of a pulled chain follow even into STOP

    def flood_within(barriers: Sequence[Unit]) -> set[Cell]:
        closed = set(map(cell_of, barriers))
        board = effects.board
        return set(
            flood(map(cell_of, actors), lambda it: is_inside(board, it) and it not in closed)
        )

    fixed = _fixed_units(effects, actors)
    lasting = [unit for unit in fixed if "sink" not in effects.may(unit)]
    barriers = [unit for unit in lasting if _bars(effects, unit, actors)]
    sinks = [it for it in fixed if effects.surely(it, "sink") and _touch(effects, it, actors)]
    dry = flood_within(barriers + sinks)
    return dry if _nothing_else_sinks(effects, actors, dry) else flood_within(barriers)


def _fixed_units(effects: RuleEffects, actors: Sequence[Unit]) -> list[Unit]:
    """Those that neither move nor perish, unless they are SINK themselves."""
    sinks = effects.having({"sink"})
    # What a lone actor sinks with opens no way for it.
    if any(effects.may_move(sink) and [sink] != list(actors) for sink in sinks):
        return []
    stacked = Counter(map(cell_of, effects.board.units))
    crowded = {cell_of(sink) for sink in sinks if stacked[cell_of(sink)] > 1}

    def perishes(unit: Unit) -> bool:
        may = effects.may(unit)
        by_partner = any(it in may and by in effects.present for it, by in _DESTROYED_BY.items())
        return by_partner or bool(may & {"weak", "bonus", "done"}) or cell_of(unit) in crowded

    return [it for it in effects.board.units if not effects.may_move(it) and not perishes(it)]


def _bars(effects: RuleEffects, unit: Unit, actors: Sequence[Unit]) -> bool:
    if effects.surely(unit, "stop"):
        return True
    kills = (
        effects.surely(unit, danger) and all(effects.surely(actor, victim) for actor in actors)
        for danger, victim in (("defeat", "you"), ("hot", "melt"))
    )
    fragile = "safe" not in effects.may(unit) and all(
        effects.surely(actor, "weak") or effects.surely(actor, "sink") for actor in actors
    )
    return (fragile or any(kills)) and _touch(effects, unit, actors)


def _touch(effects: RuleEffects, unit: Unit, actors: Sequence[Unit]) -> bool:
    """Whether an actor that enters this unit's cell must end the turn touching it."""
    escapes = WANDERERS | {"float", "safe", "push"}
    return (
        "shift" not in effects.present
        and "float" not in effects.may(unit)
        and not any(effects.may(actor) & escapes for actor in actors)
    )


def _nothing_else_sinks(effects: RuleEffects, actors: Sequence[Unit], region: set[Cell]) -> bool:
    """Anything else that gets into SINK would clear the way."""
    others = [unit for unit in effects.board.units if unit not in actors[:1]]
    return not any(
        effects.may(unit) & (PLAYERS | WANDERERS | {"pull"})
        or (effects.may_move(unit) and cell_of(unit) in region)
        for unit in others
    )
