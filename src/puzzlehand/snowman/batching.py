"""Snowman's actions and tensor planes. The stepping and drawing are in native/snowman/batch."""

from collections.abc import Sequence
from functools import partial

from puzzlehand.backends.batch import Batching
from puzzlehand.core.moves import ARROWS
from puzzlehand.snowman import _native
from puzzlehand.snowman.game import SnowmanGame

_PLANES = ("inside", "wall", "snow", "small", "medium", "large", "player")


def batching(games: Sequence[SnowmanGame]) -> Batching:
    return Batching(ARROWS, _PLANES, partial(_native.Batch, [game.native for game in games]))
