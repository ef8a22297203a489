"""Single cells in full, and what stopped a move."""

from collections.abc import Iterable, Iterator

from puzzlehand.baba.board import Blockage, Board, Unit
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import (
    HAZARDS,
    OBSTACLES,
    Properties,
    among,
    is_shown,
    properties_of,
)


def render_cells(board: Board, properties: Properties | None, cells: Iterable[Cell]) -> str:
    """Every unit in each of `cells`, decoration included."""
    held = properties_of(board, properties)
    lines = ["Cells:"]
    for x, y in cells:
        lines += [f"({x},{y}):", *(f"  {line}" for line in _cell_lines(board, held, x, y))]
    return "\n".join(lines)


def _cell_lines(board: Board, properties: Properties, x: int, y: int) -> Iterator[str]:
    right, bottom = board.width - 2, board.height - 2
    if not (1 <= x <= right and 1 <= y <= bottom):
        yield f"<off the board> x runs 1..{right} and y 1..{bottom}; nothing can enter this cell"
        return
    units = [unit for unit in board.units if (unit.x, unit.y) == (x, y) and is_shown(unit)]
    if not units:
        yield "<empty>"
    for unit in units:
        yield _unit_line(unit, properties[unit.id])
    risks = [
        f"{unit.name}:{risk}"
        for unit in units
        for risk in among(properties[unit.id], OBSTACLES | HAZARDS)
    ]
    if risks:
        yield f"movement_risk={'; '.join(dict.fromkeys(risks))}"


def _unit_line(unit: Unit, held: frozenset[str]) -> str:
    kind = "type=object" if unit.word is None else f"type=text word={unit.word}"
    props = ",".join(sorted(held)) or "<none>"
    hidden = "" if unit.visible else " visible=False"
    return f"{unit.name} {kind} props={props} dir={unit.dir} id={unit.id}{hidden}"


def describe_blockage(blockage: Blockage) -> str:
    """Such as `baba#4 at (2,3) pushing rock#7 is blocked by wall#9 (stop) at (4,3)`."""
    mover = f"{blockage.mover.label} at ({blockage.mover.x},{blockage.mover.y})"
    if blockage.pushed:
        mover += f" pushing {', '.join(unit.label for unit in blockage.pushed)}"
    cell = f"({blockage.cell[0]},{blockage.cell[1]})"
    if blockage.obstacle is not None:
        return f"{mover} is blocked by {blockage.obstacle.label} ({blockage.reason}) at {cell}"
    if blockage.reason == "edge":
        return f"{mover} is blocked by the edge at {cell}"
    if blockage.reason in OBSTACLES:
        return f"{mover} is blocked by an empty cell ({blockage.reason}) at {cell}"
    return f"{mover} cannot move: it is {blockage.reason}"
