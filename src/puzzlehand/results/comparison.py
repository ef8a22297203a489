"""Two scorecards, level by level."""

from collections.abc import Callable, Sequence
from statistics import fmean

import msgspec

from puzzlehand.core.errors import Refusal
from puzzlehand.core.report import Report, lines, pairs, table
from puzzlehand.runs.intervals import Interval, interval_between, interval_of_difference
from puzzlehand.runs.scorecard import Scorecard
from puzzlehand.runs.summary import LevelSummary, Summary, over_levels
from puzzlehand.runs.trials import TrialScore


class Difference(msgspec.Struct):
    """A less B, over the levels on which both have this figure."""

    a: float | None = None
    b: float | None = None
    difference: float | None = None
    interval: Interval | None = None
    levels: int = 0

    def text(self) -> str:
        if self.difference is None or self.interval is None:
            return "no level has it in both"
        low, high = self.interval
        verdict = "A is ahead" if low > 0 else "B is ahead" if high < 0 else "too close to tell"
        figures = f"{self.difference:+.3f} [{low:+.3f}, {high:+.3f}]"
        return f"A {self.a:.3f}, B {self.b:.3f}, A less B {figures}: {verdict}"


class Side(msgspec.Struct):
    """Its figures are over the paired levels."""

    run_id: str
    agent: str | None
    finished: bool
    unpaired_levels: int
    tokens_per_solved: float | None
    cost_per_solved: float | None


class LevelPair(msgspec.Struct):
    level: str
    name: str
    share_solved: tuple[float | None, float | None]
    mean_efficiency: tuple[float | None, float | None]
    run_ids: tuple[str, str]
    """A scored trial of each."""


class Comparison(Report, kw_only=True):
    a: Side
    b: Side
    share_solved: Difference
    mean_efficiency: Difference
    share_at_par: Difference
    conditions_that_differ: dict[str, tuple[object, object]]
    levels_that_differ: list[LevelPair]
    campaign: bool = False

    def text(self) -> str:
        unlike = [
            f"The conditions differ, so this is not the agents alone: {name} is {a} and {b}."
            for name, (a, b) in self.conditions_that_differ.items()
        ]
        rows: list[dict[str, object]] = [
            {"level": it.level, "name": it.name}
            | dict(zip(("A solved", "B solved"), it.share_solved, strict=True))
            | dict(zip(("A efficiency", "B efficiency"), it.mean_efficiency, strict=True))
            for it in self.levels_that_differ
        ]
        count = self.share_solved.levels
        over = "the campaign's repeats" if self.campaign else f"the {count} levels scored in both"
        return lines(
            [
                _side_text("A", self.a),
                _side_text("B", self.b),
                *unlike,
                f"\nOver {over}, with 95% intervals:",
                f"share solved:    {self.share_solved.text()}",
                f"mean efficiency: {self.mean_efficiency.text()}",
                f"share at par:    {self.share_at_par.text()}\n",
                table(rows) if rows else "They scored the same on every level.",
            ]
        )


def compare(a: Scorecard, b: Scorecard) -> Comparison:
    """Levels are paired by their content, whatever their packs call them."""
    paired = _paired(a, b)
    if not paired:
        raise Refusal(
            f"{a.conditions.run_id} and {b.conditions.run_id} have no scored level in common. "
            "Compare two that played the same levels."
        )
    same_par = [(x, y) for x, y in paired if x.par == y.par]
    if a.conditions.campaign:
        share = _over_repeats(a, b, lambda trial: trial.share)
        efficiency = _over_repeats(a, b, lambda trial: trial.efficiency)
    else:
        share = _difference([(x.share_solved, y.share_solved) for x, y in paired])
        efficiency = _difference([(x.mean_efficiency, y.mean_efficiency) for x, y in same_par])
    terms_a, terms_b = a.terms(), b.terms()
    return Comparison(
        a=_side(a, [x for x, _ in paired]),
        b=_side(b, [y for _, y in paired]),
        share_solved=share,
        mean_efficiency=efficiency,
        share_at_par=_difference([(x.share_at_par, y.share_at_par) for x, y in same_par]),
        conditions_that_differ={
            name: (terms_a[name], terms_b[name])
            for name in terms_a
            if name != "levels" and terms_a[name] != terms_b[name]
        },
        levels_that_differ=[
            _level_pair(x, y)
            for x, y in paired
            if (x.share_solved, x.mean_efficiency) != (y.share_solved, y.mean_efficiency)
        ],
        campaign=a.conditions.campaign,
    )


def _paired(a: Scorecard, b: Scorecard) -> list[tuple[LevelSummary, LevelSummary]]:
    others: dict[str, list[LevelSummary]] = {}
    for level in b.levels:
        others.setdefault(level.content_hash or level.level, []).append(level)
    found = [
        (level, same.pop(0))
        for level in a.levels
        if (same := others.get(level.content_hash or level.level))
    ]
    return [(x, y) for x, y in found if x.scored_count and y.scored_count]


def _difference(figures: Sequence[tuple[float | None, float | None]]) -> Difference:
    both = [(a, b) for a, b in figures if a is not None and b is not None]
    if not both:
        return Difference()
    gaps = [a - b for a, b in both]
    means = fmean(a for a, _ in both), fmean(b for _, b in both)
    return Difference(*means, fmean(gaps), interval_of_difference(gaps), len(both))


def _over_repeats(
    a: Scorecard, b: Scorecard, figure: Callable[[TrialScore], float | None]
) -> Difference:
    """A campaign is one task, so its repeats are the draws."""
    xs, ys = (
        [value for trial in card.trials if trial.scored and (value := figure(trial)) is not None]
        for card in (a, b)
    )
    if not (xs and ys):
        return Difference()
    return Difference(fmean(xs), fmean(ys), fmean(xs) - fmean(ys), interval_between(xs, ys), 1)


def _side(card: Scorecard, levels: list[LevelSummary]) -> Side:
    over = Summary(**over_levels(levels))
    return Side(
        card.conditions.run_id,
        card.agent,
        card.is_finished,
        len(card.levels) - len(levels),
        over.tokens_per_solved,
        over.cost_per_solved,
    )


def _side_text(letter: str, side: Side) -> str:
    facts = msgspec.structs.asdict(side)
    shown = {key: value for key, value in facts.items() if value and key != "finished"}
    return f"{letter}: {pairs(**shown)}" + ("" if side.finished else " unfinished")


def _level_pair(a: LevelSummary, b: LevelSummary) -> LevelPair:
    first, second = (next(it.run_id for it in level.trials if it.scored) for level in (a, b))
    return LevelPair(
        a.level,
        a.name,
        (a.share_solved, b.share_solved),
        (a.mean_efficiency, b.mean_efficiency),
        (first, second),
    )
