"""The ground of a level: a row of rooms cut out of solid wall, and how things slide over it.

Cells are kept in lists and dicts wherever one is picked by chance, as a set has no fixed order.
"""

from collections.abc import Container, Iterable, Sequence

import msgspec

from puzzlehand.baba.generator.tasks import Task
from puzzlehand.core.dice import Dice
from puzzlehand.core.moves import OFFSETS

Cell = tuple[int, int]

_ROOM_SIZES = ((3, 4), (4, 3), (4, 4), (4, 4), (3, 5), (5, 3), (4, 5), (5, 4), (5, 5), (4, 6))
_CLOSET_SIZES = ((1, 3), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3))
"""For a last room in which nothing is left to do."""


class Floor(msgspec.Struct, frozen=True):
    rooms: list[list[Cell]]
    gaps: list[list[Cell]]
    """The cells between each room and the next; none where the wall is solid."""
    onward: Cell
    """The step that leads from a room to the next."""

    def cells(self) -> list[Cell]:
        return [cell for part in self.rooms + self.gaps for cell in part]


def moved(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + step[0] * times, cell[1] + step[1] * times


def neighbours(cell: Cell) -> list[Cell]:
    return [moved(cell, step) for step in OFFSETS]


def draw_floor(tasks: Sequence[Task], dice: Dice) -> Floor | None:
    """A room before and after each barrier. None if they came out unconnected."""
    barriers = [task for task in tasks if task.barrier]
    last = tasks[-1]
    ends_in_closet = last.barrier or not (last.to_make or last.needs_pushing)
    onward = dice.pick(OFFSETS)
    across = (abs(onward[1]), abs(onward[0]))
    rooms: list[list[Cell]] = []
    corner = (0, 0)
    for number in range(len(barriers) + 1):
        is_closet = number == len(barriers) and ends_in_closet
        length, width = dice.pick(_CLOSET_SIZES if is_closet else _ROOM_SIZES)
        rows = [moved(corner, onward, each) for each in range(length)]
        cells = [moved(row, across, each - width // 2) for row in rows for each in range(width)]
        rooms.append(_roughened(cells, dice))
        corner = moved(moved(corner, onward, length + 1), across, dice.pick((-1, 0, 0, 1)))

    gaps = []
    for task, near, far in zip(barriers, rooms, rooms[1:], strict=False):
        between = [moved(cell, onward) for cell in near if moved(cell, onward, 2) in far]
        if not between:
            return None
        is_wide = task.wide and dice.chance(0.7)
        gaps.append([] if task.barrier == "wall" else between if is_wide else [dice.pick(between)])
    return Floor(rooms, gaps, onward) if all(map(is_connected, rooms)) else None


def _roughened(cells: list[Cell], dice: Dice) -> list[Cell]:
    """Take out a few cells, as pillars and clipped corners."""
    lost = [dice.pick(cells) for _ in range(dice.pick(range(len(cells) // 6 + 1)))]
    return [cell for cell in cells if cell not in lost]


def is_connected(cells: Sequence[Cell]) -> bool:
    reached = list(cells[:1])
    for cell in reached:
        reached += [near for near in neighbours(cell) if near in cells and near not in reached]
    return len(reached) == len(cells)


def pushes_to(targets: Iterable[Cell], ground: Container[Cell]) -> dict[Cell, int]:
    """For each cell from which a lone thing can be pushed to a target, the fewest pushes."""
    pushes = dict.fromkeys(targets, 0)
    queue = list(pushes)
    for cell in queue:
        for step in OFFSETS:
            source = moved(cell, step)
            if source not in pushes and source in ground and moved(source, step) in ground:
                pushes[source] = pushes[cell] + 1
                queue.append(source)
    return pushes


def runs_into(cell: Cell, targets: Container[Cell], ground: Container[Cell]) -> bool:
    """Whether pushing straight on brings a thing from this cell to a target."""
    for step in OFFSETS:
        ahead = cell
        while ahead in ground and ahead not in targets:
            ahead = moved(ahead, step)
        if ahead in targets and moved(cell, step, -1) in ground:
            return True
    return False


def count_arrangements(things: Sequence[Cell], floor: Iterable[Cell]) -> int:
    """Roughly how many ways these pushable things could come to lie."""
    ground = set(floor).difference(things)
    while freed := [
        cell for cell in things if cell not in ground and _slides(cell, things, ground)
    ]:
        ground.update(freed)
    count = 1
    for start in things:
        reached = [start]
        for cell in reached if start in ground else ():
            for step in OFFSETS:
                ahead = moved(cell, step)
                if ahead in ground and moved(cell, step, -1) in ground and ahead not in reached:
                    reached.append(ahead)
        count *= len(reached)
    return count


def _slides(cell: Cell, things: Container[Cell], ground: Container[Cell]) -> bool:
    """Whether the row or column of things that it is part of has ground at both ends."""

    def is_open(step: Cell) -> bool:
        end = moved(cell, step)
        while end in things and end not in ground:
            end = moved(end, step)
        return end in ground

    right, up, left, down = map(is_open, OFFSETS)
    return (right and left) or (up and down)
