"""Cells and facings as the views write them."""

import re
from collections.abc import Iterable

from puzzlehand.core.errors import Refusal
from puzzlehand.core.moves import ARROWS

Cell = tuple[int, int]


def facing_name(facing: int) -> str:
    return ARROWS[facing % 4].value


def spans(cells: Iterable[Cell]) -> list[str]:
    """Cells in reading order, with three or more in a line as one span: `(3..7,4)`."""
    left = set(cells)
    found = []
    for x, y in sorted(left, key=lambda cell: cell[::-1]):
        if (x, y) not in left:
            continue
        across, down = _line(left, x, y, 1, 0), _line(left, x, y, 0, 1)
        line = max(across, down, key=len)
        if len(line) < 3:
            line = line[:1]
        left.difference_update(line)
        found.append(span(line[0], line[-1]))
    return found


def span(first: Cell, last: Cell) -> str:
    axes = (str(a) if a == b else f"{a}..{b}" for a, b in zip(first, last, strict=True))
    return f"({','.join(axes)})"


def _line(cells: set[Cell], x: int, y: int, dx: int, dy: int) -> list[Cell]:
    line = []
    while (x, y) in cells:
        line.append((x, y))
        x, y = x + dx, y + dy
    return line


def parse_cell(text: str, argument: str) -> Cell:
    found = re.fullmatch(
        r"\(? ?(-?[0-9]{1,6})(?: ?, ?| )(-?[0-9]{1,6}) ?\)?", " ".join(text.split())
    )
    if not found:
        raise Refusal(f"{argument} is {text[:40]!r}. Give a cell as X,Y, such as 3,4.")
    return int(found[1]), int(found[2])
