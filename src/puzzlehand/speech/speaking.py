"""From a text to sound."""

import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from puzzlehand.speech import players, system_voice
from puzzlehand.speech.request import Speech, SpeechError


def speak(speech: Speech, wait_for_turn: Callable[[], None] = lambda: None) -> None:
    """Make the audio, wait, then save and play it. Reports go to standard error."""
    if speech.verbose or speech.dry_run:
        _report(speech.describe())
    if speech.dry_run:
        return
    # Unwinding, where the default is to die at once, ends the player and removes the audio.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        audio = _synthesize(speech)
        wait_for_turn()
        _deliver(audio, speech)
    except OSError as error:
        raise SpeechError(
            f"Cannot write {error.filename or 'the audio'}: {error.strerror}. "
            "Make room, or give another --output."
        ) from None


def _synthesize(speech: Speech) -> bytes:
    if speech.engine == "system":
        return system_voice.synthesize(speech)
    from puzzlehand.speech import mimo

    return mimo.synthesize(speech)


def _deliver(audio: bytes, speech: Speech) -> None:
    path = Path(speech.output or _new_temporary_file(speech.audio_format)).absolute()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(audio)
        if speech.verbose or speech.keep_audio:
            _report(f"audio_path={path}\naudio_bytes={len(audio)}")
        if not speech.no_play:
            players.play(path, speech)
    finally:
        if not (speech.output or speech.keep_audio):
            path.unlink(missing_ok=True)


def _new_temporary_file(audio_format: str) -> str:
    with tempfile.NamedTemporaryFile(
        prefix="puzzlehand-speech-", suffix=f".{audio_format}", delete=False
    ) as file:
        return file.name


def _report(lines: str) -> None:
    print(lines, file=sys.stderr, flush=True)
