"""The frames that the slider marks: rule changes, undos and restarts."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from puzzlehand.viewer.watched import WatchedRun


class Landmark(msgspec.Struct):
    frame: int
    kind: Literal["rule", "undo", "restart"]


def landmarks(run: WatchedRun, numbers: range) -> Iterator[Landmark]:
    """Of these consecutive frames, in order. The moves are played, but no board is drawn."""
    from_before = range(max(0, numbers.start - 1), numbers.stop)
    attempt, earlier = None, None
    for number, (frame, game) in zip(from_before, run.games(from_before), strict=True):
        rules = None if game is None else run.spec.pictures.rules(game)
        if number in numbers:
            if frame.action == "undo":
                yield Landmark(number, "undo")
            elif frame.action == "restart":
                yield Landmark(number, "restart")
            if frame.attempt is attempt and None not in (earlier, rules) and earlier != rules:
                yield Landmark(number, "rule")
        attempt, earlier = frame.attempt, rules
