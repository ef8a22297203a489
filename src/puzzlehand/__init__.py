"""Let an AI agent play, and be measured on, Baba Is You and A Good Snowman Is Hard To Build."""

from puzzlehand.core.errors import Error
from puzzlehand.core.game import Game, Outcome

__all__ = ["Error", "Game", "Outcome"]
