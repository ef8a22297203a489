"""Playing an audio file with the user's player, or with one that the machine has."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from puzzlehand.desktop.system import current_system
from puzzlehand.speech.programs import run_program
from puzzlehand.speech.request import Speech, SpeechError

_PLAYERS = (
    ["afplay"],
    ["pw-play"],
    ["paplay"],
    ["ffplay", "-nodisp", "-autoexit", "-loglevel", "error"],
    ["mpv", "--no-video", "--really-quiet"],
    ["play", "-q"],
)
# These two know only WAV; aplay would play anything else as noise.
_ALSA = ["aplay", "-q"]
_WINSOUND = [
    *(sys.executable, "-I", "-c"),
    "import sys, winsound; winsound.PlaySound(sys.argv[1], winsound.SND_NODEFAULT)",
]
# A player that hangs must not hold up every later speech.
_START_SECONDS = 60
_LEAST_BYTES_PER_SECOND = 4000


def play(audio: Path, speech: Speech) -> None:
    """Try each player in turn, since one may be installed without its sound server."""
    seconds = _START_SECONDS + audio.stat().st_size / _LEAST_BYTES_PER_SECOND
    problem = "No audio player was found; ffplay, mpv, paplay or aplay would do."
    for player in [_chosen(speech.player)] if speech.player else _installed(speech.audio_format):
        try:
            return run_program([*player, str(audio)], speech.keyless_environment(), seconds)
        except SpeechError as error:
            problem = str(error)
    raise SpeechError(f"{problem} Name a player with --player, or use --output FILE --no-play.")


def _chosen(player: str) -> list[str]:
    """A program, whose path may hold spaces, or a program with arguments."""
    if shutil.which(player):
        return [player]
    try:
        return [word.strip('"') for word in shlex.split(player, posix=os.name != "nt")] or [player]
    except ValueError as error:
        raise SpeechError(f"--player cannot be read: {error}. Correct its quotes.") from None


def _installed(audio_format: str) -> list[list[str]]:
    players = list(_PLAYERS)
    if audio_format == "wav":
        players = [_WINSOUND, *players] if current_system() == "windows" else [*players, _ALSA]
    return [player for player in players if shutil.which(player[0])]
