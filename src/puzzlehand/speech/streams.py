"""Passing text on to standard output, and cleaning a terminal's stream for the ear."""

import os
import re
import sys

from puzzlehand.core.limits import MAX_FILE_BYTES

_ESCAPE_SEQUENCE = re.compile(
    r"""\x1b\[ [0-?]* [ -/]* [@-~]                      # colours and cursor movement
      | \x1b[]PX^_] [^\x07\x1b\n]* (?:\x07|\x1b\\)?     # titles and link targets
      | \x1b [ -/]* [0-~]
      | [\x00-\x08\x0e-\x1f\x7f]""",
    re.VERBOSE,
)


def echo(data: bytes) -> None:
    """Write at once. A reader that has gone away is no reason not to speak."""
    if sys.stdout is None:
        return
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def pass_through() -> bytes:
    """Copy standard input to standard output as it arrives; return its first 16 MB."""
    kept = bytearray()
    while sys.stdin and (chunk := os.read(sys.stdin.fileno(), 65536)):
        echo(chunk)
        kept += chunk[: MAX_FILE_BYTES - len(kept)]
    return bytes(kept)


def strip_ansi(text: str) -> str:
    return _ESCAPE_SEQUENCE.sub("", text)
