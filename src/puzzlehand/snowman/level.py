"""A Snowman room as every reader returns it, whatever file it came from."""

from puzzlehand.snowman.blueprint import Blueprint
from puzzlehand.snowman.game import SnowmanGame


class SnowmanLevel(Blueprint, frozen=True, kw_only=True):
    """Satisfies `puzzlehand.core.game.Level`."""

    def new_game(self, seed: int = 0) -> SnowmanGame:
        """Nothing in this game is random, so `seed` has no effect."""
        return SnowmanGame(self)
