"""A level's grid and its description, and how the two become the units that play starts with."""

from collections.abc import Mapping, Sequence

import msgspec

from puzzlehand.baba.blueprint import CURSOR, ICON, MapUnit, Status
from puzzlehand.baba.level import BabaLevel, Placement
from puzzlehand.baba.levels.metadata import Entrance, LevelInfo, MapPath

Cell = tuple[int, int]

LINE_SLOT = "object117"


class LevelFile(msgspec.Struct, frozen=True):
    stem: str
    """As its file spells it."""
    level: BabaLevel
    """With only the units of its grid."""
    info: LevelInfo
    slot_names: Mapping[str, str] = {}
    """The objects that its paths are drawn as."""

    def holds(self, x: int, y: int) -> bool:
        """Editors leave records behind when a level is made smaller."""
        return 0 < x < self.level.width - 1 and 0 < y < self.level.height - 1

    @property
    def links(self) -> list[str]:
        units = linked_units(self) if self.info.entrances else ()
        return [unit.link for unit in units if isinstance(unit, MapUnit) and unit.link]

    @property
    def paths(self) -> list[MapPath]:
        return [path for path in self.info.paths if self.holds(path.x, path.y)]


def played_alone(file: LevelFile) -> BabaLevel:
    """With its icons, paths and cursor as a new game has them."""
    return lay_out(file, linked_units(file), first_path_statuses(file))


def linked_units(file: LevelFile) -> list[Placement]:
    """The grid's units with their links, then the icons. Links are in lower case."""

    def linked(name: str, facing: int, way_in: Entrance, is_drawn: bool) -> MapUnit:
        status = min(max(way_in.status, Status.HIDDEN), Status.COMPLETED)
        return MapUnit(name, way_in.x, way_in.y, facing, way_in.level.lower(), status, is_drawn)

    cells = {(each.x, each.y): each for each in file.info.linked_cells}
    drawn = (
        linked(unit.name, unit.dir, cells[unit.x, unit.y], True)
        if (unit.x, unit.y) in cells and unit.name != ICON
        else unit
        for unit in file.level.units
    )
    icons = (each for each in file.info.icons if file.holds(each.x, each.y))
    return [*drawn, *(linked(ICON, icon.dir, icon, False) for icon in icons)]


def first_path_statuses(file: LevelFile) -> dict[Cell, int]:
    return {
        (path.x, path.y): Status.OPEN if path.starts_open else Status.HIDDEN for path in file.paths
    }


def lay_out(
    file: LevelFile, units: Sequence[Placement], path_statuses: Mapping[Cell, int]
) -> BabaLevel:
    """The level that starts with `units`, then the paths that show, then the cursor."""
    shown = ((path, path_statuses[path.x, path.y]) for path in file.paths)
    placed = [*units, *(_path_unit(file, path, status) for path, status in shown if status)]
    cell = file.info.selector
    if cell and file.holds(*cell) and (CURSOR, *cell) not in ((u.name, u.x, u.y) for u in placed):
        placed.append(MapUnit(CURSOR, *cell))
    return msgspec.structs.replace(file.level, units=tuple(placed))


def _path_unit(file: LevelFile, path: MapPath, status: int) -> MapUnit:
    is_shut = bool(path.gate) and status < Status.COMPLETED
    slot = LINE_SLOT if path.gate and not is_shut else path.slot
    name = file.slot_names.get(slot, "line")
    return MapUnit(
        name, path.x, path.y, path.dir, "", Status.LOCKED if is_shut else Status.COMPLETED
    )
