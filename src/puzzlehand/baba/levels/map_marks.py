"""What a text level writes to be a map: links, paths and gates in its cells, and four fields.

    cursor+@01  -  @02  -[wins=2]  @cove  =  rock@secret

`@` is an icon, or links the object before it. `-` is a path that wins reveal, `=` one that always
shows, and either is a gate with a count in brackets.
"""

import re
from collections.abc import Mapping

from puzzlehand.baba.blueprint import ICON, Placement, Status
from puzzlehand.baba.levels.metadata import Entrance, Gate, IconStyle, LevelInfo, MapPath, Special
from puzzlehand.core.errors import InputError
from puzzlehand.core.packs import natural_order

FIELDS = ("open", "locked", "clear", "then")
LINK = "@"
GATE_SLOT = "gate"
SLOT_NAMES = {GATE_SLOT: "gate"}

_PATH = re.compile(r"([-=])(?:\[([a-z]+)=([0-9]{1,6})\])?", re.IGNORECASE)
_SPACED_GATE = re.compile(r"(?<=[-=])\s*+\[[^\[\]]{0,40}\]")
_GATES = {
    "wins": Gate.LEVELS_WON,
    "clears": Gate.MAPS_CLEARED,
    "orbs": Gate.BONUSES,
    "here": Gate.WINS_ON_THIS_MAP,
}


def without_spaces_in_gates(row: str) -> str:
    return _SPACED_GATE.sub(lambda gate: "".join(gate[0].split()), row) if "[" in row else row


def is_path(spelling: str) -> bool:
    return spelling.startswith(("-", "=", "["))


class MapMarks:
    """Gathers them while the cells are read."""

    def __init__(self) -> None:
        self._paths: dict[tuple[int, int], MapPath] = {}
        self._links: list[tuple[Placement, str]] = []
        self._linked_cells: set[tuple[int, int]] = set()

    def add_path(self, spelling: str, x: int, y: int, place: str) -> None:
        found = _PATH.fullmatch(spelling)
        if not found or (found[2] and found[2].lower() not in _GATES):
            raise InputError(
                f"{place}: cannot read {spelling[:40]!r}. Write a path as - or =, and a gate as "
                f"-[wins=3]. A gate counts one of: {', '.join(_GATES)}."
            )
        if (x, y) in self._paths:
            raise InputError(f"{place}: a cell holds one path or gate. Keep one.")
        gate = _GATES[found[2].lower()] if found[2] else Gate.NONE
        slot = GATE_SLOT if gate else ""
        self._paths[x, y] = MapPath(x, y, found[1] == "=", gate, int(found[3] or 0), slot=slot)

    def add_link(self, unit: Placement, stem: str, place: str) -> None:
        if not stem or LINK in stem or "," in stem or not stem.isprintable():
            raise InputError(f"{place}: put one level's id right after {LINK}, as in {LINK}01.")
        if unit.name != ICON:
            if (unit.x, unit.y) in self._linked_cells:
                raise InputError(f"{place}: a cell's objects share one link. Keep one.")
            self._linked_cells.add((unit.x, unit.y))
        self._links.append((unit, stem.lower()))

    def info(self, name: str, fields: Mapping[str, str], source: object) -> LevelInfo:
        numbers = {stem: n for n, stem in enumerate(natural_order({it for _, it in self._links}))}
        statuses = _statuses(fields, numbers, source)
        icons, specials = [], []
        for unit, stem in self._links:
            style, number, status = int(IconStyle.NUMBER), numbers[stem], statuses.get(stem, 0)
            if unit.name == ICON:
                icons.append(Entrance(stem, unit.x, unit.y, style, number, status, unit.dir))
            else:
                arguments = (stem, str(style), str(number), str(status))
                specials.append(Special(unit.x, unit.y, "level", arguments))
        if not re.fullmatch(r"[0-9]{1,6}", clear := fields.get("clear", "0")):
            raise InputError(f"{source}: clear is {clear[:40]!r}; give a whole number of wins.")
        return LevelInfo(
            name=name,
            is_map=bool(self._links),
            unlock_count=int(clear),
            parent=fields.get("then", ""),
            icons=tuple(icons),
            paths=tuple(self._paths.values()),
            specials=tuple(specials),
        )


def _statuses(
    fields: Mapping[str, str], linked: Mapping[str, int], source: object
) -> dict[str, int]:
    statuses = {}
    for field, status in (("locked", Status.LOCKED), ("open", Status.OPEN)):
        for stem in fields.get(field, "").lower().replace(",", " ").replace(LINK, " ").split():
            if stem not in linked:
                raise InputError(
                    f"{source}, field {field!r}: no cell has {LINK}{stem[:40]}. Correct the id."
                )
            statuses[stem] = int(status)
    return statuses
