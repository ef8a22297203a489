"""The rules of Hop. `HopGame` satisfies `puzzlehand.core.game.Game`."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from puzzlehand.core.game import Outcome
from puzzlehand.core.hashing import board_hash
from puzzlehand.core.moves import ARROWS, OFFSETS, Move, parse_route

JUMP = "jump"
MOVES = (*ARROWS, JUMP, Move.UNDO)

Cell = tuple[int, int]


class Unit(NamedTuple):
    name: str
    x: int
    y: int
    dir: int = 0


@dataclass(frozen=True)
class Pond:
    """A position. `frog` and `fly` each sit on a pad."""

    width: int
    height: int
    pads: frozenset[Cell]
    frog: Cell
    fly: Cell
    facing: int = 0

    def after(self, move: str) -> "Pond":
        """An arrow turns the frog and hops one cell. A jump goes two cells the way it faces."""
        facing, reach = (self.facing, 2) if move == JUMP else (ARROWS.index(Move(move)), 1)
        (x, y), (dx, dy) = self.frog, OFFSETS[facing]
        landing = x + dx * reach, y + dy * reach
        if landing not in self.pads:
            return Pond(self.width, self.height, self.pads, self.frog, self.fly, facing)
        return Pond(self.width, self.height, self.pads - {self.frog}, landing, self.fly, facing)


class HopGame:
    def __init__(self, history: list[Pond]) -> None:
        self._history = history
        self.width, self.height = self.pond.width, self.pond.height

    @property
    def pond(self) -> Pond:
        return self._history[-1]

    @property
    def outcome(self) -> Outcome | None:
        return Outcome.WIN if self.pond.frog == self.pond.fly else None

    def step(self, move: str) -> Outcome | None:
        if move == Move.UNDO:
            self.undo()
        elif not self.outcome and (pond := self.pond.after(move)) != self.pond:
            self._history.append(pond)
        return self.outcome

    def play(self, route: str) -> int:
        moves = parse_route(route, MOVES)
        return next((count for count, move in enumerate(moves, 1) if self.step(move)), len(moves))

    def undo(self) -> bool:
        if can_undo := len(self._history) > 1:
            self._history.pop()
        return can_undo

    def restart(self) -> None:
        del self._history[1:]

    def clone(self) -> Self:
        return type(self)(list(self._history))

    def units(self) -> list[Unit]:
        pond = self.pond
        pads = [Unit("pad", *cell) for cell in sorted(pond.pads)]
        frog = Unit(f"frog_facing_{ARROWS[pond.facing]}", *pond.frog)
        return [*pads, Unit("fly", *pond.fly), frog]

    def board_hash(self) -> int:
        return board_hash(self.units())
