"""The frame that both games' text levels share: a version line, fields, then the game's rows.

    puzzlehand baba 1
    name: First steps
    par: 6

    ...rows...

A line that starts with `//` is a comment.
"""

import re
from collections.abc import Iterable, Iterator

import msgspec

from puzzlehand.core.errors import InputError, LimitError
from puzzlehand.core.limits import MAX_SIDE, check_format

FORMAT = 1
SUFFIX = ".txt"
FIELDS = ("name", "par", "band", "origin")

_VERSION_LINE = re.compile(r"puzzlehand\s+(\w+)\s+(\d{1,6})", re.IGNORECASE)
_FILLED_LINE = re.compile(r"\S.*")
_FIELD = re.compile(r"([A-Za-z]+)\s*:\s*(.*)")


class TextLevel(msgspec.Struct, frozen=True):
    fields: dict[str, str]
    par: int | None
    rows: list[tuple[int, str]]
    """The game's own lines with their line numbers, trimmed, without blanks and comments."""


def game_of(text: str) -> str | None:
    """The game that a text level names, or None if this is not one."""
    _, first = next(content_lines(text), (0, ""))
    version = _VERSION_LINE.fullmatch(first)
    return version[1].lower() if version else None


def parse(text: str, source: object, game: str, extra_fields: tuple[str, ...] = ()) -> TextLevel:
    lines = content_lines(text)
    number, first = next(lines, (1, ""))
    version = _VERSION_LINE.fullmatch(first)
    if not version or version[1].lower() != game:
        raise InputError(f"{source}, line {number}: expected 'puzzlehand {game} {FORMAT}' here.")
    check_format(source, "text level", int(version[2]), FORMAT)

    known = FIELDS + extra_fields
    fields: dict[str, str] = {}
    rows: list[tuple[int, str]] = []
    for number, line in lines:
        field = _FIELD.fullmatch(line)
        if not field:
            rows.append((number, line))
            check_extent(source, len(rows))
            continue
        key, value = field[1].lower(), field[2]
        place = f"{source}, line {number}"
        if key not in known:
            raise InputError(f"{place}: unknown field {key!r}. Fields: {', '.join(known)}.")
        if key in fields:
            raise InputError(f"{place}: {key!r} is given twice. Keep one.")
        if key == "par" and not re.fullmatch(r"[1-9][0-9]{0,8}", value):
            raise InputError(f"{place}: par is {value!r}; give a whole number above 0.")
        fields[key] = value
    return TextLevel(fields, int(fields["par"]) if "par" in fields else None, rows)


def write(game: str, fields: dict[str, object], rows: Iterable[str]) -> str:
    header = [f"{key}: {value}" for key, value in fields.items() if value not in (None, "")]
    return "\n".join([f"puzzlehand {game} {FORMAT}", *header, "", *rows, ""])


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, numbered and trimmed. Read only as needed."""
    number, counted_to = 1, 0
    for line in _FILLED_LINE.finditer(text):
        number += text.count("\n", counted_to, line.start())
        counted_to = line.end()
        if not line[0].startswith("//"):
            yield number, line[0].rstrip()


def check_extent(source: object, cells: int) -> None:
    """Stop reading a grid far too tall or wide. Leaves room for a border, and for exact errors."""
    if cells > 2 * MAX_SIDE:
        raise LimitError(f"{source} is over the limit of {MAX_SIDE} cells a side.")
