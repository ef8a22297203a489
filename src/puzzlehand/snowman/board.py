"""A Snowman position, from the simulator or from the real game's save, in the game's legend."""

from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from typing import Self

import msgspec

from puzzlehand.core.hashing import board_hash
from puzzlehand.core.moves import OFFSETS

Point = tuple[int, int]
Ball = tuple[Point, int]
"""Where it is, and its size."""

WALL, SNOW, GRASS, SNOWMAN = "#", ".", "'", "7"
PLAYER_ON_SNOW, PLAYER_ON_GRASS = "p", "q"
SMALL, MEDIUM, LARGE = 1, 2, 4
"""A pile is written as the sum of its balls."""
BALL_NAMES = {LARGE: "large", MEDIUM: "medium", SMALL: "small"}
PILES = "1234567"


def balls_in(pile: int) -> list[int]:
    """From the bottom to the top."""
    return [ball for ball in BALL_NAMES if pile & ball]


def pile_name(pile: int) -> str:
    """Such as `small`, `small_on_medium` or `snowman`."""
    if str(pile) == SNOWMAN:
        return "snowman"
    return "_on_".join(BALL_NAMES[ball] for ball in reversed(balls_in(pile)))


def show_point(point: Point | None) -> str:
    return f"{point[0]},{point[1]}" if point else "None"


class Unit(msgspec.Struct, frozen=True):
    """`name` is player, small, medium, large, snow or wall. Nothing has a facing."""

    name: str
    x: int
    y: int
    dir: int = 0


_UNIT_NAMES = {WALL: ["wall"], SNOW: ["snow"], GRASS: []} | {
    pile: [BALL_NAMES[ball] for ball in balls_in(int(pile))] for pile in PILES
}


class Board(msgspec.Struct, frozen=True):
    cells: tuple[str, ...]
    """Rows of WALL, SNOW, GRASS and PILES, without the player."""
    player: Point
    """In the real game this may be an entrance, which is a wall here, or outside the room."""

    @property
    def width(self) -> int:
        return len(self.cells[0])

    @property
    def height(self) -> int:
        return len(self.cells)

    @property
    def completed(self) -> bool:
        return _found(self.cells, SNOWMAN) == _found(self.cells, PILES)

    def contains(self, point: Point) -> bool:
        return 0 <= point[0] < len(self.cells[0]) and 0 <= point[1] < len(self.cells)

    def at(self, point: Point) -> str:
        return self.cells[point[1]][point[0]] if self.contains(point) else WALL

    def find(self, letters: str) -> list[Point]:
        """The cells that hold one of `letters`, in reading order."""
        return list(_found(self.cells, letters))

    def piles(self) -> dict[Point, int]:
        """Lone balls and finished snowmen are piles too."""
        return {(x, y): int(self.cells[y][x]) for x, y in _found(self.cells, PILES)}

    def snowmen(self) -> list[Point]:
        return self.find(SNOWMAN)

    def balls(self) -> list[Ball]:
        return [(at, size) for at, pile in self.piles().items() for size in balls_in(pile)]

    def ball_count(self) -> int:
        return sum(pile.bit_count() for pile in self.piles().values())

    def with_cells(self, letters: Mapping[Point, str]) -> Self:
        rows = list(self.cells)
        for (x, y), letter in letters.items():
            if self.contains((x, y)):
                rows[y] = rows[y][:x] + letter + rows[y][x + 1 :]
        return type(self)(tuple(rows), self.player)

    def rows(self) -> tuple[str, ...]:
        """The grid as a level file has it, player included."""
        player = PLAYER_ON_SNOW if self.at(self.player) == SNOW else PLAYER_ON_GRASS
        return self.with_cells({self.player: player}).cells

    def units(self) -> list[Unit]:
        """The player, then the rest in reading order, each pile from the bottom."""
        return [Unit("player", *self.player)] + [
            Unit(name, x, y)
            for y, row in enumerate(self.cells)
            for x, letter in enumerate(row)
            for name in _UNIT_NAMES[letter]
        ]

    def board_hash(self) -> int:
        return board_hash(self.units())


@lru_cache(maxsize=64)  # one reply asks the same of a board dozens of times
def _found(cells: tuple[str, ...], letters: str) -> tuple[Point, ...]:
    rows = enumerate(cells)
    return tuple([(x, y) for y, row in rows for x, letter in enumerate(row) if letter in letters])


def distances(board: Board, source: Point, over: str) -> dict[Point, int]:
    """The steps from `source` to each cell that can be reached over these kinds of cell."""
    steps = {source: 0}
    queue = deque([source])
    while queue:
        x, y = queue.popleft()
        for point in ((x + dx, y + dy) for dx, dy in OFFSETS):
            if point not in steps and board.at(point) in over:
                steps[point] = steps[x, y] + 1
                queue.append(point)
    return steps
