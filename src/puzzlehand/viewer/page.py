"""The page: one HTML document that holds its style and script, and asks no one else."""

import base64
import hashlib
import json
import os
import shlex
import shutil
import sys
from pathlib import Path
from string import Template

import msgspec

from puzzlehand.art.colours import THEMES
from puzzlehand.runs.score import FAILURES
from puzzlehand.viewer.chunks import CHUNK_LENGTH
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.tiles import DECORATION_STRENGTH, PLAYER_RINGS

_STATIC = Path(__file__).with_name("static")


def served_page(library: Library, opening: str | None = None) -> bytes:
    """Asks the server that sent it for the runs. `opening` is a run to go straight to."""
    home = library.home
    about_home = {"folder": str(home), "first_command": _first_command(home)}
    return page_with(opening=opening, home=about_home)


def to_json(value: object) -> str:
    """ASCII with no `<`, so that no text in it can end a script element or fail to encode."""
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).replace("<", "\\u003c")


def _first_command(home: Path) -> str:
    """A command that puts a bench in this home, for a POSIX shell or for PowerShell."""
    program = ["puzzlehand"] if shutil.which("puzzlehand") else [sys.executable, "-m", "puzzlehand"]
    bench = "bench --agent solver"
    if os.name != "nt":
        return f"PUZZLEHAND_HOME={shlex.quote(str(home))} {shlex.join(program)} {bench}"
    folder, *words = ("'" + word.replace("'", "''") + "'" for word in (str(home), *program))
    return f"$env:PUZZLEHAND_HOME={folder}; & {' '.join(words)} {bench}"


def page_with(**data: object) -> bytes:
    # The scripts become one module, and share their top-level names. Only main.js acts at once.
    style, script = _joined("page.css", "*/*.css"), _joined("*/*.js", "main.js")
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        f"img-src data:; base-uri 'none'; connect-src '{'none' if 'saved' in data else 'self'}'"
    )
    data |= {
        "themes": THEMES,
        "decoration_strength": DECORATION_STRENGTH,
        "player_rings": PLAYER_RINGS,
        "chunk_length": CHUNK_LENGTH,
        "failed_statuses": [*FAILURES, "invalid"],
    }
    parts = {"policy": policy, "style": style, "script": script, "data": to_json(data)}
    return Template(_joined("page.html")).substitute(parts).encode()


def _joined(*patterns: str) -> str:
    paths = (path for pattern in patterns for path in sorted(_STATIC.glob(pattern)))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
