"""The detached process of one background speech. It reads its ticket's path on standard input."""

import math
import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from puzzlehand.core.errors import Error
from puzzlehand.core.files import read_json
from puzzlehand.core.locks import file_lock
from puzzlehand.speech.request import Speech
from puzzlehand.speech.speaking import speak

_POLL_SECONDS = 0.05
_CLOCK_SLACK_SECONDS = 5


def main(ticket: Path) -> None:
    held = ExitStack()

    def wait_for_turn() -> None:
        _wait_until_ahead(ticket, at_most=0)
        # Two tickets written in the same instant may each miss the other; the lock parts them.
        held.enter_context(file_lock(ticket.with_name("playing.lock"), "the speaker", math.inf))

    try:
        speech = read_json(ticket, Speech)
        _wait_until_ahead(ticket, at_most=1)  # make the audio while the one before is playing
        speak(speech, wait_for_turn)
        _log(f"tts_done=true assistant_chars={len(speech.text)}")
    except Error as error:
        _log(f"tts_error={error}")
    finally:
        held.close()
        ticket.unlink(missing_ok=True)


def _wait_until_ahead(ticket: Path, at_most: int) -> None:
    while True:
        ahead = [other for other in ticket.parent.glob("*-*.ticket") if other < ticket]
        for abandoned in filter(_is_abandoned, ahead):
            abandoned.unlink(missing_ok=True)
        if len(ahead) <= at_most:
            return
        time.sleep(_POLL_SECONDS)


def _is_abandoned(ticket: Path) -> bool:
    try:
        issued_ns, pid = map(int, ticket.stem.split("-"))
        process = psutil.Process(pid)
        id_was_reused = process.create_time() > issued_ns / 1e9 + _CLOCK_SLACK_SECONDS
        return id_was_reused or process.status() == psutil.STATUS_ZOMBIE
    except (psutil.Error, ValueError):
        return True


def _log(line: str) -> None:
    print(time.strftime("%Y-%m-%d %H:%M:%S"), line, flush=True)


if __name__ == "__main__":
    main(Path(os.fsdecode(sys.stdin.buffer.read())))
