"""Fresh rooms with a proven par. Rooms are drawn at random until the solver finds one a puzzle.

The same arguments give the same room on any machine: searches are limited by states, not time.
"""

from puzzlehand.core.dice import Dice
from puzzlehand.core.errors import InputError
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.packs import Difficulty, LevelFile, NewLevel
from puzzlehand.core.text_levels import generated_origin
from puzzlehand.snowman.board import Board
from puzzlehand.snowman.generator.bands import BANDS
from puzzlehand.snowman.generator.deep import deep_level
from puzzlehand.snowman.generator.placing import draw_room
from puzzlehand.snowman.generator.proofs import proven_par
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.levels.reader import write_text_level


def new_level(seed: int, index: int, difficulty: Difficulty) -> NewLevel:
    return _written(generate_level(seed, index, difficulty))


def new_deep_level(seed: int, index: int, depth: int) -> NewLevel:
    return _written(deep_level(seed, index, depth))


def _written(level: SnowmanLevel) -> NewLevel:
    return NewLevel(LevelFile(write_text_level(level)), fingerprint(level.start))


def generate_level(seed: int, index: int, difficulty: Difficulty) -> SnowmanLevel:
    if difficulty not in BANDS:
        raise InputError(f"There is no difficulty {difficulty!r}. Use one of: {', '.join(BANDS)}.")
    band, dice = BANDS[difficulty], Dice(f"snowman {seed} {index} {difficulty}")
    while True:
        if (start := draw_room(band, dice)) and (par := proven_par(start, band)):
            return SnowmanLevel(
                start=start,
                name=f"{difficulty.capitalize()} {index + 1}",
                par=par,
                par_proven=True,
                band=difficulty,
                origin=generated_origin(seed, index),
            )


def fingerprint(start: Board) -> str:
    """The same for a room that is turned or mirrored, or entered at another cell."""
    columns = tuple(map("".join, zip(*start.cells, strict=True)))
    views = [
        [row[::across] for row in rows[::down]]
        for rows in (start.cells, columns)
        for across in (1, -1)
        for down in (1, -1)
    ]
    return content_hash(min(views))
