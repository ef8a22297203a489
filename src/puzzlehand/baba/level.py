"""A Baba level as every reader returns it, whatever file it came from."""

from puzzlehand.baba.blueprint import TEXT_PREFIX, Blueprint, Placement, Word, WordType
from puzzlehand.baba.game import BabaGame

__all__ = ["TEXT_PREFIX", "BabaLevel", "Placement", "Word", "WordType"]


class BabaLevel(Blueprint, frozen=True, kw_only=True):
    """Satisfies `puzzlehand.core.game.Level`."""

    lacks_tiles: bool = False
    """Its file has tiles that could not be named, and that were left off the board."""

    def new_game(self, seed: int = 0) -> BabaGame:
        return BabaGame(self, seed)
