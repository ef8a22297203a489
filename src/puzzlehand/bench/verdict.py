"""A bench's scorecard, with every trial's journal replayed on the simulator first."""

from functools import partial
from pathlib import Path
from typing import Any

from puzzlehand.backends.sim import load_unchanged
from puzzlehand.backends.spec import GameSpec
from puzzlehand.bench.report import BenchReport
from puzzlehand.runs.plan import Plan
from puzzlehand.runs.scorecard import StateReader, bench_scorecard, read_state
from puzzlehand.runs.state import RunState
from puzzlehand.runs.verify import Replay, check_conditions, replay_journal


def verify_bench(
    spec: GameSpec[Any, Any], home: Path, plan: Plan, notices: list[str], pack: str | None = None
) -> BenchReport:
    """`pack` is where the bench's pack is now, if it has moved."""
    notices += check_conditions(spec, plan.header, pack)
    read = replaying_reader(spec, plan, notices, pack)
    return BenchReport(plan=plan, card=bench_scorecard(home / "runs", plan, read))


def replaying_reader(
    spec: GameSpec[Any, Any], plan: Plan, notices: list[str], pack: str | None = None
) -> StateReader:
    levels = partial(load_unchanged, spec.open_pack(pack or str(plan.header.pack)))

    def read(folder: Path) -> RunState | None:
        if state := read_state(folder):
            replay_journal(folder, state.header, Replay(spec, state.header, levels), notices)
        return state

    return read
