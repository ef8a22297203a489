"""Gymnasium environments. Importing this registers each game's, such as `puzzlehand/Baba-v1`."""

from puzzlehand.core.errors import MissingExtra

try:
    import gymnasium
except ImportError:
    raise MissingExtra("puzzlehand.gym", "gym") from None

from puzzlehand import registry
from puzzlehand.gym.single import PuzzleEnv
from puzzlehand.gym.vector import MAX_EPISODE_STEPS, PuzzleVectorEnv

__all__ = ["PuzzleEnv", "PuzzleVectorEnv"]


def _register(game: str) -> None:
    gymnasium.register(
        f"puzzlehand/{game.capitalize()}-v0",
        entry_point="puzzlehand.gym:PuzzleEnv",
        vector_entry_point="puzzlehand.gym:PuzzleVectorEnv",
        max_episode_steps=MAX_EPISODE_STEPS,
        kwargs={"game": game},
    )
    gymnasium.register(
        f"puzzlehand/{game.capitalize()}-v1",
        entry_point="puzzlehand.gym:PuzzleEnv",
        vector_entry_point="puzzlehand.gym.vector:make_v1",
        max_episode_steps=MAX_EPISODE_STEPS,
        kwargs={"game": game, "pack": None, "compact": True},
    )


for _game in registry.game_names():
    if registry.find_game(_game).training():
        _register(_game)
