"""A bench or a single run as one entry of a leaderboard, computed from journals."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import msgspec

from puzzlehand.core.errors import Error
from puzzlehand.core.hashing import content_hash
from puzzlehand.runs.events import Header, PackLevel
from puzzlehand.runs.intervals import Interval, interval_of_mean
from puzzlehand.runs.journal import Journal, JournalError
from puzzlehand.runs.plan import Plan
from puzzlehand.runs.score import Conditions, conditions, level_score
from puzzlehand.runs.state import RunState

AGENT_FAULTS = ("crashed", "timed_out", "never_connected")
"""Statuses that say the agent failed to play, and not that it played badly."""
UNFINISHED = ("unplayed", "interrupted")

StateReader = Callable[[Path], RunState | None]
"""Gives the state of the run in a folder, or None if it has not begun. May raise Error."""


class TrialScore(msgspec.Struct, kw_only=True):
    run_id: str
    repeat: int
    status: str
    """`solved`, `unsolved`, `out_of_steps`, `invalid`, or one of AGENT_FAULTS or UNFINISHED."""
    detail: str
    solved: bool
    score_steps: int | None
    total_steps: int
    efficiency: float | None
    seconds: float | None
    marks: list[str]


class Summary(msgspec.Struct, kw_only=True):
    solved: int
    trial_count: int
    share_solved: float
    share_solved_interval: Interval
    mean_efficiency: float | None
    mean_efficiency_interval: Interval | None


class LevelSummary(Summary, kw_only=True):
    """Its intervals are over its repeats. All others are over levels."""

    level: str
    name: str
    band: str | None
    par: int | None
    trials: list[TrialScore]


class Scorecard(Summary, kw_only=True):
    conditions: Conditions
    """Its `run_id` is the bench's id, or the single run's."""
    agent: str | None
    """None for a single run, as are the limits."""
    max_steps: int | None
    max_seconds: float | None
    repeats: int
    pack_size: int
    statuses: dict[str, int]
    bands: dict[str, Summary]
    levels: list[LevelSummary]

    @property
    def is_finished(self) -> bool:
        return self.agent is None or not self.statuses.keys() & UNFINISHED

    def ranking_group(self) -> str:
        """Two scorecards may be ranked against each other only if this is equal."""
        facts = msgspec.structs.replace(self.conditions, run_id="", pack=None)
        levels = [level.level for level in self.levels]
        return content_hash([facts, self.max_steps, self.max_seconds, levels])


def read_state(folder: Path) -> RunState | None:
    """From the journal alone, never from a checkpoint."""
    state = None
    for event, _ in Journal(folder).read():
        if isinstance(event, Header):
            state = RunState.begin(event)
        elif state:
            state.apply(event)
    return state


def run_scorecard(state: RunState) -> Scorecard:
    """A run by itself: over its whole pack, or with no pack over the levels entered."""
    places = state.header.levels or [PackLevel(tally.place) for tally in state.tallies.values()]
    levels = [_level_summary(level, [_trial_score(state, level)]) for level in places]
    return _scorecard(
        levels,
        conditions=conditions(state),
        agent=None,
        max_steps=None,
        max_seconds=None,
        repeats=1,
        pack_size=len(levels),
    )


def bench_scorecard(runs: Path, plan: Plan, read: StateReader = read_state) -> Scorecard:
    """A trial that is missing, or whose journal does not stand, counts as 0."""
    repeats = plan.repeats_in(runs)
    levels = [
        _level_summary(
            level, [planned_trial(runs, plan, index, n + 1, read) for n in range(repeats)]
        )
        for index, level in enumerate(plan.header.levels)
    ]
    proctored = not any("unproctored" in it.marks for level in levels for it in level.trials)
    return _scorecard(
        levels,
        conditions=conditions(RunState(plan.header, proctored)),
        agent=plan.agent.label,
        max_steps=plan.limits.max_steps,
        max_seconds=plan.limits.max_seconds,
        repeats=repeats,
        pack_size=plan.pack_size,
    )


def planned_trial(
    runs: Path, plan: Plan, index: int, repeat: int, read: StateReader = read_state
) -> TrialScore:
    planned, level = plan.trial_header(index, repeat), plan.header.levels[index]
    blank, folder = RunState.begin(planned), runs / planned.run_id
    try:
        state = read(folder) or blank
        if msgspec.structs.replace(state.header, at=planned.at) != planned:
            raise JournalError(f"{folder} is not the trial that the bench's plan describes.")
    except Error as error:
        score = _trial_score(blank, level)
        return msgspec.structs.replace(score, status="invalid", detail=str(error))
    return _trial_score(state, level)


def _trial_score(state: RunState, level: PackLevel) -> TrialScore:
    score, trial, clock = level_score(state, level.place), state.header.trial, state.clock
    if score.solved:
        status = "solved"
    elif trial is None:
        status = "unsolved" if score.total_steps else "unplayed"
    elif score.total_steps >= trial.max_steps:
        status = "out_of_steps"
    elif clock.closed:
        status = clock.closed.ending
    else:
        status = "unplayed" if clock.deadline is None else "interrupted"
    return TrialScore(
        run_id=state.header.run_id,
        repeat=trial.repeat if trial else 1,
        status=status,
        detail=clock.closed.detail if clock.closed and status == clock.closed.ending else "",
        solved=score.solved,
        score_steps=score.score_steps,
        total_steps=score.total_steps,
        efficiency=score.efficiency,
        seconds=round(clock.seconds_used, 3) if trial else None,
        marks=score.marks + ([] if state.proctored else ["unproctored"]),
    )


def _level_summary(level: PackLevel, trials: list[TrialScore]) -> LevelSummary:
    place = level.place
    figures = _figures(trials, [it.solved for it in trials], [it.efficiency for it in trials])
    return LevelSummary(
        **figures, level=place.level, name=place.name, band=level.band, par=place.par, trials=trials
    )


def _scorecard(levels: list[LevelSummary], **facts: Any) -> Scorecard:
    bands = dict.fromkeys(level.band for level in levels if level.band)
    return Scorecard(
        **_over_levels(levels),
        **facts,
        statuses=dict(Counter(trial.status for level in levels for trial in level.trials)),
        bands={
            band: Summary(**_over_levels([level for level in levels if level.band == band]))
            for band in bands
        },
        levels=levels,
    )


def _over_levels(levels: Sequence[LevelSummary]) -> dict[str, Any]:
    return _figures(
        [trial for level in levels for trial in level.trials],
        [level.share_solved for level in levels],
        [level.mean_efficiency for level in levels],
    )


def _figures(
    trials: Sequence[TrialScore], shares: Sequence[float], efficiencies: Sequence[float | None]
) -> dict[str, Any]:
    """The fields of a Summary, from one share and one efficiency for each independent draw."""
    rated = [efficiency for efficiency in efficiencies if efficiency is not None]
    return {
        "solved": sum(trial.solved for trial in trials),
        "trial_count": len(trials),
        "share_solved": fmean(shares) if shares else 0.0,
        "share_solved_interval": interval_of_mean(shares),
        "mean_efficiency": fmean(rated) if rated else None,
        "mean_efficiency_interval": interval_of_mean(rated) if rated else None,
    }
