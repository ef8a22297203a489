"""Plays assignments on the workers of a Dask cluster, which share no disk with the bench.

A trial reaches the home only when its worker returns it. So one that Dask runs again, after its
worker died, begins where the first did, and is counted once.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.backends.pack_levels import PackLevels
from puzzlehand.bench.agents.handout import scratch_folder
from puzzlehand.bench.agents.preparing import described, require_playable
from puzzlehand.bench.agents.recorder import LOG_NAME
from puzzlehand.bench.assignment import Assignment
from puzzlehand.bench.playing import play_to_the_end
from puzzlehand.bench.playthrough import Playthrough
from puzzlehand.core.errors import Error, Refusal
from puzzlehand.core.files import replace_file
from puzzlehand.core.game import Level
from puzzlehand.registry import find_game
from puzzlehand.runs.events import Release
from puzzlehand.runs.header import this_release
from puzzlehand.runs.journal import FILE_NAME as JOURNAL
from puzzlehand.runs.plan import Agent
from puzzlehand.runs.transcript import FILE_NAME as TRANSCRIPT

_FILES = (LOG_NAME, TRANSCRIPT, JOURNAL)  # the journal last, as it says that the trial is done

Files = dict[tuple[str, str], bytes]
"""By run id and file name."""


class Job(msgspec.Struct, frozen=True):
    assignment: Assignment
    release: Release
    levels: dict[str, Level[Any]]
    """By content hash."""
    files: Files
    """Of trials that were begun before."""


class Returned(msgspec.Struct, frozen=True):
    files: Files
    said: list[str]
    error: Error | None


def play_on_cluster(
    cluster: Executor,
    home: Path,
    tell: Callable[[str], None],
    assignment: Assignment,
    stop: threading.Event,
) -> None:
    spec = find_game(assignment.trials[0].game)
    pack = PackLevels(spec, assignment.pack)
    places = (level.place for trial in assignment.trials for level in trial.levels)
    levels = {place.content_hash: pack.find(place) for place in places}
    job = Job(assignment, this_release(spec), levels, _read_files(home, assignment))
    future = cluster.submit(play_job, job)
    while not wait([future], timeout=0.2).done:
        if stop.is_set():
            future.cancel()
            return
    returned = future.result()
    _write_files(home, assignment, returned.files)
    for line in returned.said:
        tell(line)
    if returned.error:
        raise returned.error


def describe_on_worker(agent: Agent) -> tuple[Agent, list[str]]:
    """It is there that the agent's program, its login and its sandbox must be."""
    there, notices = described(_in_a_folder_here(agent))
    return msgspec.structs.replace(there, folder=agent.folder), notices


def play_job(job: Job) -> Returned:
    """On a worker."""
    agent = _in_a_folder_here(job.assignment.agent)
    assignment = msgspec.structs.replace(job.assignment, agent=agent)
    if (here := this_release(find_game(assignment.trials[0].game))) != job.release:
        raise Refusal(
            f"A worker has puzzlehand {here.version}, which is not this machine's "
            f"{job.release.version} with its rules. Install the same on every worker."
        )
    require_playable(agent)
    said: list[str] = []
    fault = None
    with scratch_folder() as home, _cancellation() as stop:
        _write_files(home, assignment, job.files)
        play = Playthrough(
            assignment, home, stop, said.append, lambda place: job.levels[place.content_hash]
        )
        try:
            play_to_the_end(play)
        except Error as error:
            fault = error
        return Returned(_read_files(home, assignment), said, fault)


def _in_a_folder_here(agent: Agent) -> Agent:
    if agent.folder is None or Path(agent.folder).is_dir():
        return agent
    return msgspec.structs.replace(agent, folder=str(Path.cwd()))


@contextmanager
def _cancellation() -> Iterator[threading.Event]:
    """Dask lets a cancelled task run on, and its agent would go on spending."""
    from distributed import get_worker

    stop, worker = threading.Event(), get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def watch() -> None:
        while not stop.wait(0.2):
            if task.state == "cancelled":
                stop.set()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield stop
    finally:
        stop.set()


def _paths(home: Path, assignment: Assignment) -> dict[tuple[str, str], Path]:
    names = ((trial.run_id, name) for trial in assignment.trials for name in _FILES)
    return {name: home.joinpath("runs", *name) for name in names}


def _read_files(home: Path, assignment: Assignment) -> Files:
    paths = _paths(home, assignment)
    return {name: path.read_bytes() for name, path in paths.items() if path.exists()}


def _write_files(home: Path, assignment: Assignment, files: Files) -> None:
    for name, path in _paths(home, assignment).items():
        if name in files:
            replace_file(path, files[name])
