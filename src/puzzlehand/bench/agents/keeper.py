"""Runs an agent's command, and ends it with everything that it started.

It is a process of its own so that this happens even if the bench is killed. It reads one line of
JSON, a Launch, from stdin, and takes the end of stdin as the order to stop. If the command ends
first, it prints how.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec
import psutil

_LONGEST_LOG = 16 * 1024 * 1024
_SECONDS_TO_OBEY = 2.0


class Launch(msgspec.Struct):
    words: list[str]
    stdin: str
    log: str
    folder: str
    variables: dict[str, str]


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
        for process in self.living():
            with suppress(psutil.Error):
                process.terminate()
        began = time.monotonic()
        while (left := self.living()) and time.monotonic() < began + 2 * _SECONDS_TO_OBEY:
            if time.monotonic() > began + _SECONDS_TO_OBEY:
                for process in left:
                    with suppress(psutil.Error):
                        process.kill()
            time.sleep(0.02)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._leader.pid, signal.SIGKILL)
        psutil.wait_procs(psutil.Process().children(), timeout=0)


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


def _copy_output(output: IO[bytes], log: Path) -> None:
    with log.open("ab", buffering=0) as file:
        while chunk := output.read(65536):
            if file.tell() < _LONGEST_LOG:
                with suppress(OSError):
                    file.write(chunk)


def _start(launch: Launch) -> subprocess.Popen[bytes]:
    with Path(launch.stdin).open("rb") as prompt:
        return subprocess.Popen(
            launch.words,
            bufsize=0,
            stdin=prompt,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=launch.folder,
            env=os.environ | launch.variables,
            start_new_session=True,
        )


def _keep(launch: Launch) -> str:
    _adopt_orphans()
    try:
        agent = _start(launch)
    except (OSError, ValueError) as error:
        return f"could not start: {error}"
    copier = threading.Thread(
        target=_copy_output, args=(agent.stdout, Path(launch.log)), daemon=True
    )
    copier.start()
    order = threading.Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
    order.start()
    family = Family(agent)
    while (code := agent.poll()) is None and order.is_alive():
        family.living()
        with suppress(subprocess.TimeoutExpired):
            agent.wait(0.25)
    family.end()
    copier.join(_SECONDS_TO_OBEY)
    if not code:
        return ""
    return f"exit code {code}" if code > 0 else f"killed by signal {-code}"


if __name__ == "__main__":
    fault = _keep(msgspec.json.decode(sys.stdin.buffer.readline(), type=Launch))
    with suppress(OSError):  # the bench may be gone
        os.write(sys.stdout.fileno(), fault.encode(errors="replace"))
