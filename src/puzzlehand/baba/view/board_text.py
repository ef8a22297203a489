"""A position as text for a language model: rules, a grid, and what the grid's symbols are."""

from collections.abc import Iterator, Mapping

from puzzlehand.baba.board import Board, Rule, Unit
from puzzlehand.baba.view.grid import assign_symbols, grid_lines, stack_units
from puzzlehand.baba.view.legend import Legend, stack_lines
from puzzlehand.baba.view.map_text import map_lines
from puzzlehand.baba.view.places import span
from puzzlehand.baba.view.properties import Properties, is_shown, properties_of
from puzzlehand.baba.view.relevance import decoration
from puzzlehand.core.report import capped, lines


def render_board(board: Board, properties: Properties | None = None, limit: int = 0) -> str:
    """`limit` caps the rules, the objects and the words that are listed; 0 lists all."""
    held = properties_of(board, properties)
    folded = decoration(board, held)
    units = [unit for unit in board.units if is_shown(unit) and unit.name not in folded]
    stacks = stack_units(units, held)
    symbols = assign_symbols(unit.name for unit in units)
    legend = Legend(board, held, symbols)
    objects = [unit for unit in units if unit.word is None]
    words = [unit for unit in units if unit.word is not None]
    rules, cut = capped(_listed_rules(board), limit)
    tiles = {unit.id: unit for unit in board.units}
    in_rules = {each for rule in board.rules for each in rule.unit_ids}
    return lines(
        [
            "Rules:",
            *([" ".join([rule.text, *_rule_notes(rule, tiles)]) for rule in rules] or ["<none>"]),
            f"... {cut} more, listed with limit=0" if cut else None,
            *grid_lines(board, stacks, symbols),
            *legend.object_lines(objects, limit),
            *legend.word_lines(words, in_rules, limit),
            *stack_lines(stacks),
            *map_lines(board),
            f"Decoration, not drawn: {', '.join(sorted(folded))}" if folded else None,
        ]
    )


def _listed_rules(board: Board) -> list[Rule]:
    # The base rules for icons and the cursor say nothing where there is neither, and the legend
    # says that text is pushed.
    present = {unit.name for unit in board.units}
    rules = [rule for rule in board.rules if not rule.base or rule.subject in present]
    return sorted(rules, key=lambda rule: (rule.base, rule.effect != "you", rule.effect != "win"))


def _rule_notes(rule: Rule, tiles: Mapping[int, Unit]) -> Iterator[str]:
    if cells := [(tiles[it].x, tiles[it].y) for it in rule.unit_ids if it in tiles]:
        yield span(min(cells), max(cells))
    if rule.base:
        yield "[base]"
    if rule.cancelled:
        yield "[cancelled: has no effect]"
