"""Calls a CPU second of an in-memory episode, with their text, and the memory that one takes."""

import gc
import pickle
import random
import time
from collections.abc import Iterator
from itertools import islice

import psutil

from puzzlehand import Episode

CASES = (
    ("baba:starter/01", "try_moves"),
    ("baba:standard/30", "try_moves"),
    ("snowman:starter/01", "send_keys"),
    ("snowman:standard/20", "send_keys"),
)
CALLS = 2_000
HELD = 200


def move_lists() -> Iterator[str]:
    chance = random.Random(0)
    while True:
        yield ",".join(chance.choices(("left", "right", "up", "down"), k=8))


def calls_a_second(level: str, mover: str) -> float:
    """Random moves, blocked ones among them. A call that wins takes time, and is not counted."""
    seconds, calls, lists = 0.0, 0, move_lists()
    while calls < CALLS:
        episode, batch = Episode(level, assist="bare"), list(islice(lists, 100))
        start = time.process_time()
        for moves in batch:
            episode.call(mover, moves=moves)
            if episode.done:
                break
            calls += 1
        seconds += time.process_time() - start
    return calls / seconds


def played_out(level: str, mover: str) -> Episode:
    """One that has spent all its steps without passing."""
    episode, lists = Episode(level, assist="bare"), move_lists()
    while not episode.done:
        after = episode.clone()
        after.call(mover, moves=next(lists))
        episode = episode if after.score.solved else after
    return episode


def copying_costs(episode: Episode, kept: list[Episode]) -> tuple[float, float]:
    """Milliseconds and resident kilobytes for each. Those from a pickle share nothing."""
    data = pickle.dumps(episode)
    gc.collect()
    start, before = time.process_time(), psutil.Process().memory_info().rss
    for _ in range(HELD):
        kept.append(pickle.loads(data))
        kept[-1].call("read_state")  # builds its game
    grown = psutil.Process().memory_info().rss - before
    return (time.process_time() - start) * 1000 / HELD, grown / 1000 / HELD


def main() -> None:
    kept: list[Episode] = []  # so that no case reuses the memory of another
    for level, mover in CASES:
        rate = max(calls_a_second(level, mover) for _ in range(3))
        print(f"{level}: {rate:,.0f} eight-move calls a second (target 5,000)")
        stages = {"new": Episode(level), "played out": played_out(level, mover)}
        for stage, episode in stages.items():
            ms, kb = copying_costs(episode, kept)
            print(f"  {stage}: {kb:.0f} KB (target 200); {ms:.1f} ms to unpickle and read")


if __name__ == "__main__":
    main()
