"""The depth at which an agent's pass rate falls to one half."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

import msgspec

_HALF_CHI_SQUARE_95 = 1.9207
_SLOPES = (1.0, 1.5, 2.2, 3.3, 5.0, 7.5, 11.0, 16.0)
"""Per unit of log depth. The steepest falls from 95% to 5% while depth grows by half."""
_POINTS = 160
_REACH = 1.5  # how far past the ladder's ends to look, in log depth


class HalfDepth(msgspec.Struct, frozen=True):
    verdict: Literal["on the ladder", "beyond the ladder", "below the ladder"]
    depth: float | None
    """None off the ladder, where it would be a guess."""
    interval: tuple[float | None, float | None]
    """95%. None is an end that lies off the ladder."""

    def text(self) -> str:
        low, high = self.interval
        if self.depth is None:
            bound = f" (at least {low:g})" if low else f" (at most {high:g})" if high else ""
            return self.verdict + bound
        return f"{self.depth:g} [{low or 'below'}, {high or 'beyond'}]"


def half_depth(levels: Sequence[tuple[int, float]]) -> HalfDepth | None:
    """From each level's depth and share solved. None without two depths to fit.

    A falling logistic curve in log depth is fitted by maximum likelihood, and the interval is the
    profile likelihood's, which holds up when every level below some depth is passed.
    """
    shares = defaultdict(list)
    for depth, share in levels:
        shares[math.log(max(1, depth))].append(share)
    if len(shares) < 2:
        return None
    counts = [(x, sum(each), len(each) - sum(each)) for x, each in shares.items()]
    first, last = min(shares), max(shares)
    step = (last - first + 2 * _REACH) / _POINTS
    middles = [first - _REACH + step * n for n in range(_POINTS + 1)]
    fit = {it: max(_log_likelihood(counts, it, slope) for slope in _SLOPES) for it in middles}
    best = max(fit, key=fit.__getitem__)
    plausible = [it for it in middles if fit[it] >= fit[best] - _HALF_CHI_SQUARE_95]

    def on_ladder(x: float) -> float | None:
        return round(math.exp(x), 1) if first <= x <= last else None

    if best > last:
        return HalfDepth("beyond the ladder", None, (on_ladder(min(plausible[0], last)), None))
    if best < first:
        return HalfDepth("below the ladder", None, (None, on_ladder(max(plausible[-1], first))))
    interval = on_ladder(plausible[0]), on_ladder(plausible[-1])
    return HalfDepth("on the ladder", on_ladder(best), interval)


def _log_likelihood(
    counts: Sequence[tuple[float, float, float]], middle: float, slope: float
) -> float:
    total = 0.0
    for x, passed, failed in counts:
        odds_against = slope * (x - middle)
        total += failed * odds_against - (passed + failed) * math.log1p(math.exp(odds_against))
    return total
