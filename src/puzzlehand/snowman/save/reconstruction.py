"""The true board of a saved room.

The save lists the balls that were touched, but not which starting balls those were. So each choice
of untouched balls is tried, and those that cannot have led to this save are dropped.
"""

from collections.abc import Iterator
from itertools import combinations, islice

import msgspec

from puzzlehand.core.errors import InputError
from puzzlehand.snowman.blueprint import Blueprint
from puzzlehand.snowman.board import (
    GRASS,
    LARGE,
    PILES,
    SNOW,
    WALL,
    Ball,
    Board,
    Point,
    distances,
)
from puzzlehand.snowman.save.progress import SavedRoom

_MOST_CHOICES = 5_000
_UNEXPLAINED = "The saved balls do not match the cleared snow, so the snow shown may be wrong."
_NO_PLAYER = "The save has no player in this room, so it is shown where a reset would put it."


class Reconstruction(msgspec.Struct, frozen=True):
    boards: tuple[Board, ...]
    """Every board that fits the save, those that take the least rolling first. Never empty."""
    warnings: tuple[str, ...] = ()


def reconstruct(level: Blueprint, saved: SavedRoom) -> Reconstruction:
    room = _Room(level, saved)
    choices = list(islice(room.choices_of_untouched(), _MOST_CHOICES + 1))
    if len(choices) > _MOST_CHOICES:
        raise InputError(
            f"The save leaves too many ways for the balls of {level.name} to lie. Reset the room."
        )
    legal = {untouched: board for untouched in choices if (board := room.board_with(untouched))}
    if not legal:
        raise InputError(
            f"The save does not fit the room {level.name}: its balls and player cannot all be "
            "placed. Check that levels.txt is that of the game which wrote the save."
        )
    rolls = {choice: n for choice in legal if (n := room.least_rolling(choice)) is not None}
    warnings = [] if rolls else [_UNEXPLAINED]
    if saved.entities and not saved.points_of("player"):
        warnings.append(_NO_PLAYER)
    likeliest_first = sorted(rolls, key=rolls.__getitem__) or list(legal)
    boards = dict.fromkeys(legal[choice] for choice in likeliest_first)
    return Reconstruction(tuple(boards), tuple(warnings))


class _Room:
    def __init__(self, level: Blueprint, saved: SavedRoom) -> None:
        start = level.start
        self._starting = start.balls()
        self._saved = saved.balls()
        trodden = {*saved.points_of("grass"), *(at for at, _ in self._saved)}
        cleared = [point for point in trodden if start.at(point) == SNOW]
        self._cleared_count = len(cleared)
        player = next(iter(saved.points_of("player")), saved.reset_spawn or start.player)
        bare = dict.fromkeys([*cleared, *start.find(PILES)], GRASS)
        self._ground = Board(start.with_cells(bare).cells, player)
        self._distances: dict[Point, dict[Point, int]] = {}

    def choices_of_untouched(self) -> Iterator[tuple[Ball, ...]]:
        missing = len(self._starting) - len(self._saved)
        return combinations(self._starting, missing) if missing >= 0 else iter(())

    def board_with(self, untouched: tuple[Ball, ...]) -> Board | None:
        """None if the balls would make an impossible pile, or lie in a wall or on the player."""
        touched = set(self._starting) - set(untouched)
        for at, ball in untouched:
            # Neither a ball that moved nor one that has arrived can be under one that stayed.
            if any(at == there and other >= ball for there, other in (*touched, *self._saved)):
                return None
        piles: dict[Point, int] = {}
        for at, ball in (*untouched, *self._saved):
            if piles.get(at, 0) & ball or at == self._ground.player or self._ground.at(at) == WALL:
                return None
            piles[at] = piles.get(at, 0) | ball
        return self._ground.with_cells({at: str(pile) for at, pile in piles.items()})

    def least_rolling(self, untouched: tuple[Ball, ...]) -> int | None:
        """None if the other starting balls cannot have become the saved ones."""
        touched = [ball for ball in self._starting if ball not in untouched]
        before, after = sorted(s for _, s in touched), sorted(s for _, s in self._saved)
        growth = [
            new.bit_length() - old.bit_length() for old, new in zip(before, after, strict=True)
        ]
        # Each growth clears a cell, and only a large ball clears one without growing.
        spare_snow = self._cleared_count - sum(growth)
        if min(growth, default=0) < 0 or spare_snow < 0 or (spare_snow and LARGE not in after):
            return None
        table = [[self._rolls(old, new) for new in self._saved] for old in touched]
        lines = [[n for n in line if n is not None] for line in (*table, *zip(*table, strict=True))]
        return sum(map(min, lines)) if all(lines) else None

    def _rolls(self, old: Ball, new: Ball) -> int | None:
        """A ball leaves grass behind it, so its whole way is grass now."""
        if new[0] not in self._distances:
            self._distances[new[0]] = distances(self._ground, new[0], over=GRASS)
        return self._distances[new[0]].get(old[0]) if old[1] <= new[1] else None
