"""Hands out the trials of a bench that have no score yet, until it is done or must stop."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import msgspec

from puzzlehand.bench.agents.preparing import is_program
from puzzlehand.bench.assignment import Assignment
from puzzlehand.bench.trial import notes_in
from puzzlehand.core.errors import Error
from puzzlehand.core.locks import file_lock
from puzzlehand.runs.journal import JournalUnwritable
from puzzlehand.runs.plan import Plan
from puzzlehand.runs.score import FAILURES, UNSCORED
from puzzlehand.runs.scorecard import Scorecard, bench_scorecard
from puzzlehand.runs.trials import TrialScore, planned_trial

FAILURES_TO_STOP = 3

Play = Callable[[Assignment, threading.Event], None]
"""Leaves an assignment's trials in the home. The event asks it to stop."""


class Halt(Error):
    """Raised by a Play so that no further trial is begun."""


class Job(NamedTuple):
    """The levels, by index, that one agent plays."""

    indices: list[int]
    repeat: int


def unscored_trials(home: Path, plan: Plan) -> list[tuple[int, int]]:
    """Each as its level's index and its repeat."""
    levels = _scorecard(home, plan).levels
    return [
        (index, trial.repeat)
        for index, level in enumerate(levels)
        for trial in level.trials
        if trial.status in UNSCORED
    ]


def _scorecard(home: Path, plan: Plan) -> Scorecard:
    runs = home / "runs"
    return bench_scorecard(plan, plan.repeats_in(runs), partial(planned_trial, runs, plan))


class Runner:
    """Threads are enough: a job waits on a process or a cluster, or searches without the GIL."""

    def __init__(
        self,
        home: Path,
        plan: Plan,
        terms: Assignment,
        play: Play,
        on_trial: Callable[[TrialScore], None],
    ) -> None:
        """`terms` is what all assignments share. Its `max_cost` is the whole bench's."""
        self._home, self._runs, self._plan = home, home / "runs", plan
        self._terms, self._play, self._on_trial = terms, play, on_trial
        self._costs: dict[str, float] = {}
        self._spent = 0.0
        self._failures = 0
        self._halt: str | None = None

    def run(self, jobs: int) -> str | None:
        """Says why, if it stopped early. Any exception, Ctrl-C included, first ends the agents."""
        bench_id, stop = self._plan.bench_id, threading.Event()
        with file_lock(self._runs / bench_id / ".lock", f"bench {bench_id}", patience=0):
            if self._terms.max_cost is not None:
                for trial in _scorecard(self._home, self._plan).trials:
                    self._count_cost(trial)
            pool = ThreadPoolExecutor(jobs)
            try:
                for waiting in self._rounds():
                    self._play_round(deque(waiting), pool, jobs, stop)
                    if self._halt:
                        break
            finally:
                stop.set()
                pool.shutdown()
        return self._halt

    def _rounds(self) -> Iterator[list[Job]]:
        """Each is finished before the next is chosen: a rung may be skipped after those below."""
        if not self._plan.stop_early:
            yield self._jobs_for(unscored_trials(self._home, self._plan))
            return
        for _, rung in groupby(enumerate(self._plan.header.levels), lambda pair: pair[1].band):
            indices = {index for index, _ in rung}
            left = unscored_trials(self._home, self._plan)
            yield self._jobs_for([trial for trial in left if trial[0] in indices])

    def _jobs_for(self, trials: list[tuple[int, int]]) -> list[Job]:
        """Every level is played before any is repeated."""
        ordered = sorted(trials, key=lambda trial: trial[::-1])
        if self._terms.agent.one_sitting and is_program(self._terms.agent):
            sittings = groupby(ordered, lambda trial: trial[1])
            return [Job([index for index, _ in left], repeat) for repeat, left in sittings]
        return [Job([index], repeat) for index, repeat in ordered]

    def _play_round(
        self, waiting: deque[Job], pool: ThreadPoolExecutor, jobs: int, stop: threading.Event
    ) -> None:
        playing: dict[Future[None], tuple[Job, int]] = {}
        free_slots = list(range(jobs))
        while True:
            while waiting and free_slots and self._may_go_on():
                job, slot = waiting.popleft(), free_slots.pop(0)
                playing[pool.submit(self._play, self._assignment(job, slot), stop)] = job, slot
            if not playing:
                return
            # With no timeout, Windows would not deliver Ctrl-C.
            for future in wait(playing, timeout=0.5, return_when=FIRST_COMPLETED).done:
                job, slot = playing.pop(future)
                free_slots.append(slot)
                try:
                    future.result()
                except (Halt, JournalUnwritable) as error:
                    self._halt = self._halt or str(error)
                self._take_in(job)

    def _assignment(self, job: Job, slot: int) -> Assignment:
        plan, terms, agent = self._plan, self._terms, self._terms.agent
        if agent.http and agent.http.port:
            address = msgspec.structs.replace(agent.http, port=agent.http.port + slot)
            agent = msgspec.structs.replace(agent, http=address)
        earlier = range(job.indices[0] if agent.one_sitting and is_program(agent) else 0)
        folders = (self._runs / plan.trial_id(index, job.repeat) for index in earlier)
        return msgspec.structs.replace(
            terms,
            agent=agent,
            trials=[plan.trial_header(index, job.repeat) for index in job.indices],
            max_cost=terms.max_cost and terms.max_cost - self._spent,
            notes=[note for folder in folders for note in notes_in(folder)],
        )

    def _take_in(self, job: Job) -> None:
        trials = [planned_trial(self._runs, self._plan, it, job.repeat) for it in job.indices]
        for trial in trials:
            self._count_cost(trial)
            self._on_trial(trial)
        failed = next((trial for trial in trials if trial.status in FAILURES), None)
        self._failures = self._failures + 1 if failed else 0
        priced = any(trial.run_id in self._costs for trial in trials)
        if self._halt:
            return
        if failed and self._failures >= FAILURES_TO_STOP:
            self._halt = f"{self._failures} trials in a row failed. The last: {failed.detail}"
        elif self._terms.max_cost and not priced and any(trial.scored for trial in trials):
            self._halt = (
                f"{trials[0].run_id} reported no cost, so --max-cost cannot be kept. To play on "
                "with no limit, give --max-cost inf."
            )

    def _count_cost(self, trial: TrialScore) -> None:
        if trial.usage and trial.usage.cost_usd is not None:
            self._spent += trial.usage.cost_usd - self._costs.get(trial.run_id, 0.0)
            self._costs[trial.run_id] = trial.usage.cost_usd

    def _may_go_on(self) -> bool:
        limit = self._terms.max_cost
        if not self._halt and limit and round(self._spent, 9) >= limit:
            cost = f"The bench has cost ${self._spent:.6g}, and --max-cost is ${limit:g}."
            self._halt = f"{cost} To play on, give a higher one."
        return not self._halt
