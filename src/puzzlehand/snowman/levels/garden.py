"""The real game's rooms: `levels.txt` holds their grids, `layout.txt` their places and exits."""

import re
from contextlib import suppress
from pathlib import Path

from puzzlehand.core.errors import Error, InputError
from puzzlehand.core.files import read_text
from puzzlehand.core.moves import ARROWS, OFFSETS
from puzzlehand.core.text_levels import check_extent, content_lines
from puzzlehand.snowman.blueprint import Exit
from puzzlehand.snowman.board import WALL, Board, Point
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.levels.grid import parse_grid
from puzzlehand.snowman.levels.layout import Layout, parse_layout

WORLD = "garden"
LEVELS_FILE = "levels.txt"
LAYOUT_FILE = "layout.txt"

_NO_LAYOUT = f"There is no {LAYOUT_FILE} beside {LEVELS_FILE}, so the exits are unknown."
_GRID_ROW = re.compile(r"x*#[^ ]*|xx+", re.IGNORECASE)
_DIGIT_LINE = re.compile(r"[0-9]")


class Garden:
    """A pack whose level ids are the game's own room numbers, from `0`."""

    world = WORLD

    def __init__(self, levels_file: Path) -> None:
        self.levels_file = levels_file
        self._blocks = _blocks(read_text(levels_file, errors="replace"), levels_file)
        if not self._blocks:
            raise InputError(f"{levels_file} is empty; it should hold the game's rooms.")
        layout_file = find_file(levels_file.parent, LAYOUT_FILE)
        self.has_layout = layout_file is not None
        layout = read_text(layout_file, errors="replace") if layout_file else ""
        self._layout = parse_layout(layout, len(self._blocks))

    def level_ids(self) -> list[str]:
        """The rooms that can be reached in the game; all of them if no layout places any."""
        numbers = range(len(self._blocks))
        placed = [number for number in numbers if number in self._layout.origins]
        return [str(number) for number in placed or numbers]

    def readable_rooms(self) -> dict[int, SnowmanLevel]:
        """One room that we cannot read must not bar the way to the others."""
        rooms = {}
        for level_id in self.level_ids():
            with suppress(Error):
                rooms[int(level_id)] = self.load(level_id)
        return rooms

    def refusals(self) -> list[str]:
        """The lines of the layout that were skipped, and why any room cannot be read."""
        found = [f"{LAYOUT_FILE}, line {n}: {line[:80]!r}" for n, line in self._layout.skipped]
        for level_id in self.level_ids():
            try:
                self.load(level_id)
            except Error as error:
                found.append(str(error))
        return found

    def load(self, level_id: str) -> SnowmanLevel:
        if not re.fullmatch(r"[0-9]{1,9}", level_id) or int(level_id) >= len(self._blocks):
            raise InputError(
                f"{self.levels_file} has no room {level_id!r}. "
                f"Its rooms are 0 to {len(self._blocks) - 1}."
            )
        name, *lines = self._blocks[int(level_id)]
        rows = tuple(_grid_lines(lines))
        start = parse_grid(rows, f"{self.levels_file}, room {level_id} ({name})")
        origin = self._layout.origins.get(int(level_id))
        exits = _exits(start, origin, self._layout) if origin else ()
        return SnowmanLevel(
            start=start,
            name=name,
            layout_coord=origin,
            exits=exits,
            garden_rows=rows,
            warnings=() if self.has_layout else (_NO_LAYOUT,),
        )


def find_file(folder: Path, name: str) -> Path | None:
    """The file of that name in any letter case."""
    try:
        return min((path for path in folder.iterdir() if path.name.lower() == name), default=None)
    except OSError:
        return None


def _blocks(text: str, source: Path) -> list[list[str]]:
    """The lines of each room. A blank line ends one only after its grid, and before a name."""
    blocks: list[list[str]] = []
    has_grid, previous = False, 0
    for number, line in content_lines(text):
        after_blank, previous = number > previous + 1, number
        if not blocks or (has_grid and after_blank and not _GRID_ROW.fullmatch(line)):
            blocks.append([])
            has_grid = False
        blocks[-1].append(line)
        check_extent(f"{source}, room {len(blocks) - 1}", len(blocks[-1]))
        has_grid = has_grid or WALL in line
    return blocks


def _grid_lines(lines: list[str]) -> list[str]:
    """Drop the accessories, and the digit whose meaning is unknown."""
    if lines and not _GRID_ROW.fullmatch(lines[0]):
        lines = lines[1:]
    return lines[1:] if lines and _DIGIT_LINE.fullmatch(lines[0]) else lines


def _exits(board: Board, origin: Point, layout: Layout) -> tuple[Exit, ...]:
    """An entrance belongs to each room that has floor beside it, wherever it is in the grid."""
    exits = []
    for kind, (world_x, world_y) in layout.entrances:
        x, y = world_x - origin[0], world_y - origin[1]
        if not board.contains((x, y)):
            continue
        exits += [
            Exit(kind, (x, y), (x - dx, y - dy), move.value)
            for move, (dx, dy) in zip(ARROWS, OFFSETS, strict=True)
            if board.at((x - dx, y - dy)) != WALL
        ]
    return tuple(exits)
