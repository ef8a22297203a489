"""Train a small policy with PPO, and score it on puzzles that it has never seen.

pip install ".[gym]" stable-baselines3
python examples/training/ppo.py
"""

import argparse
import time
from collections.abc import Callable

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO

from puzzlehand.gym.sb3 import BoardFeatures, PuzzleVecEnv

TEST_LEVELS = 500
ROUNDS = 10


def share_solved(envs: gymnasium.vector.VectorEnv, choose_actions: Callable) -> float:
    """One try at each level. The same seed gives the same levels every time."""
    observations, _ = envs.reset(seed=0)
    playing, solved = np.ones(envs.num_envs, bool), 0
    while playing.any():
        actions = np.zeros(envs.num_envs, int)
        actions[playing] = choose_actions(observations[playing])
        observations, rewards, terminated, truncated, _ = envs.step(actions)
        solved += np.count_nonzero(playing & (rewards > 0))
        playing &= ~(terminated | truncated)
    return solved / envs.num_envs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="Snowman", help="Baba or Snowman")
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    env_id = f"puzzlehand/{args.game.capitalize()}-v1"
    torch.set_num_threads(1)

    train = PuzzleVecEnv(env_id, 128, difficulty="easy", split="train", max_episode_steps=40)
    test = gymnasium.make_vec(
        env_id, TEST_LEVELS, difficulty="easy", split="test", autoreset_mode="NextStep"
    )
    network = {
        "features_extractor_class": BoardFeatures,
        "features_extractor_kwargs": {"reach": 4},
        "net_arch": [128],
        "activation_fn": torch.nn.ReLU,
    }
    model = PPO(
        "CnnPolicy",
        train,
        policy_kwargs=network,
        n_steps=32,
        batch_size=512,
        n_epochs=3,
        learning_rate=1e-3,
        gamma=0.95,
        gae_lambda=0.9,
        ent_coef=0.02,
        seed=args.seed,
    )

    chance = np.random.default_rng(args.seed)
    random = share_solved(test, lambda seen: chance.integers(train.action_space.n, size=len(seen)))
    print(f"Random play solves {random:.1%} of {TEST_LEVELS} test levels.")
    print("steps,cpu_seconds,share_solved")
    for _ in range(ROUNDS):
        model.learn(args.steps // ROUNDS, reset_num_timesteps=False)
        share = share_solved(test, lambda seen: model.predict(seen)[0])
        print(f"{model.num_timesteps},{time.process_time():.0f},{share:.3f}", flush=True)


if __name__ == "__main__":
    main()
