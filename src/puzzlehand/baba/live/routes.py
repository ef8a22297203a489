"""Walking a map's cursor to a level, by the map's file and the player's progress."""

from collections import deque
from collections.abc import Iterator, Sequence

import msgspec

from puzzlehand.baba.board import Board, Icon
from puzzlehand.baba.levels.metadata import Entrance, Gate, IconStyle, LevelInfo, MapPath
from puzzlehand.baba.live.saves import Progress, Status
from puzzlehand.core.errors import Error
from puzzlehand.core.moves import ARROWS, OFFSETS, Move

Cell = tuple[int, int]

_COUNTED: dict[int, str] = {
    Gate.LEVELS_WON: "levels won",
    Gate.MAPS_CLEARED: "maps cleared",
    Gate.BONUSES: "bonuses",
    Gate.WINS_ON_THIS_MAP: "wins on this map",
}


class NoRoute(Error):
    pass


class Route(msgspec.Struct, frozen=True):
    target: str
    cell: Cell
    moves: tuple[Move, ...]
    skipped: tuple[str, ...] = ()
    """Unpassed levels that would have come first, but that the cursor cannot reach."""


def cursor_on(board: Board) -> Cell | None:
    return next(((unit.x, unit.y) for unit in board.units if unit.name == "cursor"), None)


class WorldMap:
    """`icons`, if the running game gave them, overrule the files: rules can move an icon."""

    def __init__(
        self, level: str, info: LevelInfo, progress: Progress, icons: Sequence[Icon] = ()
    ) -> None:
        self.level = level
        self.info = info
        self._progress = progress
        self.entrances = self._shown(icons) if icons else self._saved()
        self.open_cells = self._open_paths() | {
            (each.x, each.y) for each in self.entrances if each.status >= Status.OPEN
        }

    def open_cell_of(self, level: str) -> Cell | None:
        named = (each for each in self.entrances if each.level.lower() == level.lower())
        return next(((each.x, each.y) for each in named if each.status >= Status.OPEN), None)

    def route(self, cursor: Cell, target: str | None = None) -> Route:
        """The shortest walk to `target`, or else to the first unpassed level within reach."""
        walks = self._walks_from(cursor)
        skipped: list[str] = []
        for each in self._named(target) if target else self._unpassed():
            cell = each.x, each.y
            if cell in walks and each.status >= Status.OPEN:
                passed_over = (level for level in dict.fromkeys(skipped) if level != each.level)
                return Route(each.level, cell, walks[cell], tuple(passed_over))
            skipped.append(each.level)
        raise NoRoute(self._why_not(target, skipped, walks))

    def _saved(self) -> list[Entrance]:
        statuses = ((each, self._progress.status(each.level)) for each in self.info.entrances)
        return [
            msgspec.structs.replace(each, status=status or each.status) for each, status in statuses
        ]

    def _shown(self, icons: Sequence[Icon]) -> list[Entrance]:
        labels = {each.level: (each.style, each.number) for each in self.info.entrances}
        unlisted = (IconStyle.EXTRA, 0)
        return [
            Entrance(icon.level, icon.x, icon.y, *labels.get(icon.level, unlisted), icon.status)
            for icon in icons
        ]

    def _open_paths(self) -> set[Cell]:
        """Those that the save or the map calls open, and those that a win reveals."""
        shut = {(path.x, path.y) for path in self.info.paths if self._is_shut(path)}
        paths = {(path.x, path.y): path for path in self.info.paths}
        saved = {cell for cell in paths if self._progress.path_status(self.level, *cell)}
        opened = (saved | {cell for cell, path in paths.items() if path.starts_open}) - shut
        won = [(each.x, each.y) for each in self.entrances if each.status == Status.COMPLETED]
        frontier, revealed = won, set[Cell]()
        while frontier:
            beside = {cell for start in frontier for _, cell in _around(start)}
            frontier = list((beside & paths.keys()) - shut - revealed)
            revealed.update(frontier)
        return opened | revealed

    def _is_shut(self, path: MapPath) -> bool:
        saved = self._progress.path_status(self.level, path.x, path.y)
        if not path.gate or (saved or 0) >= Status.OPEN:
            return False
        return self._progress.count_for(path.gate, self.level) < path.requirement

    def _walks_from(self, cursor: Cell) -> dict[Cell, tuple[Move, ...]]:
        walks: dict[Cell, tuple[Move, ...]] = {cursor: ()}
        queue = deque([cursor])
        while queue:
            start = queue.popleft()
            for move, cell in _around(start):
                if cell in self.open_cells and cell not in walks:
                    walks[cell] = (*walks[start], move)
                    queue.append(cell)
        return walks

    def _named(self, target: str) -> list[Entrance]:
        found = [each for each in self.entrances if each.level.lower() == target.strip().lower()]
        if not found:
            shown = ", ".join(each.level for each in self.entrances if each.status) or "none"
            raise NoRoute(f"The map {self.level} has no level {target!r}. It shows: {shown}.")
        return found

    def _unpassed(self) -> list[Entrance]:
        """Extras are played only by name, and a sub-map's icon for its parent leads back."""
        wanted = (
            each
            for each in self.entrances
            if Status.HIDDEN < each.status < Status.COMPLETED
            and each.style != IconStyle.EXTRA
            and each.level not in self._progress.map_stack
        )
        saved = self._progress.status
        return sorted(
            wanted, key=lambda each: (saved(each.level) != Status.OPEN, each.number, each.style)
        )

    def _why_not(
        self, target: str | None, skipped: list[str], walks: dict[Cell, tuple[Move, ...]]
    ) -> str:
        if target:
            cause = f"{target} is locked or out of the cursor's reach on the map {self.level}."
        else:
            beyond = f" (out of reach: {', '.join(skipped)})" if skipped else ""
            cause = f"The map {self.level} has no unpassed level within reach{beyond}."
        gates = (
            f" The gate at {path.x},{path.y} needs {path.requirement} "
            f"{_COUNTED.get(path.gate, 'of an unknown kind')}, and there are "
            f"{self._progress.count_for(path.gate, self.level)}."
            for path in self.info.paths
            if self._is_shut(path) and any(cell in walks for _, cell in _around((path.x, path.y)))
        )
        return f"{cause}{''.join(gates)} Nothing moved; give another target, or use return_to_map."


def _around(cell: Cell) -> Iterator[tuple[Move, Cell]]:
    for move, (dx, dy) in zip(ARROWS, OFFSETS, strict=True):
        yield move, (cell[0] + dx, cell[1] + dy)
