"""A bench or a single run as one entry of a leaderboard."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby
from typing import Any

import msgspec

from puzzlehand.core.hashing import content_hash
from puzzlehand.runs.campaign_score import CampaignScore, mean_score
from puzzlehand.runs.depth import HalfDepth, half_depth
from puzzlehand.runs.events import LeftOut, PackLevel
from puzzlehand.runs.plan import Plan
from puzzlehand.runs.score import UNSCORED, Conditions, conditions
from puzzlehand.runs.state import RunState
from puzzlehand.runs.summary import LevelSummary, Summary, level_summary, over_levels, pass_at_k
from puzzlehand.runs.trials import SKIPPED, TrialScore, trial_score

FAILED_RUNGS_TO_STOP = 2


class Scorecard(Summary, kw_only=True):
    conditions: Conditions
    """Its `run_id` is the bench's id, or the single run's."""
    agent: str | None
    """None for a single run, as are the limits."""
    max_steps: int | None
    max_seconds: float | None
    one_sitting: bool = False
    repeats: int
    pack_size: int
    pass_at_k: dict[int, float]
    half_depth: HalfDepth | None
    statuses: dict[str, int]
    bands: dict[str, Summary]
    levels: list[LevelSummary]
    left_out: list[LeftOut]
    campaign: CampaignScore | None = None
    """The mean over the scored repeats."""

    @property
    def trials(self) -> list[TrialScore]:
        return [trial for level in self.levels for trial in level.trials]

    @property
    def models(self) -> list[str]:
        """Those that answered, by their clients' word."""
        return sorted({model for trial in self.trials for model in trial.models})

    @property
    def is_finished(self) -> bool:
        return self.agent is None or not self.statuses.keys() & UNSCORED

    def terms(self) -> dict[str, object]:
        """All that changes play or its score. A release, or a pack's name or place, does not."""
        facts = self.conditions
        tools = {release.tools_version for release in facts.played_by} or {facts.tools_version}
        # A rules fix that left every board of an entry as it was has not changed its play.
        outdated = (trial for trial in self.trials if trial.outdated)
        older = {release.rules_version for trial in outdated for release in trial.played_by}
        return {
            "game": facts.game,
            "backend": facts.backend,
            "levels": content_hash(sorted((it.content_hash, it.par or 0) for it in self.levels)),
            "assist": facts.assist,
            "seed": facts.seed,
            "max_steps": self.max_steps,
            "max_seconds": self.max_seconds,
            "one_sitting": self.one_sitting,
            "campaign": facts.campaign,
            "proctored": facts.proctored,
            "sealed": facts.sealed,
            "tools_version": sorted(tools),
            "older_rules": sorted(older),
        }

    def ranking_group(self) -> str:
        """Two scorecards may be ranked against each other only if this is equal."""
        return content_hash(self.terms())

    def merit(self) -> tuple[float, float] | None:
        """What it is ranked by; None while trials await a score. A skipped rung earns nothing."""
        if not self.is_finished:
            return None
        rated = [level.mean_efficiency or 0.0 for level in self.levels if level.par is not None]
        efficiency = sum(rated) / len(rated) if rated else self.mean_efficiency or 0.0
        return round(self.share_solved_bounds.low, 9), round(efficiency, 9)


def run_scorecard(state: RunState) -> Scorecard:
    """A run by itself: over its whole pack, or with no pack over the levels entered."""
    places = state.header.levels or [
        PackLevel(totals.place) for totals in state.level_totals.values()
    ]
    levels = [level_summary(level, [trial_score(state, level)]) for level in places]
    return _scorecard(
        levels,
        conditions=conditions(state),
        agent=None,
        max_steps=None,
        max_seconds=None,
        repeats=1,
        pack_size=len(levels),
        left_out=state.header.left_out,
    )


def bench_scorecard(plan: Plan, repeats: int, score: Callable[[int, int], TrialScore]) -> Scorecard:
    """`score` gives the trial of a level's index and a repeat."""
    levels = _planned_levels(plan, repeats, score)
    trials = [trial for level in levels for trial in level.trials]
    shared = RunState.begin(plan.header)
    shared.proctored = not any("unproctored" in trial.marks for trial in trials)
    shared.played_by = sorted({release for trial in trials for release in trial.played_by})
    return _scorecard(
        levels,
        conditions=msgspec.structs.replace(conditions(shared), sealed=plan.agent.is_sealed),
        agent=plan.agent.label,
        max_steps=plan.limits.max_steps,
        max_seconds=plan.limits.max_seconds,
        one_sitting=plan.agent.one_sitting or plan.header.campaign is not None,
        repeats=repeats,
        pack_size=plan.pack_size,
        left_out=[*plan.header.left_out, *plan.dropped],
    )


def _planned_levels(
    plan: Plan, repeats: int, score: Callable[[int, int], TrialScore]
) -> list[LevelSummary]:
    levels: list[LevelSummary] = []
    failed_rungs, dropped = 0, {each.level for each in plan.dropped}
    for _, rung in groupby(enumerate(plan.header.levels), lambda pair: pair[1].band):
        stopped = plan.stop_early and failed_rungs >= FAILED_RUNGS_TO_STOP
        all_failed = True
        for index, level in rung:
            trials = [score(index, repeat + 1) for repeat in range(repeats)]
            all_failed &= all(trial.scored and not trial.solved for trial in trials)
            if stopped or level.place.level in dropped:
                skip = msgspec.structs.replace
                trials = [it if it.scored else skip(it, status=SKIPPED) for it in trials]
            levels.append(level_summary(level, trials))
        if not stopped:
            failed_rungs = failed_rungs + 1 if all_failed else 0
    return levels


def _scorecard(levels: list[LevelSummary], repeats: int, **facts: Any) -> Scorecard:
    bands: dict[str, list[LevelSummary]] = {}
    for level in levels:
        if level.band:
            bands.setdefault(level.band, []).append(level)
    by_depth = [
        (int(level.depth), level.share_solved)
        for level in levels
        if level.depth is not None and level.share_solved is not None
    ]
    summary = over_levels(levels)
    if facts["conditions"].campaign:  # a world is one task, so only its repeats vary
        (world,) = levels
        scores = [trial.campaign for trial in world.trials if trial.campaign and trial.scored]
        facts["campaign"] = mean_score(scores)
        summary["share_solved_interval"] = world.share_solved_interval
        summary["mean_efficiency_interval"] = world.mean_efficiency_interval
    return Scorecard(
        **summary,
        **facts,
        repeats=repeats,
        pass_at_k=pass_at_k(levels, repeats),
        half_depth=half_depth(by_depth),
        statuses=dict(Counter(trial.status for level in levels for trial in level.trials)),
        bands={band: Summary(**over_levels(members)) for band, members in bands.items()},
        levels=levels,
    )
