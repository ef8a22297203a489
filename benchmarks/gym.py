"""Steps a second of the Gymnasium environments, with observations. About half a CPU minute."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from threading import Barrier

import gymnasium
import numpy as np
import psutil
from gymnasium.vector import VectorEnv

from puzzlehand.gym import PuzzleEnv
from puzzlehand.gym.vector import POOL

ENVIRONMENTS = 256
STEPS = 1_000
TARGET = 2_000_000


def play(env: VectorEnv, steps: int = STEPS) -> int:
    """At random. Returns the steps played, without those that only restart an episode."""
    actions = np.random.default_rng(0).integers(len(env.moves), size=(steps, env.num_envs))
    restarts = 0
    for row in actions:
        _, _, terminated, truncated, _ = env.step(row)
        if env.autoreset_mode == gymnasium.vector.AutoresetMode.NEXT_STEP:
            restarts += np.count_nonzero(terminated | truncated)
    return actions.size - restarts


def ready(env_id: str, count: int = ENVIRONMENTS, **settings: object) -> VectorEnv:
    env = gymnasium.make_vec(env_id, count, **settings)
    env.fill_pool()
    env.reset(seed=0)
    return env


def cpu_rate(env: VectorEnv) -> float:
    start = time.process_time()
    return play(env) / (time.process_time() - start)


def timed_half(env_id: str, both_ready: Barrier) -> tuple[int, float]:
    env = ready(env_id, ENVIRONMENTS // 2)
    both_ready.wait()
    start = time.perf_counter()
    return play(env, 2 * STEPS), time.perf_counter() - start


def generated(game: str) -> None:
    env_id = f"puzzlehand/{game}-v1"
    start, memory = time.process_time(), psutil.Process().memory_info().rss
    env = ready(env_id)
    megabytes = (psutil.Process().memory_info().rss - memory) / 2**20
    print(f"{game}-v1, a pool of {POOL:,}: {time.process_time() - start:.1f} s, {megabytes:.0f} MB")
    print(f"{game}-v1, {ENVIRONMENTS} environments, one core: {cpu_rate(env):,.0f} steps/s")

    halves = [ready(env_id, ENVIRONMENTS // 2, pool=POOL // 2) for _ in range(2)]
    with ThreadPoolExecutor(2) as threads:
        start = time.perf_counter()
        rate = sum(threads.map(play, halves)) / (time.perf_counter() - start)
    print(f"{game}-v1, half on each of two threads: {rate:,.0f} steps/s (target {TARGET:,})")

    with multiprocessing.Manager() as manager, ProcessPoolExecutor(2) as processes:
        played = processes.map(timed_half, [env_id] * 2, [manager.Barrier(2)] * 2)
        steps, seconds = zip(*played, strict=True)
    print(f"{game}-v1, half in each of two processes: {sum(steps) / max(seconds):,.0f} steps/s")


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
    for game in ("Snowman", "Baba"):  # the smaller pool first, or it would reuse freed memory
        generated(game)
    for game, pack in (("Baba", "starter"), ("Baba", "standard"), ("Snowman", "starter")):
        rate = cpu_rate(ready(f"puzzlehand/{game}-v0", pack=pack, copy=False))
        print(f"{game}-v0, {pack}, {ENVIRONMENTS} environments, copy=False: {rate:,.0f} steps/s")
    for view, steps in (("tensor", 30_000), ("text", 3_000), ("rgb", 3_000)):
        print(f"Baba-v0, starter, one environment, {view}: {single_rate(view, steps):,.0f} steps/s")


if __name__ == "__main__":
    main()
