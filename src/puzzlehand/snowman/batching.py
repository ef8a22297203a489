"""Snowman's actions, planes and rooms for training. The loops are in native/snowman/batch."""

from collections.abc import Iterator, Sequence

from puzzlehand.backends.batch import Legend, Piece, Training
from puzzlehand.core.moves import ARROWS, Move
from puzzlehand.snowman import _native
from puzzlehand.snowman.board import WALL
from puzzlehand.snowman.game import SnowmanGame
from puzzlehand.snowman.generator.deep import deep_level
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.practice import practice_level

_PLANES = ("inside", "wall", "snow", "small", "medium", "large", "player")


class SnowmanTraining(Training[SnowmanGame]):
    depths = {"easy": 1, "medium": 3, "hard": 5}
    compact_planes = dict.fromkeys(_PLANES, 1)
    new_batch = _native.Batch

    def new_stage(
        self, game: SnowmanGame, legend: Legend, shape: tuple[int, int, int], centred: bool
    ) -> object:
        return _native.Stage(game.native, legend, *shape, centred)

    def moves(self, games: Sequence[SnowmanGame]) -> Sequence[Move]:
        return ARROWS

    def named_planes(self, games: Sequence[SnowmanGame]) -> Sequence[str]:
        return _PLANES

    def compact_legend(self, game: SnowmanGame) -> Legend:
        return {name: (plane, 1) for plane, name in enumerate(_PLANES)}

    def new_level(self, seed: int, depth: int) -> SnowmanLevel:
        return practice_level(seed) if depth == 1 else deep_level(seed, 0, depth)

    def pieces(self, level: SnowmanLevel) -> Iterator[Piece]:
        """Without the player: a room that is entered at another cell is the same puzzle."""
        room = level.start
        for letter in set("".join(room.cells)) - {WALL}:
            yield letter, [(x, y, False) for x, y in room.find(letter)]
