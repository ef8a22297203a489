"""A call's answer, and its text as a model gets it."""

from collections.abc import Mapping
from typing import Any

import msgspec

from puzzlehand.core.errors import Error
from puzzlehand.core.report import Report, error_as_json, lines, pairs, printable

FAULTS = (Error, OSError, UnicodeError)
"""What a call may raise that its model is told of, with `error_for_model`."""

_LONGEST_TEXT = 30_000
_KEPT_ENDING = 3_000  # a verdict and the next step come last


class Reply(msgspec.Struct):
    report: Report
    notices: list[str]
    as_json: bool = False
    hidden: dict[str, str] = {}
    """Names that must not be shown, and what stands in their place."""
    _text: str | None = None

    @property
    def exit_code(self) -> int:
        return self.report.exit_status()

    def render(self) -> str:
        text = self._render()
        for name in sorted(self.hidden, key=len, reverse=True):
            text = text.replace(name, self.hidden[name])
        return text

    def for_model(self) -> str:
        """Cut to a length that clients take. JSON is whole, as half of it would be of no use."""
        text = self.render()
        if self.as_json or len(text) <= _LONGEST_TEXT:
            return text
        start = text[: _LONGEST_TEXT - _KEPT_ENDING].rpartition("\n")[0]
        ending = text[-_KEPT_ENDING:].partition("\n")[2]
        cut = len(text) - len(start) - len(ending)
        advice = "ask for less at a time"
        return f"{start}\n({cut:,} characters cut here; {advice})\n{ending}"

    def _render(self) -> str:
        notices = list(dict.fromkeys(self.notices))
        if self.as_json:
            value = self.report.json_value()
            if notices:
                value = msgspec.to_builtins(value, enc_hook=str) | {"notices": notices}
            return printable(msgspec.json.encode(value, enc_hook=str).decode())
        if self._text is None:
            self._text = printable(self.report.text())
        return lines([*(pairs(notice=it) for it in notices), self._text]) if notices else self._text


def error_for_model(error: Exception, arguments: Mapping[str, Any]) -> str:
    """For a call that raised, and so has no reply."""
    if arguments.get("raw_json") in (True, "true"):
        return error_as_json(str(error), error.exit_code if isinstance(error, Error) else 1)
    return f"error: {error}"
