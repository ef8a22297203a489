"""95% intervals for means of scores that lie between 0 and 1."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_Z = 1.959963984540054


class Interval(NamedTuple):
    low: float
    high: float


def interval_of_mean(scores: Sequence[float]) -> Interval:
    """Wilson's score interval, given one score for each independent draw.

    It assumes the widest spread that scores between 0 and 1 can have, so it holds for efficiency
    as for solved-or-not, and a few equal scores never give it zero width. Repeats of a level are
    not independent draws of levels: average them into one score first.
    """
    if not scores:
        return Interval(0.0, 1.0)
    count = len(scores)
    mean = math.fsum(scores) / count
    pull = _Z * _Z / count
    centre = (mean + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * mean * (1 - mean) + pull * pull / 4) / (1 + pull)
    return Interval(
        0.0 if mean == 0 else centre - reach,
        1.0 if mean == 1 else centre + reach,
    )


def interval_between(a: Sequence[float], b: Sequence[float]) -> Interval:
    """For the mean of `a` less that of `b`, whose draws do not pair up, by Newcombe's method."""
    mean_a, mean_b = math.fsum(a) / len(a), math.fsum(b) / len(b)
    of_a, of_b = interval_of_mean(a), interval_of_mean(b)
    return Interval(
        mean_a - mean_b - math.hypot(mean_a - of_a.low, of_b.high - mean_b),
        mean_a - mean_b + math.hypot(of_a.high - mean_a, mean_b - of_b.low),
    )


def interval_of_difference(gaps: Sequence[float]) -> Interval:
    """For the mean of paired differences from -1 to 1, one for each level.

    Agresti and Min's adjustment adds two made-up pairs that cancel out, so that two agents who
    agree on a few levels never get an interval of zero width.
    """
    count = len(gaps) + 2
    centre = math.fsum(gaps) / count
    spread = (math.fsum(gap * gap for gap in gaps) + 1) / count - centre * centre
    reach, mean = _Z * math.sqrt(spread / count), math.fsum(gaps) / len(gaps)
    return Interval(max(-1.0, min(mean, centre - reach)), min(1.0, max(mean, centre + reach)))
