"""The scorer: replays a trial's journal, and reports what that holds."""

import math

import msgspec
from inspect_ai.event import SampleLimitEvent
from inspect_ai.log import transcript
from inspect_ai.scorer import (
    Metric,
    SampleScore,
    Score,
    Scorer,
    Target,
    Value,
    mean,
    metric,
    scorer,
)
from inspect_ai.solver import TaskState

from puzzlehand.bench.trial import TrialRun
from puzzlehand.bench.verdict import replaying_reader
from puzzlehand.evals.benches import bench_of_sample
from puzzlehand.registry import find_game
from puzzlehand.runs.events import Closed
from puzzlehand.runs.intervals import interval_of_mean
from puzzlehand.runs.trials import planned_trial

_ENDING_AT_LIMIT = {
    **dict.fromkeys(("time", "working"), "timed_out"),
    **dict.fromkeys(("token", "cost"), "out_of_tokens"),
    **dict.fromkeys(("message", "turn"), "out_of_calls"),
}


@metric
def interval() -> Metric:
    """The scorecard's 95% interval. Inspect has by now averaged each level's epochs."""

    def compute(scores: list[SampleScore]) -> Value:
        return interval_of_mean([each.score.as_float() for each in scores])._asdict()

    return compute


_METRICS = {"solved": [mean(), interval()], "efficiency": [mean(), interval()]}


@scorer(metrics=_METRICS)
def journal() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        (home, plan), index = bench_of_sample(state), state.metadata["index"]
        read = replaying_reader(find_game(plan.header.game), [])
        trial = planned_trial(home / "runs", plan, index, state.epoch, read)
        if trial.status == "interrupted" and (ending := _ending_at_limit()):
            TrialRun.in_home(home, plan.trial_header(index, state.epoch), plan.pack).record(ending)
            trial = planned_trial(home / "runs", plan, index, state.epoch, read)
        # Inspect leaves NaN out of its metrics.
        solved = float(trial.solved) if trial.scored else math.nan
        efficiency = math.nan if trial.efficiency is None else trial.efficiency
        return Score(
            value={"solved": solved, "efficiency": efficiency},
            answer=trial.status,
            explanation=f"puzzlehand verify {plan.bench_id}",
            metadata=msgspec.to_builtins(trial),
        )

    return score


def _as_logs_name_it() -> Scorer:
    return journal()


# A log says `journal`, and `inspect score` looks for just that, not for `puzzlehand/journal`.
_as_logs_name_it.__module__ = ""  # or Inspect would put our package before the name
scorer(metrics=_METRICS, name="journal")(_as_logs_name_it)


def _ending_at_limit() -> Closed | None:
    """Inspect cancels the solver at one of its own limits, so only the scorer learns which."""
    for event in transcript().events:
        if isinstance(event, SampleLimitEvent) and event.type in _ENDING_AT_LIMIT:
            return Closed(_ENDING_AT_LIMIT[event.type], f"Inspect's {event.type} limit")
    return None
