"""Plays the trials of a bench that are not yet closed."""

import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

from puzzlehand.backends.spec import GameSpec
from puzzlehand.bench.sitting import Interrupted, Sitting
from puzzlehand.core.locks import file_lock
from puzzlehand.runs.events import Closed, Opened
from puzzlehand.runs.journal import JournalError
from puzzlehand.runs.plan import Plan
from puzzlehand.runs.trials import UNSCORED, TrialScore, planned_trial

Player = Callable[[Sitting], Closed]


def unfinished_trials(home: Path, plan: Plan) -> list[tuple[int, int]]:
    """Each as its level's index and its repeat. Every level is played before any is repeated."""
    return [
        (index, repeat)
        for repeat in range(1, plan.repeats_in(home / "runs") + 1)
        for index in range(len(plan.header.levels))
        if planned_trial(home / "runs", plan, index, repeat).status in UNSCORED
    ]


def play_bench(
    spec: GameSpec[Any, Any],
    home: Path,
    plan: Plan,
    player: Player,
    jobs: int,
    on_trial: Callable[[TrialScore], None],
) -> None:
    """Any exception, Ctrl-C included, first ends the agents that are playing.

    Threads are enough: a job waits on an agent's process, or on a search that holds no GIL.
    """
    stop = threading.Event()

    def play(index: int, repeat: int) -> TrialScore:
        sitting = Sitting(spec, home, plan, index, repeat, stop)
        # An agent that damages its journal spoils that trial alone, and the scorecard says so.
        with suppress(JournalError, Interrupted):
            sitting.record(Opened())
            sitting.record(player(sitting))
        return planned_trial(home / "runs", plan, index, repeat)

    with file_lock(home / "runs" / plan.bench_id / ".lock", f"bench {plan.bench_id}", patience=0):
        pool = ThreadPoolExecutor(jobs)
        try:
            playing = {pool.submit(play, *trial) for trial in unfinished_trials(home, plan)}
            while playing:
                # With no timeout, Windows would not deliver Ctrl-C.
                done, playing = wait(playing, timeout=0.5, return_when=FIRST_COMPLETED)
                for future in done:
                    on_trial(future.result())
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
