"""What a trial's model thought, said and called, in one form for every client.

`transcript.jsonl` lies beside the journal and grows while the agent plays. It is the client's own
account, so no score depends on it.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec

from puzzlehand.runs.events import Usage, now

FILE_NAME = "transcript.jsonl"

Kind = Literal["prompt", "reasoning", "message", "call", "result", "error"]


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """A stored format: add optional fields and new kinds, change none."""

    kind: Kind
    """Each start of an agent begins with a `prompt`. An `error` is the client's or provider's."""
    text: str = ""
    tool: str = ""
    """Of a call or its result. One of our tools has its own name, with no client's prefix."""
    arguments: dict[str, Any] = {}
    failed: bool = False
    """The result is an error."""
    at: float = msgspec.field(default_factory=now)
    """When the client reported it, which may be just after the journal's line for that call."""
    usage: Usage | None = None
    """What this start of the agent had consumed on the trial by then, if its client had said."""


_DECODER = msgspec.json.Decoder(Entry)


def append_transcript(folder: Path, entries: Iterable[Entry]) -> None:
    """Raises OSError."""
    if data := b"".join(msgspec.json.encode(entry) + b"\n" for entry in entries):
        with (folder / FILE_NAME).open("ab") as file:
            file.write(data)


def read_transcript(folder: Path, offset: int = 0) -> tuple[list[Entry], int]:
    """The entries from a byte offset on, and the offset at which to look for more.

    A line that is half written is left for the next look, and a damaged one is passed over.
    """
    entries = []
    with suppress(FileNotFoundError), (folder / FILE_NAME).open("rb") as file:
        file.seek(offset)
        for line in file:
            if not line.endswith(b"\n"):
                break
            offset += len(line)
            with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
                entries.append(_DECODER.decode(line))
    return entries, offset
