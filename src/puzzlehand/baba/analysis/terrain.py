"""Where an actor can walk now without pushing, opening or dying."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator

from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import Properties, possible, properties_of
from puzzlehand.core.moves import ARROWS, OFFSETS, Move


def cell_of(unit: Unit) -> Cell:
    return unit.x, unit.y


def neighbours(cell: Cell) -> Iterator[Cell]:
    return ((cell[0] + dx, cell[1] + dy) for dx, dy in OFFSETS)


def is_inside(board: Board, cell: Cell) -> bool:
    return 0 < cell[0] < board.width - 1 and 0 < cell[1] < board.height - 1


def flood(starts: Iterable[Cell], is_open: Callable[[Cell], bool]) -> dict[Cell, int]:
    """The steps from the nearest start to each cell that open cells lead to."""
    steps = dict.fromkeys(starts, 0)
    queue = deque(steps)
    while queue:
        x, y = cell = queue.popleft()
        onward = steps[cell] + 1
        for dx, dy in OFFSETS:
            if (other := (x + dx, y + dy)) not in steps and is_open(other):
                steps[other] = onward
                queue.append(other)
    return steps


class Terrain:
    """`properties` are those that hold now; without them, what the board's rules say."""

    def __init__(self, board: Board, properties: Properties | None, actor: str = "") -> None:
        self.board = board
        self.held = possible(properties_of(board, properties))
        self.actors = [
            unit
            for unit in board.units
            if (actor in (unit.name, unit.rule_name) if actor else "you" in self.held[unit.id])
        ]
        self.units_at: dict[Cell, list[Unit]] = defaultdict(list)
        for unit in board.units:
            self.units_at[cell_of(unit)].append(unit)
        self._actor_has = self.held[self.actors[0].id] if self.actors else frozenset()
        self._hindrances = {it: self._hindrance_of(it) for it in set(self.held.values())}
        self._closed = {cell_of(unit) for unit in board.units if self.hindrance(unit)}
        self.walk = flood(map(cell_of, self.actors), self.is_free)

    @property
    def actor_names(self) -> list[str]:
        return sorted({unit.rule_name for unit in self.actors})

    def having(self, name: str) -> list[Unit]:
        return [unit for unit in self.board.units if name in self.held[unit.id]]

    def hindrance(self, unit: Unit) -> str | None:
        """The property by which this unit blocks or kills the actor."""
        return self._hindrances[self.held[unit.id]]

    def _hindrance_of(self, held: frozenset[str]) -> str | None:
        actor = self._actor_has
        dangers = ["defeat", "sink", *(["hot"] if "melt" in actor else [])]
        touches = ("float" in held) == ("float" in actor) and "safe" not in actor
        reasons = ["push", "stop", "pull", *(dangers if touches else [])]
        return next((reason for reason in reasons if reason in held), None)

    def is_free(self, cell: Cell) -> bool:
        return is_inside(self.board, cell) and cell not in self._closed

    def free_cells(self) -> set[Cell]:
        board = self.board
        cells = ((x, y) for x in range(1, board.width - 1) for y in range(1, board.height - 1))
        return set(filter(self.is_free, cells)) | self.walk.keys()

    def steps_to_touch(self, unit: Unit) -> int | None:
        """The walk to a cell beside this unit."""
        return min(
            (self.walk[it] for it in neighbours(cell_of(unit)) if it in self.walk), default=None
        )

    def wins_in_reach(self) -> list[Unit]:
        floats = "float" in self._actor_has
        wins = [it for it in self.having("win") if ("float" in self.held[it.id]) == floats]
        return sorted(
            (it for it in wins if cell_of(it) in self.walk), key=lambda it: self.walk[cell_of(it)]
        )

    def route_to(self, cell: Cell) -> list[Move]:
        route = []
        while self.walk[cell]:
            move, cell = next(
                (move, before)
                for move, (dx, dy) in zip(ARROWS, OFFSETS, strict=True)
                if self.walk.get(before := (cell[0] - dx, cell[1] - dy)) == self.walk[cell] - 1
            )
            route.append(move)
        return route[::-1] or [Move.WAIT]
