"""A dataset names generated levels, and holds none: each is made when it is first played."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from puzzlehand.core.errors import InputError
from puzzlehand.core.limits import positive
from puzzlehand.generate import splits
from puzzlehand.generate.splits import Split

Reward = Literal["solved", "efficiency"]
"""A field of the score. Every generated level has a par, and so an efficiency."""


class Row(TypedDict):
    """The arguments of `Episode.generated`."""

    game: str
    depth: int
    number: int
    split: Split


def level_rows(
    game: str, depths: Iterable[int] = (1,), per_depth: int = 100, split: Split = "train"
) -> list[Row]:
    """The first levels of each depth. The depths take turns, so any first rows are a fair mix."""
    splits.check_split(split)
    checked = [splits.checked_depth(game, depth) for depth in dict.fromkeys(depths)]
    if not checked:
        raise InputError("depths is empty. Give at least one, such as [1].")
    return [
        Row(game=game, depth=depth, number=number, split=split)
        for number in range(positive("per_depth", per_depth))
        for depth in checked
    ]
