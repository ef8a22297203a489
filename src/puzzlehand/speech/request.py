"""One text to speak, and how. It names the variable that holds the API key, never the key."""

import os
import re
from typing import Literal

import msgspec

from puzzlehand.core.errors import Error

Engine = Literal["mimo", "system"]

DEFAULT_MODEL = "mimo-v2.5-tts"
DEFAULT_VOICE = "mimo_default"
DEFAULT_BASE_URL = "https://api.xiaomimimo.com/v1"
DEFAULT_KEY_VARIABLE = "MIMO_API_KEY"


class SpeechError(Error):
    """The text could not be spoken."""


class Speech(msgspec.Struct, frozen=True):
    text: str
    engine: Engine = "mimo"
    style: str | None = None
    voice: str | None = None
    model: str = DEFAULT_MODEL
    base_url: str = DEFAULT_BASE_URL
    api_key_env: str = DEFAULT_KEY_VARIABLE
    ca_file: str | None = None
    audio_format: str = "wav"
    timeout: float = 120.0
    player: str | None = None
    output: str | None = None
    no_play: bool = False
    keep_audio: bool = False
    dry_run: bool = False
    verbose: bool = False

    def api_key(self) -> str:
        # Someone may pass the key itself for the variable's name, so only a likely name is shown.
        likely = self.api_key_env.isidentifier() and self.api_key_env.isupper()
        variable = self.api_key_env if likely else "the variable that --api-key-env names"
        key = self._key()
        if not key:
            raise SpeechError(
                f"There is no MiMo API key, so nothing was spoken. Set {variable}, "
                "or speak offline with --engine system."
            )
        if not (key.isascii() and key.isprintable()):
            raise SpeechError(f"The API key holds a character that no key has. Check {variable}.")
        return key

    def without_key(self, message: str) -> str:
        """Make a message from elsewhere safe to show."""
        spellings = "".join(map(_spellings_of, self._key()))
        return re.sub(spellings, "<key>", message) if spellings else message

    def keyless_environment(self) -> dict[str, str]:
        """The environment for players and voices, which have no use for the key."""
        return {name: value for name, value in os.environ.items() if name != self.api_key_env}

    def describe(self) -> str:
        fields = {
            "tts_dry_run": str(self.dry_run).lower(),
            "engine": self.engine,
            "model": self.model,
            "base_url": self.base_url,
            "audio_format": self.audio_format,
            "voice": self.voice or "<none>",
            "ca_file": self.ca_file or "<system>",
            "assistant_chars": len(self.text),
            "style_present": str(bool(self.style)).lower(),
        }
        return self.without_key("\n".join(f"{name}={value}" for name, value in fields.items()))

    def _key(self) -> str:
        return os.environ.get(self.api_key_env, "").strip()


def _spellings_of(letter: str) -> str:
    """A pattern for it, also as JSON, a URL or HTML would escape it."""
    code = ord(letter)
    escaped = rf"\\u{code:04x}|%{code:02x}|&#x0*{code:x};|&#0*{code};"
    return rf"(?:(?i:{escaped})|\\?{re.escape(letter)})"
