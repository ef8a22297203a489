"""What a map has besides its grid: its levels, its gates, and the player's progress."""

from collections.abc import Iterator

from puzzlehand.baba.blueprint import ICON
from puzzlehand.baba.board import Board, Icon
from puzzlehand.core.report import pairs

_STATUS = {1: "locked", 2: "open", 3: "completed"}


def map_lines(board: Board) -> Iterator[str]:
    if shown := [icon for icon in board.icons if icon.status in _STATUS]:
        yield "Levels:"
        yield from map(_icon_line, shown)
    if board.gates:
        yield "Shut gates:"
    for gate in board.gates:
        yield f"({gate.x},{gate.y}) needs {gate.needs} {gate.counts}; you have {gate.has}"
    if it := board.progress:
        counts = pairs(maps=">".join(it.stack), wins=it.wins, clears=it.clears, orbs=it.orbs)
        yield counts + (f" wins_to_clear={it.wins_here}/{it.clears_at}" if it.clears_at else "")


def _icon_line(icon: Icon) -> str:
    notes = ["[map]"] * icon.is_map + [f"[as {icon.unit}]"] * (icon.unit != ICON)
    notes += [f"[file {icon.fault}]"] * bool(icon.fault)
    parts = [icon.level, f"({icon.x},{icon.y})", _STATUS[icon.status], icon.name, *notes]
    return " ".join(filter(None, parts))
