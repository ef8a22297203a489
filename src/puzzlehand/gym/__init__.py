"""Gymnasium environments. Importing this registers `puzzlehand/Baba-v0` and `/Snowman-v0`."""

from puzzlehand.core.errors import MissingExtra

try:
    import gymnasium
except ImportError:
    raise MissingExtra("puzzlehand.gym", "gym") from None

from puzzlehand.gym.single import PuzzleEnv
from puzzlehand.gym.vector import MAX_EPISODE_STEPS, PuzzleVectorEnv

__all__ = ["PuzzleEnv", "PuzzleVectorEnv"]

for _game in ("baba", "snowman"):
    gymnasium.register(
        f"puzzlehand/{_game.capitalize()}-v0",
        entry_point="puzzlehand.gym:PuzzleEnv",
        vector_entry_point="puzzlehand.gym:PuzzleVectorEnv",
        max_episode_steps=MAX_EPISODE_STEPS,
        kwargs={"game": _game},
    )
