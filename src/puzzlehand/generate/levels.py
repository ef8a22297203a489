"""Generating distinct levels through any `concurrent.futures` executor."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future, wait
from itertools import count as indexes_from

from puzzlehand import registry
from puzzlehand.core.errors import Error
from puzzlehand.core.packs import Difficulty, LevelFile, NewLevel
from puzzlehand.core.version import VERSION

_MOST_IN_FLIGHT = 1024


def generate_levels(
    game: str, seed: int, count: int, difficulty: Difficulty, executor: Executor
) -> Iterator[LevelFile]:
    """`count` levels, which do not depend on the executor or on its workers' pace.

    A level is a function of its index. Indexes are taken in order, and one that repeats an earlier
    puzzle is passed over, so a smaller count gives the first levels of a larger one.
    """
    indexes = indexes_from(0)
    pending: deque[Future[NewLevel]] = deque()
    seen: set[str] = set()
    try:
        while len(seen) < count:
            while len(pending) < min(count - len(seen), _MOST_IN_FLIGHT):
                job = (VERSION, game, seed, next(indexes), difficulty)
                pending.append(executor.submit(_generate_one, *job))
            # With no timeout, Windows would not deliver Ctrl-C.
            while not pending[0].done():
                wait([pending[0]], timeout=0.5)
            level = pending.popleft().result()
            if level.fingerprint not in seen:
                seen.add(level.fingerprint)
                yield level.file
    finally:
        for future in pending:
            future.cancel()


def _generate_one(
    version: str, game: str, seed: int, index: int, difficulty: Difficulty
) -> NewLevel:
    if version != VERSION:
        raise Error(
            f"A worker has puzzlehand {VERSION}, not {version}, and would make other levels. "
            "Nothing was written; install the same version on every worker."
        )
    return registry.find_game(game).generator.new_level(seed, index, difficulty)
