"""A bench's scorecard, with every trial's journal replayed on the simulator first."""

from functools import partial
from pathlib import Path
from typing import Any

from puzzlehand.backends.spec import GameSpec
from puzzlehand.bench.report import BenchReport
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.plan import Plan
from puzzlehand.runs.scorecard import bench_scorecard
from puzzlehand.runs.state import RunState
from puzzlehand.runs.trials import StateReader, planned_trial
from puzzlehand.runs.verify import audit_run


def verify_bench(
    spec: GameSpec[Any, Any], home: Path, plan: Plan, notices: list[str], pack: str | None = None
) -> BenchReport:
    """`pack` is where the bench's pack is now, if it has moved."""
    runs = home / "runs"
    score = partial(planned_trial, runs, plan, read=replaying_reader(spec, notices, pack))
    return BenchReport(plan=plan, card=bench_scorecard(plan, plan.repeats_in(runs), score))


def replaying_reader(
    spec: GameSpec[Any, Any], notices: list[str], pack: str | None = None
) -> StateReader:
    levels = Levels(pack, only_there=True)

    def read(folder: Path) -> RunState | None:
        audit = audit_run(spec, folder, levels, notices)
        if audit and audit.missing:
            raise audit.missing
        return audit.state if audit else None

    return read
