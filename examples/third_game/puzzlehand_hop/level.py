"""Hop's levels. `HopLevel` satisfies `puzzlehand.core.game.Level`."""

from dataclasses import dataclass
from pathlib import Path

from puzzlehand.core.errors import InputError
from puzzlehand.core.game import Outcome
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.text_levels import TextLevel, check_extent

from .game import Cell, HopGame, Pond

_WATER, _PAD, _FROG, _FLY = "~oF*"


@dataclass(frozen=True)
class HopLevel:
    start: Pond
    name: str
    par: int | None
    par_proven: bool = False
    depth: int | None = None
    band: str | None = None
    warnings: tuple[str, ...] = ()

    def is_passed_by(self, outcome: Outcome | None) -> bool:
        return outcome == Outcome.WIN

    def content_hash(self) -> str:
        return content_hash(self.start)

    def new_game(self, seed: int = 0) -> HopGame:
        return HopGame([self.start])


def level_from(text: TextLevel, path: Path) -> HopLevel:
    cells: dict[str, list[Cell]] = {letter: [] for letter in (_WATER, _PAD, _FROG, _FLY)}
    for y, (line, row) in enumerate(text.rows, start=1):  # row and column 0 are the border
        check_extent(path, len(row))
        for x, letter in enumerate(row, start=1):
            if letter not in cells:
                raise InputError(f"{path}, line {line}: {letter!r} is none of {' '.join(cells)}.")
            cells[letter].append((x, y))
    if len(cells[_FROG]) != 1 or len(cells[_FLY]) != 1:
        raise InputError(f"{path} needs one frog ({_FROG}) and one fly ({_FLY}).")
    (frog,), (fly,) = cells[_FROG], cells[_FLY]
    width, height = max(len(row) for _, row in text.rows) + 2, len(text.rows) + 2
    pond = Pond(width, height, frozenset([*cells[_PAD], frog, fly]), frog, fly)
    return HopLevel(pond, text.name, text.par, band=text.band)
