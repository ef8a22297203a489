"""Where an actor can walk now without pushing, opening, dying or being carried off."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import Properties, possible, properties_of
from puzzlehand.core.moves import ARROWS, OFFSETS, Move

_Kind = tuple[str, frozenset[str]]
"""A noun and its properties."""


def cell_of(unit: Unit) -> Cell:
    return unit.x, unit.y


def neighbours(cell: Cell) -> Iterator[Cell]:
    return ((cell[0] + dx, cell[1] + dy) for dx, dy in OFFSETS)


def is_inside(board: Board, cell: Cell) -> bool:
    return 0 < cell[0] < board.width - 1 and 0 < cell[1] < board.height - 1


def flood(
    starts: Iterable[Cell],
    is_open: Callable[[Cell], bool],
    gives_way: Callable[[Cell, int, int], bool] | None = None,
) -> dict[Cell, int]:
    """The steps from the nearest start to each cell that open cells lead to.

    `gives_way` may open a closed cell to a step in one direction.
    """
    steps = dict.fromkeys(starts, 0)
    queue = deque(steps)
    while queue:
        x, y = cell = queue.popleft()
        onward = steps[cell] + 1
        for dx, dy in OFFSETS:
            if (other := (x + dx, y + dy)) not in steps and (
                is_open(other) or (gives_way and gives_way(other, dx, dy))
            ):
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
        self._kinds = {unit.id: (unit.rule_name, self.held[unit.id]) for unit in board.units}
        self._meals = {
            (it.subject, it.effect) for it in board.rules if it.verb == "eat" and not it.cancelled
        }
        actor_kinds = [self._kinds[unit.id] for unit in self.actors] or [("", frozenset())]
        self._hindrances = {
            actor: {kind: self._hindrance_of(kind, actor) for kind in set(self._kinds.values())}
            for actor in dict.fromkeys(actor_kinds)
        }
        self.walk = self._walk(pushing=False)

    @cached_property
    def past_pushables(self) -> dict[Cell, int]:
        """The walk if each push that has room went through, whatever earlier pushes did."""
        return self._walk(pushing=True)

    @cached_property
    def _closed(self) -> set[Cell]:
        return {cell_of(unit) for unit in self.board.units if self.hindrance(unit)}

    def _walk(self, *, pushing: bool) -> dict[Cell, int]:
        """Each kind of actor has its own dangers, and so its own walk."""
        steps: dict[Cell, int] = {}
        for actor in self._hindrances:
            own = self._walk_of(actor, pushing)
            steps = own | {cell: min(far, own.get(cell, far)) for cell, far in steps.items()}
        return steps

    def _walk_of(self, actor: _Kind, pushing: bool) -> dict[Cell, int]:
        cells: dict[str | None, set[Cell]] = defaultdict(set)
        for unit in self.board.units:
            cells[self._hindrances[actor][self._kinds[unit.id]]].add(cell_of(unit))
        barred = set().union(*(it for why, it in cells.items() if why not in (None, "push")))
        loose, solid = cells["push"] - barred, cells["stop"] | cells["pull"]
        closed = barred | loose

        def gives_way(cell: Cell, dx: int, dy: int) -> bool:
            if cell not in loose:
                return False
            while cell in loose:
                cell = cell[0] + dx, cell[1] + dy
            return is_inside(self.board, cell) and cell not in solid

        return flood(
            (cell_of(it) for it in self.actors if self._kinds[it.id] == actor),
            lambda cell: cell not in closed and is_inside(self.board, cell),
            gives_way if pushing else None,
        )

    @property
    def actor_names(self) -> list[str]:
        return sorted({unit.rule_name for unit in self.actors})

    def having(self, name: str) -> list[Unit]:
        return [unit for unit in self.board.units if name in self.held[unit.id]]

    def hindrance(self, unit: Unit) -> str | None:
        """The word by which this unit blocks, destroys or moves an actor, unless one is spared."""
        reasons = [each[self._kinds[unit.id]] for each in self._hindrances.values()]
        return reasons[0] if all(reasons) else None

    def _hindrance_of(self, other: _Kind, actor: _Kind) -> str | None:
        (noun, held), (actor_noun, own) = other, actor
        meets = other != actor and ("float" in held) == ("float" in own)
        touches = meets and "safe" not in own
        reasons = {
            "stop": "stop" in held and "push" not in held,
            "shut": touches and "shut" in held and "open" in own,
            "open": touches and "open" in held and "shut" in own,
            "eat": touches and (noun, actor_noun) in self._meals,
            "push": "push" in held,
            "pull": "pull" in held,
            "defeat": touches and "defeat" in held,
            "sink": touches and "sink" in held | own,
            "hot": touches and "hot" in held and "melt" in own,
            "weak": touches and "weak" in own,
            "shift": meets and "shift" in held,
            "tele": meets and "tele" in held,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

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

    def wins_in_reach(self, *, pushing: bool = False) -> list[Unit]:
        walk = self.past_pushables if pushing else self.walk
        heights = {"float" in self.held[it.id] for it in self.actors}
        wins = [it for it in self.having("win") if ("float" in self.held[it.id]) in heights]
        return sorted((it for it in wins if cell_of(it) in walk), key=lambda it: walk[cell_of(it)])

    def route_to(self, cell: Cell) -> list[Move]:
        route = []
        while self.walk[cell]:
            move, cell = next(
                (move, before)
                for move, (dx, dy) in zip(ARROWS, OFFSETS, strict=True)
                if (before := (cell[0] - dx, cell[1] - dy)) in self.walk
                and self.walk[before] < self.walk[cell]
            )
            route.append(move)
        return route[::-1] or [Move.WAIT]
