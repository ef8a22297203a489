"""Typed results. Text and JSON are two renderings of the same result."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import msgspec

T = TypeVar("T")

_STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""Controls, but for tab and newline, and the marks that reverse text."""


class Report(msgspec.Struct, kw_only=True):
    """By default, one `key=value` line a field, leaving out those that are None."""

    def text(self) -> str:
        fields = msgspec.structs.asdict(self)
        return lines(pairs(**{key: value}) for key, value in fields.items() if value is not None)

    def json_value(self) -> object:
        fields = msgspec.structs.asdict(self).items()
        return {key: it.json_value() if isinstance(it, Report) else it for key, it in fields}

    def png(self) -> bytes | None:
        """A picture to send beside the text."""
        return None

    def exit_status(self) -> int:
        """0 done, 1 failed check, 2 refused, 3 budget spent."""
        return 0


def printable(text: str) -> str:
    """Text that cannot steer a terminal. The escapes are JSON's, so JSON keeps its meaning."""
    return _STEERING.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def par_text(par: int | None, proven: bool) -> str:
    """Par for a person, who must be told whether a shorter route may exist."""
    return f"{par} {'proven' if proven else 'unproven'}" if par else "unknown"


def show(value: object) -> str:
    """A value as the originals print it, on one line."""
    if type(value) is int or (type(value) is str and value.isprintable()):
        return str(value)
    if isinstance(value, list | tuple):
        return "; ".join(map(show, value)) or "<none>"
    if isinstance(value, float):
        return str(round(value, 3))
    return printable(" ".join(str(value).splitlines()))


def flag(value: bool) -> str:
    """Guard and diagnostic flags print in lower case."""
    return "true" if value else "false"


def pairs(**values: object) -> str:
    return " ".join([f"{key}={show(value)}" for key, value in values.items()])


def lines(parts: Iterable[Report | str | None]) -> str:
    """Join the parts that have something to say."""
    texts = [part.text() if isinstance(part, Report) else part for part in parts]
    return "\n".join(filter(None, texts))


def capped(items: Sequence[T], limit: int) -> tuple[list[T], int]:
    """The first `limit` items, or all for 0, and how many that leaves out."""
    shown = list(items[: limit or None])
    return shown, len(items) - len(shown)


def section(title: str, rows: Sequence[str], cut: int = 0) -> str:
    body = [f"  {row}" for row in rows] + ([f"  ({cut} more not shown)"] if cut else [])
    return "\n".join([f"{title}:", *body]) if body else f"{title}: <none>"


def table(rows: Sequence[Mapping[str, object]]) -> str:
    """Aligned columns, leaving out any that is empty."""
    columns = [
        [title, *("-" if row[title] is None else show(row[title]) for row in rows)]
        for title in rows[0]
        if any(row[title] is not None for row in rows)
    ]
    widths = [max(map(len, column)) for column in columns]
    padded = [[cell.ljust(width) for cell in it] for it, width in zip(columns, widths, strict=True)]
    return "\n".join("  ".join(cells).rstrip() for cells in zip(*padded, strict=True))


def error_as_json(message: str, exit_code: int) -> str:
    """What a caller who asked for JSON gets in place of a report."""
    text = message.encode(errors="replace").decode()
    return printable(msgspec.json.encode({"error": text, "exit_code": exit_code}).decode())
