"""An agent that is a program: started afresh for each trial, watched, and ended."""

import queue
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import msgspec

from puzzlehand.bench.agents import keeper
from puzzlehand.bench.agents.invocations import Handout, check_agent, invocation
from puzzlehand.bench.sitting import Sitting
from puzzlehand.core.errors import Refusal
from puzzlehand.runs.events import Closed
from puzzlehand.runs.plan import LAST_PORT, Agent
from puzzlehand.server.endpoint import Endpoint

DEFAULT_CONNECT_SECONDS = 120.0
LOG_NAME = "agent.log"
_SECONDS_FOR_LAST_WORDS = 15.0  # after the score is settled, for record_pass and a clean exit
_PYTHON = [sys.executable, "-P", "-m"]  # -P: no module of the current folder can stand in for ours


class CommandAgent:
    def __init__(self, agent: Agent, connect_seconds: float, jobs: int) -> None:
        self._program = check_agent(agent)
        if agent.http and agent.http.port + jobs - 1 > LAST_PORT:
            raise Refusal(
                f"{jobs} jobs from port {agent.http.port} need ports beyond {LAST_PORT}. "
                "Nothing was played; give a lower --http, or 0 for free ports."
            )
        self._agent = agent
        self._connect_seconds = connect_seconds
        self._free_slots: queue.SimpleQueue[int] = queue.SimpleQueue()
        for slot in range(jobs):
            self._free_slots.put(slot)

    def __call__(self, sitting: Sitting) -> Closed:
        with self._handout(sitting) as handout, self._running(sitting, handout) as process:
            if impatience := self._watch(sitting, process):
                return impatience
            fault = process.communicate()[0].decode(errors="replace")
        if fault or process.returncode:
            return Closed("crashed", fault or "its keeper process was killed")
        if not sitting.state().clock.connected:
            return Closed("never_connected", "it exited without reaching the server")
        return Closed("unsolved")

    def _watch(self, sitting: Sitting, process: subprocess.Popen[bytes]) -> Closed | None:
        """Wait for the agent to exit, or say why it is waited for no longer."""
        began = undecided_at = time.monotonic()
        while process.poll() is None:
            sitting.pause(0.05)
            now, out_of_time = time.monotonic(), not sitting.seconds_left()
            if not sitting.state().clock.connected:
                if out_of_time or now - began > self._connect_seconds:
                    waited = f"it had not reached the server after {now - began:.0f} s"
                    return Closed("never_connected", waited)
            elif out_of_time or now - undecided_at > _SECONDS_FOR_LAST_WORDS:
                return sitting.ending()
            if not sitting.is_decided():
                undecided_at = time.monotonic()
        return None

    @contextmanager
    def _handout(self, sitting: Sitting) -> Iterator[Handout]:
        with ExitStack() as cleanup:
            scratch = tempfile.TemporaryDirectory(prefix="puzzlehand-", ignore_cleanup_errors=True)
            folder = Path(cleanup.enter_context(scratch))
            if (address := self._agent.http) is None:
                handout = Handout(sitting.prompt(), folder, command=_server_command(sitting))
            else:
                from puzzlehand.server.http import serving

                slot, token = self._free_slots.get(), secrets.token_hex(24)
                cleanup.callback(self._free_slots.put, slot)
                port = address.port and address.port + slot
                endpoint = Endpoint(port, address.host, address.aliases, token)
                url = cleanup.enter_context(serving(sitting.workspace, endpoint))
                handout = Handout(sitting.prompt(), folder, url=url, token=token)
            handout.write()
            yield handout

    @contextmanager
    def _running(self, sitting: Sitting, handout: Handout) -> Iterator[subprocess.Popen[bytes]]:
        """Leaving the block closes the keeper's stdin, and waits while it ends the agent."""
        call = invocation(self._agent, handout)
        launch = keeper.Launch(
            words=[str(self._program), *call.words[1:]],
            stdin=str(handout.prompt_file),
            log=str(sitting.folder / LOG_NAME),
            folder=str(call.folder),
            variables=handout.variables() | call.variables,
        )
        with subprocess.Popen(
            [*_PYTHON, keeper.__name__],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Out of Ctrl-C's reach, on each system in its own way.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        ) as process:
            assert process.stdin
            process.stdin.write(msgspec.json.encode(launch) + b"\n")
            yield process


def _server_command(sitting: Sitting) -> list[str]:
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in sitting.flags.items()]
    return [*_PYTHON, "puzzlehand", "mcp", sitting.spec.name, "--locked", *flags]
