"""An outer bound on where an actor can ever stand alive while the rules stay as they are.

Only what surely bars the way and surely stays counts as a barrier, so a cell outside the bound
is truly unreachable. A cell inside it may still be.
"""

from collections import Counter
from collections.abc import Sequence

from puzzlehand.baba.analysis.prospects import WANDERERS, Prospects
from puzzlehand.baba.analysis.terrain import cell_of, flood, is_inside
from puzzlehand.baba.board import Unit
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import PLAYERS

_BEYOND_PROOF = ("tele", "hold", "swap", "phantom", "boom", "back", "select")
_DESTROYED_BY = {"open": "shut", "shut": "open", "melt": "hot"}


def outer_bound(prospects: Prospects, actors: Sequence[Unit]) -> set[Cell] | None:
    """None where the rules are too free for any bound."""
    if prospects.is_wild or prospects.creates or prospects.present.intersection(_BEYOND_PROOF):
        return None
    if any("pull" in prospects.may(actor) for actor in actors):
        return None  # the far links of a pulled chain follow even into STOP

    def flood_within(barriers: Sequence[Unit]) -> set[Cell]:
        closed = set(map(cell_of, barriers))
        board = prospects.board
        return set(
            flood(map(cell_of, actors), lambda it: is_inside(board, it) and it not in closed)
        )

    fixed = _fixed_units(prospects)
    lasting = [unit for unit in fixed if "sink" not in prospects.may(unit)]
    barriers = [unit for unit in lasting if _bars(prospects, unit, actors)]
    sinks = [it for it in fixed if prospects.surely(it, "sink") and _touch(prospects, it, actors)]
    dry = flood_within(barriers + sinks)
    return dry if _nothing_else_sinks(prospects, actors, dry) else flood_within(barriers)


def _fixed_units(prospects: Prospects) -> list[Unit]:
    """Those that neither move nor perish, unless they are SINK themselves."""
    sinks = prospects.having({"sink"})
    if any(map(prospects.may_move, sinks)):
        return []
    stacked = Counter(map(cell_of, prospects.board.units))
    crowded = {cell_of(sink) for sink in sinks if stacked[cell_of(sink)] > 1}

    def perishes(unit: Unit) -> bool:
        may = prospects.may(unit)
        by_partner = any(it in may and by in prospects.present for it, by in _DESTROYED_BY.items())
        return by_partner or bool(may & {"weak", "bonus", "done"}) or cell_of(unit) in crowded

    return [it for it in prospects.board.units if not prospects.may_move(it) and not perishes(it)]


def _bars(prospects: Prospects, unit: Unit, actors: Sequence[Unit]) -> bool:
    if prospects.surely(unit, "stop"):
        return True
    kills = (
        prospects.surely(unit, danger) and all(prospects.surely(actor, victim) for actor in actors)
        for danger, victim in (("defeat", "you"), ("hot", "melt"))
    )
    return any(kills) and _touch(prospects, unit, actors)


def _touch(prospects: Prospects, unit: Unit, actors: Sequence[Unit]) -> bool:
    """Whether an actor that enters this unit's cell must end the turn touching it."""
    escapes = WANDERERS | {"float", "safe", "push"}
    return (
        "shift" not in prospects.present
        and "float" not in prospects.may(unit)
        and not any(prospects.may(actor) & escapes for actor in actors)
    )


def _nothing_else_sinks(prospects: Prospects, actors: Sequence[Unit], region: set[Cell]) -> bool:
    """Anything else that gets into SINK would clear the way."""
    others = [unit for unit in prospects.board.units if unit not in actors[:1]]
    return not any(
        prospects.may(unit) & (PLAYERS | WANDERERS | {"pull"})
        or (prospects.may_move(unit) and cell_of(unit) in region)
        for unit in others
    )
