"""What wins open on a map: the levels beside them, the paths from them, and gates."""

from collections.abc import Iterator

import msgspec

from puzzlehand.baba.blueprint import MapUnit, Placement, Status
from puzzlehand.baba.campaign.progress import Progress, path_key
from puzzlehand.baba.levels.level_file import Cell, LevelFile, first_path_statuses, linked_units
from puzzlehand.core.moves import OFFSETS


class Unlocking:
    """A map as it loads, with each status that this raises saved in `progress`."""

    def __init__(self, stem: str, file: LevelFile, progress: Progress) -> None:
        self._stem = stem
        self._progress = progress
        self._units = linked_units(file)
        self._linked: dict[Cell, list[MapUnit]] = {}
        for unit in self._units:
            if isinstance(unit, MapUnit) and unit.link:
                self._linked.setdefault((unit.x, unit.y), []).append(unit)
        self._paths = {(path.x, path.y): path for path in file.paths}
        self.path_statuses = {
            cell: max(first, progress.statuses.get(path_key(stem, *cell), 0))
            for cell, first in first_path_statuses(file).items()
        }
        self._settle()

    def units(self) -> list[Placement]:
        return [
            msgspec.structs.replace(unit, status=self._status(unit))
            if isinstance(unit, MapUnit)
            else unit
            for unit in self._units
        ]

    def _status(self, unit: MapUnit) -> int:
        return self._progress.statuses.get(unit.link) or unit.status

    def _settle(self) -> None:
        for cell, units in self._linked.items():
            if any(self._status(unit) == Status.COMPLETED for unit in units):
                self._spread(cell)
        while due := [cell for cell in self._paths if self._is_gate_due(cell)]:
            for cell in due:
                self._raise_path(cell, Status.COMPLETED)
                self._spread(cell)

    def _is_gate_due(self, cell: Cell) -> bool:
        path = self._paths[cell]
        is_shut = path.gate and Status.HIDDEN < self.path_statuses[cell] < Status.COMPLETED
        return bool(is_shut) and self._progress.count_for(path.gate, self._stem) >= path.requirement

    def _spread(self, start: Cell) -> None:
        found = self._raise_beside(start, Status.OPEN)
        while found:
            found += self._raise_beside(found.pop(), Status.LOCKED)
        flood = [start]
        while flood:
            for cell in beside(flood.pop()):
                if self.path_statuses.get(cell) != Status.HIDDEN:
                    continue
                is_gate = self._paths[cell].gate
                self._raise_path(cell, Status.LOCKED if is_gate else Status.COMPLETED)
                self._raise_beside(cell, Status.OPEN)
                if not is_gate:
                    flood.append(cell)

    def _raise_beside(self, start: Cell, status: Status) -> list[Cell]:
        """Returns the cells of the units that were hidden."""
        found = []
        for cell in beside(start):
            for unit in self._linked.get(cell, ()):
                if (before := self._status(unit)) < status:
                    self._progress.raise_status(unit.link, status)
                if before == Status.HIDDEN:
                    found.append(cell)
        return found

    def _raise_path(self, cell: Cell, status: Status) -> None:
        self.path_statuses[cell] = status
        self._progress.raise_status(path_key(self._stem, *cell), status)


def beside(cell: Cell) -> Iterator[Cell]:
    return ((cell[0] + dx, cell[1] + dy) for dx, dy in OFFSETS)
