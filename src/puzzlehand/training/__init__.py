"""Episodes as the trainers of language models take them. See docs/training.md."""

from puzzlehand.training.dataset import level_rows
from puzzlehand.training.trl import trl_environment

__all__ = ["level_rows", "trl_environment"]
