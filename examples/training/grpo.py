"""Train a language model to play, with TRL's GRPO. Its chat template must support tools.

pip install . trl
python examples/training/grpo.py MODEL
"""

import sys

from datasets import Dataset
from transformers import PreTrainedModel
from trl import GRPOConfig, GRPOTrainer

from puzzlehand.training import level_rows, trl_environment


def make_trainer(model: str | PreTrainedModel, **settings: object) -> GRPOTrainer:
    defaults = {"output_dir": "grpo", "max_completion_length": 4096}
    return GRPOTrainer(
        model=model,
        args=GRPOConfig(**defaults | settings),
        train_dataset=Dataset.from_list(level_rows("snowman", depths=[1, 2], per_depth=500)),
        environment_factory=trl_environment("snowman", reward="efficiency", max_steps=100),
    )


if __name__ == "__main__":
    make_trainer(sys.argv[1]).train()
