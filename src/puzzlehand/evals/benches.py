"""Which bench an Inspect sample belongs to."""

import re
from pathlib import Path

import msgspec
from inspect_ai.log._samples import sample_active
from inspect_ai.model import get_model
from inspect_ai.model._generate_config import active_generate_config
from inspect_ai.solver import TaskState

from puzzlehand.bench.planning import begin_bench, find_plan
from puzzlehand.bench.trial import TrialRun
from puzzlehand.core.files import replace_file
from puzzlehand.core.settings import find_home
from puzzlehand.runs.plan import Plan, is_bench, read_plan
from puzzlehand.runs.run import read_state


class Benches:
    """One task may be run on several models, or twice. Each such evaluation is its own bench."""

    def __init__(self, home: Path, draft: Plan) -> None:
        self._home = home
        self._draft = draft
        self._plans: dict[tuple[str, str], Plan] = {}

    def trial(self, state: TaskState) -> TrialRun:
        model, task_id, index = str(state.model), _task_id(), state.metadata["index"]
        plan = self._plans.get((model, task_id)) or self._retried(task_id)
        earlier = plan and read_state(self._home / "runs" / plan.trial_id(index, state.epoch))
        if plan is None or (earlier and earlier.clock.closed and not task_id):
            agent = msgspec.structs.replace(self._draft.agent, model=model, effort=_effort())
            plan = begin_bench(self._home, msgspec.structs.replace(self._draft, agent=agent))
            if task_id:
                replace_file(self._home / "runs" / plan.bench_id / f"inspect-{task_id}", b"")
        self._plans[model, task_id] = plan
        state.metadata |= {"home": str(self._home), "bench": plan.bench_id}
        return TrialRun.in_home(self._home, plan.trial_header(index, state.epoch), plan.pack)

    def _retried(self, task_id: str) -> Plan | None:
        """`inspect eval-retry` keeps the finished samples in its log, so it keeps their bench."""
        marks = (self._home / "runs").glob(f"*/inspect-{task_id}") if task_id else ()
        return next((read_plan(mark.parent) for mark in marks), None)


def bench_of_sample(state: TaskState) -> tuple[Path, Plan]:
    """In the home that it was played in, or for a log that has moved, in today's."""
    home, bench_id = Path(state.metadata["home"]), state.metadata["bench"]
    if not is_bench(home / "runs" / bench_id):
        home = find_home()
    return home, find_plan(home, bench_id)


def _task_id() -> str:
    """It outlasts a retry. A solver can learn it only from the name of the log."""
    sample = sample_active()
    found = sample and re.search(r"_([A-Za-z0-9]{22})\.\w+$", sample.log_location)
    return found[1] if found else ""


def _effort() -> str | None:

    return get_model().config.merge(active_generate_config()).reasoning_effort
