"""Reading what a canary mod wrote: ours, or else the original project's."""

import time
from pathlib import Path

import msgspec

from puzzlehand.baba.ini import read_ini
from puzzlehand.baba.levels.metadata import WORLD_FILE
from puzzlehand.baba.live.errors import StateMissing, StateUnchanged
from puzzlehand.baba.live.installation import Installation
from puzzlehand.baba.live.mods import PROBE

_ORIGINAL_SECTIONS = ("agent_probe", "codex_probe")
_POLL_SECONDS = 0.05


class ProbeEntries(msgspec.Struct, frozen=True):
    path: Path
    written_at: float
    entries: dict[str, str]


def find_report(installation: Installation, world: str) -> ProbeEntries | None:
    for path, names in (
        (installation.mailbox / "probe.ini", (PROBE.section,)),
        (installation.world_folder(world) / WORLD_FILE, _ORIGINAL_SECTIONS),
    ):
        sections = read_ini(path) if path.is_file() else {}
        for name in names:
            if sections.get(name, {}).get("loaded"):
                return ProbeEntries(path, path.stat().st_mtime, sections[name])
    return None


def await_report(
    installation: Installation, world: str, after: float, timeout: float
) -> ProbeEntries:
    """The first report that was written after that time."""
    deadline = time.monotonic() + timeout
    while not ((found := find_report(installation, world)) and found.written_at > after):
        if time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        elif found:
            raise StateUnchanged(
                f"The probe's report in {found.path} is stale.", "Enter or restart a level."
            )
        elif PROBE.copies_in(installation):
            raise StateMissing(
                "The probe is installed, but has written nothing.",
                "Restart the game; if it stays silent, this build does not run mods from there.",
            )
        else:
            raise StateMissing(
                "No probe has reported.",
                "Run `puzzlehand baba install-exporter --probe`, then restart the game.",
            )
    return found
