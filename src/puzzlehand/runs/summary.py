"""Figures over trials. Each level is averaged over its repeats first, and is one draw."""

from collections.abc import Iterable, Sequence
from math import comb
from statistics import fmean
from typing import Any

import msgspec

from puzzlehand.runs.events import PackLevel, Usage
from puzzlehand.runs.intervals import Interval, interval_of_mean
from puzzlehand.runs.trials import TrialScore


class Summary(msgspec.Struct, kw_only=True):
    """The shares and means are over scored trials, and None if there are none."""

    solved: int
    trial_count: int
    scored_count: int
    share_solved: float | None
    share_solved_interval: Interval | None
    share_solved_bounds: Interval
    """What it would be if every trial without a score failed, and if every one passed."""
    mean_efficiency: float | None
    mean_efficiency_interval: Interval | None
    share_at_par: float | None
    depth: float | None
    """The mean of its levels."""
    usage: Usage
    """Summed over the trials whose client gave it, which `usage_count` counts."""
    usage_count: int
    tokens_per_solved: float | None
    """All that those trials consumed, their failures included, for each level solved."""
    cost_per_solved: float | None


class LevelSummary(Summary, kw_only=True):
    """Its intervals are over its repeats. All others are over levels."""

    level: str
    name: str
    content_hash: str
    band: str | None
    par: int | None
    par_proven: bool
    trials: list[TrialScore]


def level_summary(level: PackLevel, trials: list[TrialScore]) -> LevelSummary:
    place, scored = level.place, [trial for trial in trials if trial.scored]
    solved, unscored = sum(trial.share for trial in scored), len(trials) - len(scored)
    return LevelSummary(
        **_counts(trials),
        **_estimate("share_solved", (trial.share for trial in scored)),
        **_estimate("mean_efficiency", (trial.efficiency for trial in scored)),
        share_solved_bounds=Interval(solved / len(trials), (solved + unscored) / len(trials)),
        share_at_par=_mean(trial.at_par for trial in scored),
        depth=level.depth,
        level=place.level,
        name=place.name,
        content_hash=place.content_hash,
        band=level.band,
        par=place.par,
        par_proven=place.par_proven,
        trials=trials,
    )


def over_levels(levels: Sequence[LevelSummary]) -> dict[str, Any]:
    """The fields of a Summary."""
    low, high = ([level.share_solved_bounds[end] for level in levels] for end in (0, 1))
    return {
        **_counts([trial for level in levels for trial in level.trials]),
        **_estimate("share_solved", (level.share_solved for level in levels)),
        **_estimate("mean_efficiency", (level.mean_efficiency for level in levels)),
        "share_solved_bounds": Interval(fmean(low or [0.0]), fmean(high or [1.0])),
        "share_at_par": _mean(level.share_at_par for level in levels),
        "depth": _mean(level.depth for level in levels),
    }


def pass_at_k(levels: Sequence[LevelSummary], repeats: int) -> dict[int, float]:
    """The chance that one of k tries passes a level, over the levels with k scored trials."""
    chances = {}
    for k in sorted({k for k in (1, 2, 3, 4, 5, 8, 10, 100, repeats) if k <= repeats}):
        chance = _mean(
            1 - comb(level.scored_count - level.solved, k) / comb(level.scored_count, k)
            for level in levels
            if level.scored_count >= k
        )
        if chance is not None:
            chances[k] = chance
    return chances


def _counts(trials: Sequence[TrialScore]) -> dict[str, Any]:
    metered = [(trial.usage, trial) for trial in trials if trial.usage]
    scored = [(usage, trial.levels_won) for usage, trial in metered if trial.scored]
    return {
        "solved": sum(trial.solved for trial in trials),
        "trial_count": len(trials),
        "scored_count": sum(trial.scored for trial in trials),
        "usage": sum((usage for usage, _ in metered), Usage()),
        "usage_count": len(metered),
        "tokens_per_solved": _per_solved([(usage.tokens, solved) for usage, solved in scored]),
        "cost_per_solved": _per_solved([(usage.cost_usd, solved) for usage, solved in scored]),
    }


def _per_solved(trials: Sequence[tuple[float | None, float]]) -> float | None:
    known = [(amount, solved) for amount, solved in trials if amount is not None]
    solved = sum(solved for _, solved in known)
    return sum(amount for amount, _ in known) / solved if solved else None


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _estimate(name: str, draws: Iterable[float | None]) -> dict[str, Any]:
    known = [draw for draw in draws if draw is not None]
    return {name: _mean(known), f"{name}_interval": interval_of_mean(known) if known else None}
