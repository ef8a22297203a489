"""An entry's scores against how hard its levels are, as the points of a plot."""

from collections import defaultdict
from statistics import fmean
from typing import Literal

import msgspec

from puzzlehand.runs.intervals import Interval
from puzzlehand.runs.scorecard import Scorecard
from puzzlehand.runs.summary import LevelSummary, Summary, over_levels

Axis = Literal["depth", "par"]


class Point(msgspec.Struct):
    x: float
    """The mean over its levels."""
    levels: int
    share_solved: float | None
    share_solved_interval: Interval | None
    mean_efficiency: float | None
    mean_efficiency_interval: Interval | None


def axis_of(card: Scorecard) -> Axis:
    """Par stands in where levels have no depth."""
    return "depth" if all(level.depth is not None for level in card.levels) else "par"


def curve(card: Scorecard, axis: Axis) -> list[Point]:
    """Levels share a point while their depth or par doubles. On a ladder, each band has one."""
    groups: dict[str | int, list[tuple[float, LevelSummary]]] = defaultdict(list)
    for level in card.levels:
        if (x := getattr(level, axis)) is not None and level.scored_count:
            groups[(axis == "depth" and level.band) or int(x).bit_length()].append((x, level))
    return sorted(map(_point, groups.values()), key=lambda point: point.x)


def _point(group: list[tuple[float, LevelSummary]]) -> Point:
    over = Summary(**over_levels([level for _, level in group]))
    return Point(
        fmean(x for x, _ in group),
        len(group),
        over.share_solved,
        over.share_solved_interval,
        over.mean_efficiency,
        over.mean_efficiency_interval,
    )
