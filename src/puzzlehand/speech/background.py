"""Handing a speech to a detached process, which has a place in the user's queue of speeches.

Each speech has its own process, so that its key stays in its environment and off the disk. Its
place is a ticket: a file that holds the speech, named by the time and the process's id.
"""

import os
import sys
import time
from pathlib import Path

import msgspec

from puzzlehand.desktop.system import cache_folder, start_detached
from puzzlehand.speech.request import Speech, SpeechError

LOG_NAME = "baba_agent_tts.log"


def speak_in_background(speech: Speech, log: Path | None) -> None:
    queue = cache_folder() / "speech"
    log = log or _default_log()
    try:
        queue.mkdir(mode=0o700, parents=True, exist_ok=True)
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("ab") as output:
            command = [sys.executable, "-P", "-X", "utf8", "-m", "puzzlehand.speech.worker"]
            worker = start_detached(command, output)
        assert worker.stdin
        with worker.stdin:
            ticket = queue / f"{time.time_ns():020}-{worker.pid}.ticket"
            ticket.write_bytes(msgspec.json.encode(speech))
            worker.stdin.write(os.fsencode(ticket))
    except OSError as error:
        raise SpeechError(
            f"Cannot write {error.filename or queue}: {error.strerror}. Nothing was spoken; "
            "allow writing there, or give another --background-log."
        ) from None


def _default_log() -> Path:
    import tempfile

    return Path(tempfile.gettempdir(), LOG_NAME)
