"""What the bench knows of a client: how to start it sealed, and how to read what it prints."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.bench.agents.handout import SERVER, Handout, Invocation
from puzzlehand.runs.events import Usage
from puzzlehand.runs.plan import Agent
from puzzlehand.runs.transcript import Entry

Line = dict[str, Any]

REPLY_CUT_SHORT = "The reply reached the model's output token limit."
_TOOL_PREFIX = re.compile(rf"^(mcp_+)?{SERVER}_+")


class Reader:
    """Turns one start of a client into a transcript, and adds up what it spent."""

    def __init__(self) -> None:
        self.usage = Usage()
        self.model: str | None = None
        self.version: str | None = None
        self.reached_max_cost = False

    @staticmethod
    def recognises(line: Line) -> bool:
        """Whether only this client would print such a line."""
        raise NotImplementedError

    def read(self, line: Line) -> Iterable[Entry]:
        raise NotImplementedError

    def read_text(self, line: str) -> Iterable[Entry]:
        """A line that is not JSON."""
        return ()

    def finish(self, home: Path) -> Iterable[Entry]:
        """Once it has ended: what it held back, or left only in the files of its home."""
        return ()


class Recipe(msgspec.Struct, frozen=True, kw_only=True):
    invoke: Callable[[Agent, Handout], Invocation]
    reader: type[Reader]
    usual_model: Callable[[], object]
    """The one that the user's settings name. It goes with their login, so it is carried over."""
    gives_cost: bool
    takes_effort: bool = True
    runs_code: bool = False


def tool_name(as_the_client_has_it: str) -> str:
    return _TOOL_PREFIX.sub("", as_the_client_has_it)


def text_of(content: object) -> str:
    """Of a tool's result: a string, or MCP's list of parts."""
    if not isinstance(content, list):
        return str(content or "")
    return "\n".join(part.get("text", f"[{part.get('type')}]") for part in content)


def option(flag: str, value: object) -> list[str]:
    return [] if value is None else [flag, str(value)]


def parse_line(text: str | bytes) -> Line | None:
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        return msgspec.json.decode(text, type=Line)
    return None


def lines_in(folder: Path, pattern: str) -> Iterator[Line]:
    for path in sorted(folder.glob(pattern)):
        with path.open("rb") as file:
            yield from filter(None, map(parse_line, file))
