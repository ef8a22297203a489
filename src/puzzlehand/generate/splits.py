"""Endless levels to train on, numbered at each depth, in two splits that share no puzzle."""

import itertools
from collections.abc import Iterable
from numbers import Integral
from typing import Any, Literal, get_args

from puzzlehand import registry
from puzzlehand.backends.batch import Piece, Training
from puzzlehand.core.errors import InputError, Refusal
from puzzlehand.core.game import Level
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.limits import positive

Split = Literal["train", "test"]

LEVEL_NUMBERS = 1 << 40
"""How many a split has at each depth."""
_TEST_ONE_IN = 5


def training_of(game: str) -> Training[Any]:
    spec = registry.find_game(game)
    if not (training := spec.training()):
        raise Refusal(f"{spec.title} has no levels to train on.")
    return training


def check_split(split: str) -> None:
    if split not in get_args(Split):
        raise InputError(f"There is no split {split!r}. Use train or test.")


def checked_depth(game: str, depth: object) -> int:
    asked, deepest = positive("depth", depth), max(1, registry.find_game(game).generator.deepest)
    if asked > deepest:
        raise InputError(f"depth is {asked}. Give 1 to {deepest}.")
    return asked


def checked_number(number: object, count: int = LEVEL_NUMBERS) -> int:
    if not isinstance(number, Integral) or not 0 <= int(number) < count:
        raise InputError(f"There is no level {number!r} here. Give 0 to {count - 1}.")
    return int(number)


def numbered_level(game: str, split: Split, depth: int, number: int) -> Level[Any]:
    """It depends on these four, and on nothing else."""
    training = training_of(game)
    hashes = (content_hash((split, number, attempt)) for attempt in itertools.count())
    drafts = (training.new_level(int(each, 16) >> 2, depth) for each in hashes)
    return next(level for level in drafts if split_of(training.pieces(level)) == split)


def split_of(pieces: Iterable[Piece]) -> Split:
    """It goes by the puzzle, so however and at whatever depth one is made, it has one split."""
    return "test" if int(content_hash(puzzle_of(pieces)), 16) % _TEST_ONE_IN == 0 else "train"


def puzzle_of(pieces: Iterable[Piece]) -> list[Piece]:
    """The same for boards that are turned, mirrored or shifted: the least of the eight views."""
    views = []
    upright = list(pieces)
    transposed = [(role, [(y, x, word) for x, y, word in places]) for role, places in upright]
    for board in (upright, transposed):
        xs, ys, _ = zip(*(place for _, places in board for place in places), strict=True)
        for x0, y0 in itertools.product((min(xs), max(xs)), (min(ys), max(ys))):
            view: list[Piece] = [
                (role, sorted([(abs(x - x0), abs(y - y0), word) for x, y, word in places]))
                for role, places in board
            ]
            views.append(sorted(view))
    return min(views)
