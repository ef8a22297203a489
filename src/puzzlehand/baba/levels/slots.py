"""The object table: the slots of the game's `values.lua`, as a level's `[tiles]` changes them."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec

from puzzlehand.baba.level import Word, WordType
from puzzlehand.core.errors import InputError
from puzzlehand.core.files import read_text

VALUES_FILE = "values.lua"
SPARE = "default"
"""The name of a slot that holds nothing until a level renames it."""

# A string may lack its closing quote, so that a damaged line is still scanned only once.
_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|--(?:\[(=*)\[(?s:.*?)(?:\]\2\]|\Z)|.*)")
_TABLE_START = re.compile(r"^[ \t]*+(?:local[ \t]++)?tileslist\s*=\s*\{", re.MULTILINE)
_TABLE_END = re.compile(r"\s*\}")
_FLAT = rf"""[^{{}}"']++|{_STRING}"""
_INNER_TABLE = rf"\{{(?:{_FLAT}|\{{(?:{_FLAT})*+\}})*+\}}"
_ENTRY = re.compile(
    rf"""\s*+\[?["']?(\w++)["']?\]?\s*=\s*\{{((?:{_FLAT}|{_INNER_TABLE})*+)\}}\s*+[,;]?"""
)
_FIELD = re.compile(rf"\b(\w++)\s*+=\s*+({_STRING}|{_INNER_TABLE}|[-\w.]++)")
_NUMBER = re.compile(r"-?[0-9]{1,4}")
_CHANGED_KEY = re.compile(r"changed[0-9]*")


class Slot(msgspec.Struct, frozen=True, dict=True):
    """A world's levels share most of their slots, so what is worked out is kept."""

    code: int
    """What a cell of a `.l` file holds for it."""
    fields: Mapping[str, str]

    @cached_property
    def name(self) -> str:
        return self.fields.get("name", SPARE)

    @cached_property
    def is_text(self) -> bool:
        return self.fields.get("unittype") == "text"

    @cached_property
    def word(self) -> Word:
        kinds = _numbers(self.fields.get("type", "")) or (WordType.NOUN,)
        if kinds[0] not in (WordType.VERB, WordType.INFIX):
            return Word(kinds[0])
        arguments = _numbers(self.fields.get("argtype", "")) or (WordType.NOUN,)
        extras = re.findall(r"[a-z]\w*", self.fields.get("argextra", ""))
        return Word(kinds[0], arguments, tuple(extras))


def find_values(level: Path) -> Path:
    """The `values.lua` of the nearest folder above a level that has one."""
    for folder in (*level.absolute().parents, *level.resolve().parents):
        if (folder / VALUES_FILE).is_file():
            return folder / VALUES_FILE
    raise InputError(
        f"{level}: no {VALUES_FILE} in its folder or one above, and the level's objects are named "
        f"there. Copy the game's Data/{VALUES_FILE} beside it."
    )


def read_slots(path: Path) -> Mapping[str, Slot]:
    return parse_slots(read_text(path, errors="replace"), path)


@lru_cache(maxsize=2)
def parse_slots(lua: str, source: object) -> Mapping[str, Slot]:
    """Read the table `tileslist` as data, by its keys. No Lua is run."""
    lua = _STRING_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), lua)
    start = _TABLE_START.search(lua)
    if not start:
        raise InputError(f"{source} has no table 'tileslist'. Use the game's Data/{VALUES_FILE}.")
    slots = {}
    offset = start.end()
    while entry := _ENTRY.match(lua, offset):
        offset = entry.end()
        fields = {key: value.strip("\"'") for key, value in _FIELD.findall(entry[2])}
        tile = _numbers(fields.get("tile", ""))
        if entry[1] != "edge" and len(tile) == 2:
            slots[entry[1]] = Slot(tile[0] + 256 * tile[1], fields)
    if not (slots and _TABLE_END.match(lua, offset)):
        line = lua.count("\n", 0, offset) + 1
        raise InputError(
            f"{source}, after line {line}: 'tileslist' is cut off or damaged. "
            "Copy the file from the game again."
        )
    return slots


def apply_changes(slots: Mapping[str, Slot], tiles: Mapping[str, str]) -> dict[str, Slot]:
    """A level's own table, with the slots that it changed last. `tiles` is its `[tiles]`."""
    lists = (value for key, value in tiles.items() if _CHANGED_KEY.fullmatch(key))
    changes: dict[str, dict[str, str]] = {
        key.strip(): {} for key in ",".join(lists).lower().split(",")
    }
    for key, value in tiles.items():
        slot_key, _, field = key.partition("_")
        if value and slot_key in changes:
            changes[slot_key][field] = value.lower()
    return {key: slot for key, slot in slots.items() if key not in changes} | {
        key: Slot(slot.code, {**slot.fields, **changes[key]})
        for key, slot in slots.items()
        if key in changes
    }


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, _NUMBER.findall(text)))
