"""The scorer: closes the trial, replays its journal, and reports what that holds."""

import math
from pathlib import Path

import msgspec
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

from puzzlehand.bench.planning import find_plan
from puzzlehand.bench.sitting import Sitting
from puzzlehand.bench.verdict import replaying_reader
from puzzlehand.registry import find_game
from puzzlehand.runs.intervals import interval_of_mean
from puzzlehand.runs.trials import planned_trial


@metric
def interval() -> Metric:
    """The scorecard's 95% interval. Inspect has by now averaged each level's epochs."""

    def compute(scores: list[SampleScore]) -> Value:
        return interval_of_mean([each.score.as_float() for each in scores])._asdict()

    return compute


@scorer(metrics={"solved": [mean(), interval()], "efficiency": [mean(), interval()]})
def journal() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        home, index = Path(state.metadata["home"]), state.metadata["index"]
        plan = find_plan(home, state.metadata["bench"])
        spec = find_game(plan.header.game)
        sitting = Sitting(spec, home, plan, index, state.epoch)
        if not sitting.state().clock.closed:
            sitting.record(sitting.ending())
        read = replaying_reader(spec, [])
        trial = planned_trial(home / "runs", plan, index, state.epoch, read)
        # Inspect leaves NaN out of its metrics.
        efficiency = math.nan if trial.efficiency is None else trial.efficiency
        return Score(
            value={"solved": float(trial.solved), "efficiency": efficiency},
            answer=trial.status,
            explanation=f"puzzlehand verify {plan.bench_id}",
            metadata=msgspec.to_builtins(trial),
        )

    return score
