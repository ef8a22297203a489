"""The game's INI dialect, used by its saves, its settings and its levels' `.ld` files."""

from pathlib import Path

from puzzlehand.core.files import read_text

Ini = dict[str, dict[str, str]]


def parse_ini(text: str) -> Ini:
    """Names of sections and keys come trimmed and in lower case, and values as written.

    Repeated sections merge, and the last value wins.
    """
    sections: Ini = {}
    section: dict[str, str] = {}
    for line in text.removeprefix("\ufeff").replace("\r", "\n").split("\n"):
        bare = line.strip()
        if bare.startswith("[") and bare.endswith("]"):
            section = sections.setdefault(bare[1:-1].strip().lower(), {})
        elif "=" in line:
            key, _, value = line.partition("=")
            section[key.strip().lower()] = value
    return sections


def read_ini(path: Path) -> Ini:
    """Bytes that are not UTF-8 are replaced: the game accepts them in names and signs."""
    return parse_ini(read_text(path, errors="replace"))


def whole_number(text: str | None) -> int | None:
    """The game writes some integers as `3.0`."""
    try:
        return int(float(text or ""))
    except (ValueError, OverflowError):
        return None
