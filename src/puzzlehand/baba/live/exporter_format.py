"""What mutjan/baba-is-agent's exporter mod writes into the save, in either of its namings."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from puzzlehand.baba.ini import Ini, whole_number
from puzzlehand.baba.live.mods import Mod
from puzzlehand.baba.live.state import LiveState
from puzzlehand.baba.view.snapshot import Snapshot, board_of
from puzzlehand.core.hashing import board_hash

_TEXTS = ("schema", "source", "last_command", "world", "level", "level_name")
_COUNTERS = ("turn", "sequence", "room_width", "room_height")
_OPTIONAL_NUMBERS = ("last_player", "last_key")
# Each column's name, and its kind: text, number or flag.
_COLUMNS = {
    "rule": "text:t target:t verb:t effect:t base:f visible:f condition_count:n source_id_count:n",
    "feature": "name:t count:n",
    "unit": "runtime_id:t id:n name:t unit_type:t word:t x:n y:n dir:n float:n type:n zlayer:n "
    "dead:f visible:f",
}
_ESCAPES = {"t": "\t", "n": "\n", "r": "\r"}


def read_export(sections: Ini, namings: Sequence[Mod], path: Path) -> Snapshot | None:
    """None if the save has no export. Raises ValueError for one that is not whole."""
    entries = next((sections[mod.section] for mod in namings if mod.section in sections), None)
    if entries is None:
        return None
    meta: dict[str, object] = {"storage": "save", "storage_path": str(path)}
    meta |= {key: _entry(entries, key).strip() for key in _TEXTS}
    meta |= {key: _counter(entries, key) for key in _COUNTERS}
    meta |= {key: whole_number(entries.get(key)) for key in _OPTIONAL_NUMBERS}
    lists = {"rules": "rule", "feature_index": "feature", "units": "unit"}
    fields = {name: _rows(entries, kind) for name, kind in lists.items()}
    try:
        return msgspec.convert({"meta": meta, **fields}, Snapshot)
    except msgspec.ValidationError as error:
        raise ValueError(f"its export is malformed: {error}.") from None


def export_sample(sections: Ini, namings: Sequence[Mod]) -> dict[str, dict[str, str]]:
    """Each export as it was written, whole or not, with only the first row of each list."""
    later_row = re.compile(r".*_(?!1$)[0-9]+")
    exports = {mod.section: sections[mod.section] for mod in namings if mod.section in sections}
    return {
        section: {key: text[:200] for key, text in entries.items() if not later_row.fullmatch(key)}
        for section, entries in exports.items()
    }


def state_of(export: Snapshot) -> LiveState:
    meta = export.meta
    board = board_of(export, meta.storage_path)
    last_command = meta.last_command or ""
    # The exporter sorts units as text. Ids rise in the game's own order, which decides priority.
    units = tuple(sorted(board.units, key=lambda unit: unit.id))
    return LiveState(
        world=str(meta.world or ""),
        level=str(meta.level or ""),
        name=str(meta.level_name or ""),
        board=msgspec.structs.replace(board, units=units),
        turn=meta.turn or 0,
        sequence=meta.sequence or 0,
        inputs=f"{meta.level}/{meta.turn}/{last_command}/{board_hash(units):x}",
        source=meta.source or "",
        last_command=last_command,
        last_player=meta.last_player,
        zlayers={
            unit.id: unit.zlayer
            for unit in export.units
            if unit.id is not None and unit.zlayer is not None
        },
        won=last_command == "win" or meta.source == "level_win_after",
        auto_turns=int(last_command.startswith("auto:")),
    )


def _entry(entries: Mapping[str, str], key: str) -> str:
    if key not in entries:
        raise ValueError(f"its export lacks {key}.")
    return entries[key]


def _counter(entries: Mapping[str, str], key: str) -> int:
    """The exporter leaves a number empty where the game has none yet, as on the title screen."""
    text = _entry(entries, key)
    number = whole_number(text) if text.strip() else 0
    if number is None:
        raise ValueError(f"its export has {key}={text[:20]}, which is no number.")
    return number


def _rows(entries: Mapping[str, str], kind: str) -> list[dict[str, object]]:
    """Rows past the count are left from an earlier, longer list."""
    columns = [column.split(":") for column in _COLUMNS[kind].split()]
    rows = []
    for index in range(1, _counter(entries, f"{kind}_count") + 1):
        cells = _entry(entries, f"{kind}_{index}").split("\t")
        if len(cells) < len(columns):
            raise ValueError(f"its export's {kind}_{index} is cut off.")
        named = zip(columns, cells, strict=False)
        rows.append({name: _cell(text, form) for (name, form), text in named})
    return rows


def _cell(text: str, form: str) -> object:
    if form == "t":
        return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text)
    number = whole_number(text)
    return bool(number) if form == "f" else number
