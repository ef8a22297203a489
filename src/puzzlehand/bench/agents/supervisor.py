"""Runs an agent's command, and ends it with everything that it started.

It is a process of its own so that this happens even if the bench is killed. It reads a Launch
from stdin, and takes the end of stdin as the order to stop. Its output and its exit code are the
command's.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

_SECONDS_TO_REPORT = 5.0
_SECONDS_TO_OBEY = 2.0
_COULD_NOT_START = 127


class Launch(NamedTuple):
    words: list[str]
    stdin: str
    folder: str
    environment: dict[str, str]
    scratch: str
    """May hold a login, so it must go even if the bench does not live to remove it."""
    bench_pid: int

    def encode(self) -> bytes:
        return json.dumps(self).encode() + b"\n"  # msgspec refuses variables that are not Unicode


class Family:
    """Every descendant seen so far, including those whose parent has since died."""

    def __init__(self, leader: subprocess.Popen[bytes]) -> None:
        self._leader = leader
        self._seen: set[psutil.Process] = set()

    def living(self) -> set[psutil.Process]:
        self._seen.update(psutil.Process().children(recursive=True))
        self._seen = set(filter(_is_alive, self._seen))
        return self._seen

    def end(self) -> None:
        if sys.platform != "win32" and self._leader.poll() is None:
            # A client answers Ctrl-C with a last line that says what it spent.
            self._ask(_interrupt, _SECONDS_TO_REPORT, lambda: self._leader.poll() is not None)
        for request in (psutil.Process.terminate, psutil.Process.kill):
            self._ask(request, _SECONDS_TO_OBEY, lambda: not self.living())
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._leader.pid, signal.SIGKILL)
        self._leader.poll()
        psutil.wait_procs(psutil.Process().children(), timeout=0)

    def _ask(
        self, request: Callable[[psutil.Process], None], seconds: float, done: Callable[[], bool]
    ) -> None:
        asked: set[psutil.Process] = set()
        deadline = time.monotonic() + seconds
        while not done() and time.monotonic() < deadline:
            for process in self.living() - asked:
                asked.add(process)
                with suppress(psutil.Error):
                    request(process)
            time.sleep(0.02)


def _interrupt(process: psutil.Process) -> None:
    if process.name() != "bwrap":  # which would die, and take the client with it
        process.send_signal(signal.SIGINT)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _adopt_orphans() -> None:
    """On Linux, a process that detaches itself then stays our descendant."""
    if sys.platform == "linux":
        import ctypes

        set_child_subreaper = 36
        ctypes.CDLL(None).prctl(set_child_subreaper, 1, 0, 0, 0)


def _start(launch: Launch) -> subprocess.Popen[bytes]:
    # A shell's background job ignores Ctrl-C, and would hand that on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with Path(launch.stdin).open("rb") as prompt:
        return subprocess.Popen(
            launch.words,
            stdin=prompt,
            cwd=launch.folder,
            env=launch.environment,
            start_new_session=True,
        )


def _supervise(launch: Launch) -> int:
    _adopt_orphans()
    try:
        agent = _start(launch)
    except (OSError, ValueError) as error:
        print(f"could not start: {error}", file=sys.stderr)
        return _COULD_NOT_START
    order = threading.Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
    order.start()
    family = Family(agent)
    while (code := agent.poll()) is None and order.is_alive():
        family.living()
        with suppress(subprocess.TimeoutExpired):
            agent.wait(0.25)
    family.end()
    if sys.platform != "win32" and os.getppid() != launch.bench_pid:
        shutil.rmtree(launch.scratch, ignore_errors=True)
    return 128 - code if code and code < 0 else code or 0  # a signal, as a shell gives it


if __name__ == "__main__":
    sys.exit(_supervise(Launch(*json.loads(sys.stdin.buffer.readline()))))
