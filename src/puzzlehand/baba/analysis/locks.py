"""Units that are stuck on an edge, as nothing can get behind them to push them off it."""

from collections.abc import Iterator

import msgspec

from puzzlehand.baba.analysis.rule_effects import WANDERERS, RuleEffects
from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.view.properties import PLAYERS

HORIZONTAL, VERTICAL, CORNER = "horizontal_locked", "vertical_locked", "corner_locked"
LEAVES_BY_ITSELF = PLAYERS | WANDERERS | {"pull"}


class EdgeLock(msgspec.Struct, frozen=True):
    unit: Unit
    locks: tuple[str, ...]
    in_rule: bool

    def __str__(self) -> str:
        return f"{self.unit.name}@({self.unit.x},{self.unit.y}):{','.join(self.locks)}"


def touched_edges(board: Board, unit: Unit) -> tuple[bool, bool]:
    """Whether it is in the first or last column, and in the first or last row."""
    return unit.x in (1, board.width - 2), unit.y in (1, board.height - 2)


def locks_of(effects: RuleEffects, unit: Unit) -> tuple[str, ...]:
    """The axes along which this unit cannot move while the rules stay as they are."""
    board = effects.board
    in_column, in_row = touched_edges(board, unit)
    if not (in_column or in_row) or effects.is_wild or effects.could_exist("swap"):
        return ()
    if effects.may(unit) & LEAVES_BY_ITSELF:
        return ()
    if effects.may_be_carried(_track(board, unit, in_column, in_row)):
        return ()
    axes = (HORIZONTAL,) * in_column + (VERTICAL,) * in_row
    return (*axes, CORNER) if in_column and in_row else axes


def _track(board: Board, unit: Unit, in_column: bool, in_row: bool) -> Iterator[tuple[int, int]]:
    """The cells that pushes alone can take it to."""
    for x in [unit.x] if in_column else range(1, board.width - 1):
        for y in [unit.y] if in_row else range(1, board.height - 1):
            yield x, y


def edge_text_warnings(effects: RuleEffects) -> list[EdgeLock]:
    """Loose words first: that a standing rule is stuck matters less."""
    in_rules = {unit_id for rule in effects.board.rules for unit_id in rule.unit_ids}
    words = [unit for unit in effects.board.units if unit.word is not None]
    words.sort(key=lambda unit: unit.id in in_rules)
    return [
        EdgeLock(unit, locks, unit.id in in_rules)
        for unit in words
        if (locks := locks_of(effects, unit))
    ]
