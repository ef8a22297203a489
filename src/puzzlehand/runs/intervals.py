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
