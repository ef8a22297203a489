"""A position as text for a language model: rules, a grid, and what the grid's symbols are."""

from collections.abc import Iterable, Iterator, Mapping

from puzzlehand.baba.board import Board, Icon, Rule, Unit
from puzzlehand.baba.view.grid import assign_symbols, grid_lines, stack_units
from puzzlehand.baba.view.legend import Legend, stack_lines
from puzzlehand.baba.view.places import span
from puzzlehand.baba.view.properties import Properties, is_shown, properties_of
from puzzlehand.baba.view.relevance import decoration

_MOST_CHARACTERS = 5000
_MOST_TILES = 60
"""Beyond both, rules and word tiles are placed by the grid alone."""
_ICON_STATUS = {1: "locked", 2: "open", 3: "completed"}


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
    middle = [*grid_lines(board, stacks, symbols), *legend.object_lines(objects, limit)]
    end = [*stack_lines(stacks), *_icon_lines(board.icons)]
    if folded:
        end.append(f"Decoration, not drawn: {', '.join(sorted(folded))}")

    def view(rules: Iterable[str], word_lines: Iterable[str]) -> str:
        return "\n".join(["Rules:", *(list(rules) or ["<none>"]), *middle, *word_lines, *end])

    tiles = {unit.id: unit for unit in board.units}
    full = view(_rule_lines(board, tiles, limit), legend.word_lines(words, limit))
    if len(full) <= _MOST_CHARACTERS or len(words) <= _MOST_TILES:
        return full
    return view(_rule_lines(board, {}, limit), legend.word_key_lines(words))


def _rule_lines(board: Board, tiles: Mapping[int, Unit], limit: int) -> Iterator[str]:
    """Each with where it stands, if `tiles` has its units."""
    # The base rules for icons and the cursor say nothing where there is neither.
    present = {unit.rule_name for unit in board.units}
    rules = [rule for rule in board.rules if not rule.base or rule.subject in present]
    rules.sort(key=lambda rule: (rule.base, rule.effect != "you", rule.effect != "win"))
    shown = rules[:limit] if limit > 0 else rules
    for rule in shown:
        yield " ".join([rule.text, *_rule_notes(rule, tiles)])
    if len(shown) < len(rules):
        yield f"... {len(rules) - len(shown)} more, listed with limit=0"


def _rule_notes(rule: Rule, tiles: Mapping[int, Unit]) -> Iterator[str]:
    if cells := [(tiles[it].x, tiles[it].y) for it in rule.unit_ids if it in tiles]:
        yield span(min(cells), max(cells))
    if rule.base:
        yield "[base]"
    if rule.cancelled:
        yield "[cancelled: has no effect]"


def _icon_lines(icons: Iterable[Icon]) -> Iterator[str]:
    if revealed := [icon for icon in icons if icon.status in _ICON_STATUS]:
        yield "Levels:"
    for icon in revealed:
        yield f"{icon.level} ({icon.x},{icon.y}) {_ICON_STATUS[icon.status]} {icon.name}".rstrip()
