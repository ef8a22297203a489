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
FIELDS = ("name", "par", "depth", "band", "origin")

_VERSION_LINE = re.compile(r"puzzlehand\s+(\w+)\s+(\d{1,6})", re.IGNORECASE)
_FILLED_LINE = re.compile(r"\S.*")
_FIELD = re.compile(r"([A-Za-z]+)\s*:\s*(.*)")
_COUNT = re.compile(r"[1-9][0-9]{0,8}")
_SEEDED_NAME = re.compile(r"(Easy|Medium|Hard) [0-9]+-([0-9]{1,9})")
_GENERATED = "generated"


class TextLevel(msgspec.Struct, frozen=True):
    fields: dict[str, str]
    rows: list[tuple[int, str]]
    """The game's own lines with their line numbers, trimmed, without blanks and comments."""

    @property
    def name(self) -> str:
        name = self.fields.get("name", "")
        return name_without_seed(name) if self._is_generated else name

    @property
    def par(self) -> int | None:
        return int(self.fields["par"]) if "par" in self.fields else None

    @property
    def par_proven(self) -> bool:
        return self._is_generated and "par" in self.fields

    @property
    def depth(self) -> int | None:
        return int(self.fields["depth"]) if "depth" in self.fields else None

    @property
    def band(self) -> str | None:
        return self.fields.get("band", "").lower() or None

    @property
    def _is_generated(self) -> bool:
        return self.fields.get("origin", "").lower().startswith(_GENERATED)


def name_without_seed(name: str) -> str:
    """Release 0.1 named generated levels `Hard SEED-INDEX`, and agents see names."""
    seeded = _SEEDED_NAME.fullmatch(name)
    return f"{seeded[1]} {int(seeded[2]) + 1}" if seeded else name


def generated_origin(seed: int, index: int) -> str:
    return f"{_GENERATED} (seed {seed}, index {index})"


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
        if key in ("par", "depth") and not _COUNT.fullmatch(value):
            raise InputError(f"{place}: {key} is {value!r}; give a whole number above 0.")
        fields[key] = value
    return TextLevel(fields, rows)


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
