"""Steps a second of the Gymnasium environments, with observations. About 10 CPU seconds."""

import time

import gymnasium
import numpy as np

from puzzlehand.gym import PuzzleEnv

ENVIRONMENTS = 256
TARGET = 500_000


def vector_rate(env_id: str, pack: str, steps: int, copy: bool = True) -> float:
    """Random actions, drawn beforehand. A step that only restarts an episode is not counted."""
    env = gymnasium.make_vec(env_id, ENVIRONMENTS, pack=pack, copy=copy)
    actions = np.random.default_rng(0).integers(len(env.moves), size=(steps, ENVIRONMENTS))
    env.reset(seed=0)
    restarts = 0
    start = time.process_time()
    for row in actions:
        _, _, terminated, truncated, _ = env.step(row)
        restarts += np.count_nonzero(terminated | truncated)
    return (actions.size - restarts) / (time.process_time() - start)


def single_rate(view: str, steps: int) -> float:
    env = gymnasium.wrappers.TimeLimit(PuzzleEnv("baba", view=view), 200)
    actions = np.random.default_rng(0).integers(env.action_space.n, size=steps)
    env.reset(seed=0)
    start = time.process_time()
    for action in actions:
        if any(env.step(action)[2:4]):
            env.reset()
    return steps / (time.process_time() - start)


def main() -> None:
    rate = vector_rate("puzzlehand/Baba-v0", "starter", 4_000)
    print(f"Baba, starter, {ENVIRONMENTS} environments: {rate:,.0f} steps/s (target {TARGET:,})")
    for game, pack in (("Baba", "starter"), ("Baba", "standard"), ("Snowman", "starter")):
        rate = vector_rate(f"puzzlehand/{game}-v0", pack, 1_000, copy=False)
        print(f"{game}, {pack}, {ENVIRONMENTS} environments, copy=False: {rate:,.0f} steps/s")
    for view, steps in (("tensor", 30_000), ("text", 3_000), ("rgb", 3_000)):
        print(f"Baba, starter, one environment, {view}: {single_rate(view, steps):,.0f} steps/s")


if __name__ == "__main__":
    main()
