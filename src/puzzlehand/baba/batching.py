"""Baba's actions and tensor planes. The stepping and drawing are in native/baba/batch."""

from collections.abc import Sequence
from functools import partial

from puzzlehand.baba import _native
from puzzlehand.baba.game import INPUTS, BabaGame
from puzzlehand.backends.batch import Batching
from puzzlehand.core.moves import ARROWS, Move

_FIXED_PLANES = ("inside", *(f"facing_{arrow}" for arrow in ARROWS))


def batching(games: Sequence[BabaGame]) -> Batching:
    natives = [game.native for game in games]
    names = {name for native in natives for name in _native.possible_units(native)}
    return Batching(
        moves=INPUTS if "text_you2" in names else (*ARROWS, Move.WAIT),
        planes=(*_FIXED_PLANES, *sorted(names)),
        new_batch=partial(_native.Batch, natives),
    )
