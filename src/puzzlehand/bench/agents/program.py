"""An agent that is a program: started sealed, watched, ended, and judged by how it ended."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from puzzlehand.bench.agents import sandbox, supervisor
from puzzlehand.bench.agents.clients import RECIPES
from puzzlehand.bench.agents.command_line import find_program, invoke_command
from puzzlehand.bench.agents.handout import Handout, scratch_folder
from puzzlehand.bench.agents.recorder import Recorder
from puzzlehand.bench.agents.serving import served
from puzzlehand.bench.playthrough import Ending, Playthrough
from puzzlehand.bench.redaction import Redactor
from puzzlehand.runs.events import Closed, Failed
from puzzlehand.runs.transcript import Entry

_SECONDS_FOR_LAST_WORDS = 15.0  # once the score is settled, for record_pass and a clean exit
_SECONDS_FOR_A_MODELS_LAST_WORDS = 90.0  # it thinks first, and its usage comes last
_SECONDS_TO_DRAIN = 5.0
_WAITS_REFUNDED = 12  # in a row; a client that retries for ever must still come to an end
_OUT_OF_MONEY = "the bench reached its --max-cost"


def play_program(play: Playthrough) -> Ending:
    redactor = Redactor()
    recorder = Recorder(play.assignment.agent.kind, lambda: play.trial.folder, redactor)
    play.on_call = recorder.note_answer
    with scratch_folder() as folder, served(play, folder, redactor) as handout:
        launch = _launch(play, handout, redactor)
        recorder.add([Entry("prompt", handout.prompt)])
        try:
            with _running(launch, recorder) as process:
                impatience = _watch(play, process, recorder)
        finally:
            recorder.finish(handout.home)
            _record_usage(play, recorder)
    return impatience or _judge_exit(play, process.returncode, recorder)


def _launch(play: Playthrough, handout: Handout, redactor: Redactor) -> supervisor.Launch:
    assignment, agent = play.assignment, play.assignment.agent
    call = (RECIPES[agent.kind].invoke if agent.kind in RECIPES else invoke_command)(agent, handout)
    redactor.learn(call.environment, *call.logins)
    words, folder = [str(find_program(agent)), *call.words[1:]], call.folder.absolute()
    if agent.sealed and sandbox.is_available() and not sandbox.runs_elsewhere(words):
        runs = [play.home / "runs", Path(assignment.runs)]
        pack = Path(assignment.pack)  # a built-in pack has a name, and is hidden with our code
        words = sandbox.sealed(
            words, folder, runs, pack if pack.is_absolute() else None, handout.folder
        )
    # OpenCode works in PWD, whatever its folder.
    environment = call.environment | handout.variables() | {"PWD": str(folder)}
    stdin, scratch = str(handout.prompt_file), str(handout.folder)
    return supervisor.Launch(words, stdin, str(folder), environment, scratch, os.getpid())


@contextmanager
def _running(launch: supervisor.Launch, recorder: Recorder) -> Iterator[subprocess.Popen[bytes]]:
    """Leaving the block closes the supervisor's stdin, and waits while it ends the agent."""
    process = subprocess.Popen(
        [sys.executable, "-P", supervisor.__file__],  # -P: the modules beside it are not top-level
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # Out of Ctrl-C's reach, on each system in its own way.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    followers = [
        threading.Thread(target=recorder.follow, args=(stream,), daemon=True)
        for stream in (process.stdout, process.stderr)
    ]
    for follower in followers:
        follower.start()
    assert process.stdin
    try:
        with process.stdin:
            process.stdin.write(launch.encode())
            process.stdin.flush()
            yield process
    finally:
        process.wait()
        for follower in followers:
            follower.join(_SECONDS_TO_DRAIN)


def _watch(
    play: Playthrough, process: subprocess.Popen[bytes], recorder: Recorder
) -> Ending | None:
    """Wait for the agent to exit, or say why it is waited for no longer."""
    began = undecided_at = time.monotonic()
    errors, trial = recorder.errors, play.trial
    while process.poll() is None:
        play.pause(0.05)
        if play.unwritable:
            raise play.unwritable
        if recorder.errors is not errors and 0 < len(recorder.errors) <= _WAITS_REFUNDED:
            play.refund_wait()  # the client is waiting out its provider
        earlier, trial = trial, play.trial
        errors, now = recorder.errors, time.monotonic()
        if recorder.is_refused_login:
            return _fault(play, recorder)
        if not play.connected:
            if not trial.seconds_left() or now - began > play.assignment.patience.connect_seconds:
                waited = f"it had not reached the server after {now - began:.0f} s"
                return _fault(play, recorder) or Failed("never_connected", waited)
        elif trial is not earlier or not trial.is_decided():
            undecided_at = now
        elif now - undecided_at > _seconds_to_wind_up(play, recorder):
            return _fault(play, recorder) or _silence(play, recorder) or _lateness(play)
        if _is_out_of_money(play, recorder) and (play.has_more or not trial.is_decided()):
            return Failed("interrupted", _OUT_OF_MONEY)
    return None


def _seconds_to_wind_up(play: Playthrough, recorder: Recorder) -> float:
    """Once its level is decided."""
    last_words = _SECONDS_FOR_A_MODELS_LAST_WORDS if recorder.reader else _SECONDS_FOR_LAST_WORDS
    if play.has_more:
        return max(last_words, play.trial.limits.max_seconds)
    return last_words if play.trial.is_settled() else 0.0


def _lateness(play: Playthrough) -> Closed:
    if play.has_more:
        return Closed("timed_out", "it did not go on to the next level")
    return play.trial.ending()


def _silence(play: Playthrough, recorder: Recorder) -> Failed | None:
    """A client connects by itself, so that says nothing of its model."""
    is_client = play.assignment.agent.kind in RECIPES
    if is_client and not recorder.model_answered:
        return Failed("provider_error", "the model never answered")
    return None


def _is_out_of_money(play: Playthrough, recorder: Recorder) -> bool:
    if play.max_cost is None or recorder.reader is None:
        return False
    return (
        recorder.reader.reached_max_cost or (recorder.reader.usage.cost_usd or 0) >= play.max_cost
    )


def _fault(play: Playthrough, recorder: Recorder) -> Ending | None:
    """What the client itself says went wrong."""
    if recorder.is_out_of_tokens:
        return Closed("out_of_tokens", recorder.errors[0])
    if recorder.reader and recorder.reader.reached_max_cost:
        return Failed("interrupted", _OUT_OF_MONEY)
    return Failed("provider_error", recorder.errors[-1]) if recorder.errors else None


def _judge_exit(play: Playthrough, code: int, recorder: Recorder) -> Ending:
    said = recorder.last_line and f": {recorder.last_line}"
    if fault := _fault(play, recorder):
        return fault
    if code and (play.has_more or play.trial.seconds_left() or not play.connected):
        return Failed("crashed", f"exit code {code}{said}")
    if not play.connected:
        return Failed("never_connected", f"it exited without reaching the server{said}")
    return _silence(play, recorder) or play.trial.ending()


def _record_usage(play: Playthrough, recorder: Recorder) -> None:
    if spent := recorder.spent():
        version = spent.client_version or play.assignment.agent.client_version
        play.record_usage(msgspec.structs.replace(spent, client_version=version))
