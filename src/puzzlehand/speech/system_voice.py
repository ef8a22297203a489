"""The voice that the machine has without a network: `say`, espeak-ng, or Windows' own."""

import re
import shutil
import tempfile
from pathlib import Path

from puzzlehand.desktop.system import current_system
from puzzlehand.speech.programs import run_program
from puzzlehand.speech.request import Speech, SpeechError

_CHINESE = re.compile(r"[\u4e00-\u9fff]")
_POWERSHELL = (
    "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech; "
    "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    "if ($env:SPEECH_VOICE) { $voice.SelectVoice($env:SPEECH_VOICE) }; "
    "$voice.SetOutputToWaveFile($env:SPEECH_WAV); "
    "$reader = New-Object System.IO.StreamReader([Console]::OpenStandardInput()); "
    "$voice.Speak($reader.ReadToEnd()); $voice.Dispose()"
)


def synthesize(speech: Speech) -> bytes:
    if speech.audio_format != "wav":
        raise SpeechError("The system voice makes only WAV. Leave out --audio-format.")
    # Both `say` and espeak-ng take what stands in [[ ]] as commands.
    text = re.sub(r"\[(?=\[)", "[ ", speech.text)
    with tempfile.TemporaryDirectory(prefix="puzzlehand-voice-") as folder:
        wav = Path(folder, "speech.wav")
        for_powershell = {"SPEECH_WAV": str(wav), "SPEECH_VOICE": speech.voice or ""}
        environment = speech.keyless_environment() | for_powershell | {"TMPDIR": folder}
        run_program(_command(speech, wav), environment, speech.timeout, text)
        if not wav.exists():
            raise SpeechError("The system voice made no audio. Check --voice.")
        return wav.read_bytes()


def _command(speech: Speech, wav: Path) -> list[str]:
    voice = ["-v", speech.voice] if speech.voice else []
    match current_system():
        case "macos":
            wav_format = ["--file-format=WAVE", "--data-format=LEI16@22050"]
            return ["say", *voice, *wav_format, "-o", str(wav), "-f", "-"]
        case "windows":
            return ["powershell", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL]
        case "linux":
            if not shutil.which("espeak-ng"):
                raise SpeechError("The system voice needs espeak-ng. Install that package.")
            if not voice and _CHINESE.search(speech.text):
                voice = ["-v", "cmn"]
            return ["espeak-ng", *voice, "-b", "1", "-w", str(wav), "--stdin"]
