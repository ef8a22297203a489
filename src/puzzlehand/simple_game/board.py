"""A board that is nothing but its units, and what changed between two of them."""

import string
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from puzzlehand.core.game import Game
from puzzlehand.core.report import Report, capped, lines, pairs

_MARKS = string.ascii_lowercase + string.ascii_uppercase + string.digits


class Piece(NamedTuple):
    name: str
    x: int
    y: int


class UnitBoard(Report):
    width: int
    height: int
    units: list[Piece]

    @classmethod
    def of(cls, game: Game) -> "UnitBoard":
        return cls(game.width, game.height, [Piece(it.name, it.x, it.y) for it in game.units()])

    def text(self) -> str:
        """A letter a cell, and a legend that says what each letter's cells hold."""
        cells = defaultdict(list)
        for name, x, y in sorted(self.units):
            cells[x, y].append(name)
        marks: dict[str, str] = {}
        rows = [["."] * self.width for _ in range(self.height)]
        for (x, y), names in sorted(cells.items(), key=lambda cell: len(cell[1])):
            if (content := "+".join(names)) not in marks:
                free = (it for it in content[0] + _MARKS if it not in marks.values())
                marks[content] = next(free, "?")
            rows[y][x] = marks[content]
        return lines(
            [
                "   " + "".join(str(x % 10) for x in range(self.width)),
                *(f"{y:>2} {''.join(row)}" for y, row in enumerate(rows)),
                " ".join(f"{mark}={content}" for content, mark in marks.items()),
            ]
        )


class UnitChanges(Report):
    gone: list[Piece]
    new: list[Piece]
    limit: int

    @classmethod
    def between(
        cls, before: UnitBoard, after: UnitBoard, focus: Collection[str], limit: int
    ) -> "UnitChanges":
        old, new = (
            Counter(unit for unit in board.units if not focus or unit.name in focus)
            for board in (before, after)
        )
        return cls(sorted((old - new).elements()), sorted((new - old).elements()), limit)

    def text(self) -> str:
        return pairs(gone=self._listed(self.gone), new=self._listed(self.new))

    def _listed(self, units: Iterable[Piece]) -> list[str]:
        shown, cut = capped([f"{name}@{x},{y}" for name, x, y in units], self.limit)
        return shown + [f"{cut} more"] * bool(cut)
