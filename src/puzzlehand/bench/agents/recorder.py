"""Takes what an agent's program prints: keeps it without keys, and follows how the model fares."""

import re
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec

from puzzlehand.bench.agents.clients import RECIPES
from puzzlehand.bench.agents.clients.own_format import OwnFormat
from puzzlehand.bench.agents.clients.recipe import Reader, parse_line
from puzzlehand.bench.redaction import Redactor
from puzzlehand.runs.events import Spent, Usage
from puzzlehand.runs.transcript import FILE_NAME, Entry, append_transcript

LOG_NAME = "agent.log"

_LONGEST_LOG = 16 * 2**20
_LONGEST_TRANSCRIPT = 64 * 2**20
_LONGEST_LINE = 8 * 2**20
_LONGEST_ERROR = 500
_READERS: list[type[Reader]] = [OwnFormat, *(recipe.reader for recipe in RECIPES.values())]
_ODD_LINE = (LookupError, TypeError, AttributeError, ValueError, RecursionError, OSError)
"""A client's format is not ours to rely on. What cannot be read is still in the log."""
_OUT_OF_TOKENS = re.compile(
    r"prompt is too long|context.?(window|length|overflow)|exceeds the maximum number of tokens"
    r"|output token (limit|maximum)",
    re.I,
)
_PROVIDERS_FAULT = re.compile(
    r"(?<![\d,.])(429|50[0234]|529)(?!,?\d| tokens)|rate.?limit|overloaded|quota", re.I
)
"""A provider may speak of tokens too, as in a limit on tokens a minute."""
_LOGIN_REFUSED = re.compile(r"\b40[13]\b")


class Recorder:
    def __init__(self, kind: str, folder: Callable[[], Path], redactor: Redactor) -> None:
        """`folder` gives that of the trial in play. A command may print any format that we know."""
        self.reader: Reader | None = RECIPES[kind].reader() if kind in RECIPES else None
        self.errors: list[str] = []
        """Those since the model last answered."""
        self.model_answered = False
        self.last_line = ""
        self._folder = folder
        self._redactor = redactor
        self._trial, self._usage_before = folder(), Usage()
        self._writing = threading.RLock()

    @property
    def is_out_of_tokens(self) -> bool:
        return any(
            _OUT_OF_TOKENS.search(it) and not _PROVIDERS_FAULT.search(it) for it in self.errors
        )

    @property
    def is_refused_login(self) -> bool:
        """Not at the first refusal, as a client may then renew its token."""
        return sum(bool(_LOGIN_REFUSED.search(error)) for error in self.errors) >= 3

    def follow(self, stream: IO[bytes]) -> None:
        with stream:
            while data := stream.readline(_LONGEST_LINE):
                self.take(data.decode(errors="replace"))

    def take(self, text: str) -> None:
        with self._writing:
            clean = self._redactor.text(text)
            log = self._folder() / LOG_NAME
            with suppress(OSError), log.open("ab") as file:
                if file.tell() < _LONGEST_LOG:
                    file.write(clean.encode())
            if (line := parse_line(text)) is None:
                self.last_line = clean.strip()[:_LONGEST_ERROR] or self.last_line
            elif self.reader is None:
                self.reader = next((each() for each in _READERS if each.recognises(line)), None)
            if reader := self.reader:
                self.add(reader.read_text(text.strip()) if line is None else reader.read(line))

    def note_answer(self) -> None:
        """The model has spoken or called a tool, so the errors before that have passed."""
        self.errors, self.model_answered = [], True

    def add(self, entries: Iterable[Entry]) -> None:
        with self._writing:
            for entry in self._clean(entries):
                if entry.kind == "error":
                    self.errors = [*self.errors, " ".join(entry.text.split())[:_LONGEST_ERROR]]
                elif entry.kind in ("reasoning", "message", "call"):
                    self.note_answer()
                self._store(entry)

    def finish(self, home: Path) -> None:
        """What comes to light only now is older than any error that stands."""
        with self._writing, suppress(*_ODD_LINE):
            for entry in self._clean(self.reader.finish(home) if self.reader else ()):
                self._store(entry)

    def spent(self) -> Spent | None:
        """None if the program told nothing, or nothing that a journal could hold."""
        if reader := self.reader:
            spent = Spent(reader.usage, reader.model, reader.version)
            with suppress(*_ODD_LINE, OverflowError):
                spent = msgspec.json.decode(self._redactor.text(_json(spent)), type=Spent)
                counts = filter(None, msgspec.structs.astuple(spent.usage))
                if spent.usage != Usage() or spent.model:
                    return spent if all(0 <= count < 2**53 for count in counts) else None
        return None

    def _clean(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        with suppress(*_ODD_LINE):
            for entry in entries:
                yield msgspec.convert(self._redactor.value(msgspec.to_builtins(entry)), Entry)

    def _store(self, entry: Entry) -> None:
        path = self._folder() / FILE_NAME
        with suppress(*_ODD_LINE):
            entry = msgspec.structs.replace(entry, usage=self._usage_on(path.parent))
        with suppress(OSError):
            if not path.exists() or path.stat().st_size < _LONGEST_TRANSCRIPT:
                append_transcript(path.parent, [entry])

    def _usage_on(self, trial: Path) -> Usage | None:
        """So far, for whoever follows the transcript."""
        total = (
            msgspec.convert(msgspec.structs.asdict(self.reader.usage), Usage)
            if self.reader
            else Usage()
        )
        if trial != self._trial:
            self._trial, self._usage_before = trial, total
        earlier = (it and -it for it in msgspec.structs.astuple(self._usage_before))
        return total + Usage(*earlier) if total != Usage() else None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
