"""What a level's `.ld` says besides its objects, and what `world_data.txt` says of a world."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from pathlib import Path

import msgspec

from puzzlehand.baba.ini import Ini, read_ini
from puzzlehand.core.errors import InputError

WORLD_FILE = "world_data.txt"
CAMPAIGN_WORLD = "baba"
_OFFICIAL = {("baba is you", "106level"): CAMPAIGN_WORLD, ("new adventures", "41level"): "new_adv"}
_INTEGER = re.compile(r"(-?[0-9]{1,9})(?:\.0*)?")


class IconStyle(IntEnum):
    PICTURE = -1
    NUMBER = 0
    LETTER = 1
    EXTRA = 2


class Gate(IntEnum):
    """What a gate counts."""

    NONE = 0
    LEVELS_WON = 1
    MAPS_CLEARED = 2
    BONUSES = 3
    WINS_ON_THIS_MAP = 4


class Entrance(msgspec.Struct, frozen=True):
    """A way into `level`. `status` is the first one, which a save overrides."""

    level: str
    x: int
    y: int
    style: int
    number: int
    status: int
    dir: int = 0


class MapPath(msgspec.Struct, frozen=True):
    """A cell of a map's path. With a `gate`, it opens once the count reaches `requirement`."""

    x: int
    y: int
    starts_open: bool
    gate: int
    requirement: int
    dir: int = 0
    slot: str = ""
    """Which object of the level's table it is drawn as."""


class Special(msgspec.Struct, frozen=True):
    """A mark on a cell, such as `controls`, `sign` or `level`."""

    x: int
    y: int
    kind: str
    arguments: tuple[str, ...]


class LevelInfo(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    subtitle: str = ""
    author: str = ""
    is_map: bool
    map_id: str = ""
    """Replaces the number on this level's icon."""
    selector: tuple[int, int] | None = None
    """Where the game puts the cursor."""
    unlock_count: int = 0
    parent: str = ""
    """Where a win leads, if not back to the map that it was entered from."""
    can_leave: bool = True
    icons: tuple[Entrance, ...] = ()
    paths: tuple[MapPath, ...] = ()
    specials: tuple[Special, ...] = ()

    @property
    def entrances(self) -> tuple[Entrance, ...]:
        return (*self.icons, *self.linked_cells)

    @property
    def linked_cells(self) -> list[Entrance]:
        """The cells whose objects a `level` special makes a way in."""
        linked = []
        for special in self.specials:
            if special.kind == "level" and special.arguments:
                level, *numbers = (*special.arguments, "", "", "")[:4]
                linked.append(Entrance(level, special.x, special.y, *map(_integer, numbers)))
        return linked


class WorldInfo(msgspec.Struct, frozen=True):
    name: str
    author: str
    top_map: str
    first_level: str
    orbs: int = 0
    """How many it says that there are."""

    @property
    def official_name(self) -> str:
        """The game's own folder for it, whatever a copy is called. Empty for anyone else's."""
        return _OFFICIAL.get((self.name.lower(), self.top_map.lower()), "")


def read_description(level: Path) -> Ini:
    """The `.ld` that goes with a `.l` file, its sections and keys in lower case."""
    path = level.with_suffix(".LD" if level.suffix == ".L" else ".ld")
    if not path.exists():
        raise InputError(f"{level} needs {path.name}, which is missing. Copy that beside it.")
    description = _read_forgivingly(path)
    if "general" not in description:
        raise InputError(f"{path} has no [general] section. Copy the level from the game again.")
    return description


def read_level_info(level: Path) -> LevelInfo:
    """`level` is the path of the `.l` or the `.ld`."""
    return level_info(read_description(level))


def level_info(description: Ini) -> LevelInfo:
    general = _Record(description["general"])
    selector = (general.number("selectorx"), general.number("selectory"))
    return LevelInfo(
        name=general.text("name"),
        subtitle=general.text("subtitle"),
        author=general.text("author"),
        is_map=general.number("leveltype") == 1,
        map_id=general.text("mapid"),
        selector=selector if min(selector) > 0 else None,
        unlock_count=general.number("unlockcount"),
        parent=general.text("customparent"),
        can_leave=general.text("customreturn").upper() != "_NONE_",
        icons=tuple(map(_icon, _records(description, "levels"))),
        paths=tuple(map(_path, _records(description, "paths"))),
        specials=tuple(map(_special, _records(description, "specials"))),
    )


def read_world_info(folder: Path) -> WorldInfo | None:
    """None for a folder that is not a world."""
    if not (folder / WORLD_FILE).is_file():
        return None
    general = _Record(_read_forgivingly(folder / WORLD_FILE).get("general", {}))
    name, author, start, first = map(general.text, ("name", "author", "start", "firstlevel"))
    return WorldInfo(name, author, start, first, general.number("bonus_max"))


def _read_forgivingly(path: Path) -> Ini:
    """People edit these files, so spaces around a value do not count."""
    return {
        name: {key: value.strip() for key, value in section.items()}
        for name, section in read_ini(path).items()
    }


class _Record(msgspec.Struct):
    """The keys of a section that share a prefix. As in the game, a missing number is 0."""

    section: Mapping[str, str]
    prefix: str = ""

    def text(self, field: str) -> str:
        return self.section.get(self.prefix + field, "")

    def number(self, field: str) -> int:
        return _integer(self.text(field))


def _records(description: Ini, name: str) -> Iterator[_Record]:
    """Records past the count in `[general]` are stale leftovers of the editor."""
    section = description.get(name, {})
    for index in range(min(_Record(description["general"]).number(name), len(section))):
        if f"{index}x" in section:
            yield _Record(section, str(index))


def _icon(record: _Record) -> Entrance:
    x, y, style, number, status = map(record.number, ("x", "y", "style", "number", "state"))
    return Entrance(record.text("file"), x, y, style, number, status, record.number("dir") % 4)


def _path(record: _Record) -> MapPath:
    x, y, style, gate, requirement = map(record.number, ("x", "y", "style", "gate", "requirement"))
    facing, slot = record.number("dir") % 4, record.text("object").lower()
    return MapPath(x, y, style == 1, gate, requirement, facing, slot)


def _special(record: _Record) -> Special:
    kind, *arguments = record.text("data").split(",")
    return Special(record.number("x"), record.number("y"), kind, tuple(arguments))


def _integer(text: str) -> int:
    found = _INTEGER.fullmatch(text)
    return int(found[1]) if found else 0
