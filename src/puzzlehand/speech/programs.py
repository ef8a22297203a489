"""Running a player or a voice: never through a shell, and never with the text as an argument."""

import subprocess
from collections.abc import Mapping, Sequence

from puzzlehand.speech.request import SpeechError

_QUOTED_CHARACTERS = 300


def run_program(
    command: Sequence[str], environment: Mapping[str, str], seconds: float, text: str = ""
) -> None:
    try:
        done = subprocess.run(
            command, input=text.encode(), capture_output=True, env=environment, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise SpeechError(f"{command[0]} did not finish within {seconds:.0f} s.") from None
    except OSError as error:
        raise SpeechError(f"Cannot run {command[0]}: {error.strerror}.") from None
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())[-_QUOTED_CHARACTERS:]
        raise SpeechError(f"{command[0]} failed with status {done.returncode}. {said}".rstrip())
