"""The taskset under a name that verifiers can load: it takes only a top-level module.

docs/training.md has the `vf-eval` command.
"""

from verifiers.v1.harnesses.null.harness import NullHarness

from puzzlehand.training.taskset import PuzzleTaskset

# An exported harness becomes the default. The usual one has a shell, which could run a solver.
__all__ = ["NullHarness", "PuzzleTaskset"]
