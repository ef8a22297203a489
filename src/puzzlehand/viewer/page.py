"""The page: one HTML document that holds its style and script, and asks no one else."""

import base64
import hashlib
import json
from collections.abc import Callable
from importlib.resources import files
from string import Template

import msgspec

from puzzlehand.art.colours import THEMES
from puzzlehand.runs.trials import FAILURES
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.reels import REEL_LENGTH, Tiles, outline, reels

_STYLES = ("page", "standings", "replay")
_SCRIPTS = ("dom", "source", "marks", "board", "standings", "calls", "player", "replay", "main")
"""Joined in this order into one module, so that they share their top-level names."""


def served_page(opening: str | None = None) -> bytes:
    """Asks the server that sent it for the runs. `opening` is a run to go straight to."""
    return _page(saved=None, opening=opening)


def saved_page(library: Library, progress: Callable[[int, int], None] | None = None) -> bytes:
    """Holds every frame of every run, so it works as a file.

    `progress` is told how many frames are done, and how many there are.
    """
    standings, tiles = library.standings(), Tiles()
    run_ids = [name for group in standings.groups for entry in group for name in entry.replays]
    run_ids += [fault.run_id for fault in standings.faults if fault.run_id]
    runs = [library.run(run_id) for run_id in dict.fromkeys(run_ids)]
    done, total = 0, sum(len(run.timeline.frames) for run in runs)
    replays = []
    for run in runs:
        made = []
        for reel in reels(run, tiles):
            made.append(reel)
            done += len(reel.frames)
            if progress:
                progress(done, total)
        replays.append({"outline": outline(run), "reels": made, "calls": run.timeline.calls})
    return _page(saved={"standings": standings, "runs": replays, "tiles": tiles.art}, opening=None)


def to_json(value: object) -> str:
    """ASCII with no `<`, so that no text in it can end a script element or fail to encode."""
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).replace("<", "\\u003c")


def _page(saved: object, opening: str | None) -> bytes:
    style = "\n".join(_static(f"{name}.css") for name in _STYLES)
    script = "\n".join(_static(f"{name}.js") for name in _SCRIPTS)
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        f"img-src data:; base-uri 'none'; connect-src '{'none' if saved else 'self'}'"
    )
    data = {
        "themes": THEMES,
        "reel_length": REEL_LENGTH,
        "agent_faults": FAILURES,
        "opening": opening,
        "saved": saved,
    }
    parts = {"policy": policy, "style": style, "script": script, "data": to_json(data)}
    return Template(_static("page.html")).substitute(parts).encode()


def _static(name: str) -> str:
    return (files("puzzlehand.viewer") / "static" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
