"""What a search is given and what it answers, the same for every game."""

from collections.abc import Callable
from typing import Literal

import msgspec

Measure = Literal["moves", "pushes"]
Progress = Callable[[int], None]
"""Called a few times a second with the states seen so far. An exception stops the search, and is
passed on. StopIteration is not: the search answers as if its time were up."""


class Budget(msgspec.Struct, frozen=True):
    """With `seconds=None` and one thread, a search gives the same answer on every machine."""

    seconds: float | None = 60.0
    states: int | None = None
    memory_mb: int = 1024
    threads: int = 2


class Solution(msgspec.Struct, frozen=True):
    """`optimal` is true only when proved, and `unsolvable` is said only after exhaustion."""

    status: Literal["solved", "unsolvable", "budget"]
    route: str | None = None
    optimal: bool = False
    states: int = 0
    at_least: int = 0
    """If an optimal search ran out of budget: what it has shown any route to cost."""
