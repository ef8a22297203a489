"""A level's initial layout: its written rules and where they stand, a map, and positions."""

from collections import defaultdict
from collections.abc import Iterator

from puzzlehand.baba.board import Board
from puzzlehand.baba.view.grid import Stacks, assign_symbols, grid_lines, stack_units
from puzzlehand.baba.view.properties import properties_of
from puzzlehand.baba.view.relevance import decoration


def render_layout(board: Board, *, rules_only: bool = True, all_layers: bool = False) -> str:
    """`all_layers` adds the decoration to the map and the positions."""
    layers: dict[tuple[int, int], list[int]] = defaultdict(list)
    for unit in board.units:
        layers[unit.x, unit.y].append(unit.id)
    lines = [
        f"size={board.width}x{board.height} layers={max(map(len, layers.values()), default=1)}",
        f"movement_bounds=x:1..{board.width - 2} y:1..{board.height - 2}",
        "Initial rules:",
        *(list(_rule_lines(board)) or ["<none>"]),
    ]
    if not rules_only:
        held = properties_of(board, None)
        folded = set() if all_layers else decoration(board, held)
        units = [unit for unit in board.units if unit.name not in folded]
        stacks = stack_units(units, held)
        symbols = assign_symbols(unit.name for unit in units)
        lines += grid_lines(board, stacks, symbols)
        lines.append(f"Legend: {' '.join(f'{symbols[name]}={name}' for name in sorted(symbols))}")
        lines += ["Positions:", *_position_lines(stacks, layers)]
        if folded:
            lines.append(f"Decoration, not drawn: {', '.join(sorted(folded))}")
    return "\n".join(lines)


def _rule_lines(board: Board) -> Iterator[str]:
    """`H` reads across and `V` down, from the cell given."""
    cells = {unit.id: (unit.x, unit.y) for unit in board.units}
    for rule in board.rules:
        if tiles := [cells[unit_id] for unit_id in rule.unit_ids if unit_id in cells]:
            (x, y), (_, last_y) = min(tiles), max(tiles)
            note = " [cancelled]" if rule.cancelled else ""
            yield f"{'H' if y == last_y else 'V'} ({x},{y}): {rule.text}{note}"


def _position_lines(stacks: Stacks, layers: dict[tuple[int, int], list[int]]) -> Iterator[str]:
    """`L` counts up from 0 through the units of a cell."""
    places = defaultdict(list)
    for (x, y), stack in sorted(stacks.items()):
        for unit in stack:
            places[unit.name].append(f"({x},{y},L{layers[x, y].index(unit.id)},dir={unit.dir})")
    for name in sorted(places):
        yield f"{name}: {', '.join(places[name])}"
