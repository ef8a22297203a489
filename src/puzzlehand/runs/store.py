"""Where one run is kept: its journal, its lock and its other files. A folder, or memory."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.core.files import read_bytes, replace_file
from puzzlehand.core.locks import PATIENCE, file_lock
from puzzlehand.runs.events import Called, Event
from puzzlehand.runs.journal import FILE_NAME, Cursor, Journal

_ENCODER = msgspec.json.Encoder()
_DECODER = msgspec.json.Decoder(Event)


class RunStore:
    """A file's `name` is its path within the run's folder."""

    is_shared = True
    """Whether others can watch the run, and use it, while a call goes on."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def open_journal(self) -> Journal:
        return Journal(self.folder)

    def lock(self, patience: float = PATIENCE) -> AbstractContextManager[None]:
        return file_lock(self.folder / ".lock", f"run {self.folder.name}", patience)

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def read(self, name: str) -> bytes:
        return read_bytes(self.folder / name)

    def write(self, name: str, data: bytes, *, sync: bool = True) -> None:
        replace_file(self.folder / name, data, sync=sync)


class MemoryStore(RunStore):
    """Its folder is only a name, for the replies that show one."""

    is_shared = False

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._lines = bytearray()
        self._files: dict[str, bytes] = {}

    def open_journal(self) -> Journal:
        return _MemoryJournal(self.folder, self._lines)

    def lock(self, patience: float = PATIENCE) -> AbstractContextManager[None]:
        return nullcontext()

    def has(self, name: str) -> bool:
        return name == FILE_NAME or name in self._files

    def read(self, name: str) -> bytes:
        return self._files[name]

    def write(self, name: str, data: bytes, *, sync: bool = True) -> None:
        self._files[name] = data


class _MemoryJournal(Journal):
    """Nobody can edit it or view it, so it has no hashes, and no call's arguments or reply."""

    def __init__(self, folder: Path, lines: bytearray) -> None:
        super().__init__(folder)
        self._lines = lines

    def read(self, after: Cursor | None = None) -> Iterator[tuple[Event, Cursor]]:
        cursor = after or Cursor()
        for line in self._lines[cursor.offset :].splitlines(keepends=True):
            cursor = Cursor(cursor.offset + len(line), cursor.line + 1)
            yield _DECODER.decode(line), cursor

    def select(self, kinds: Sequence[Any], after_chain: str = "") -> Iterator[tuple[Event, str]]:
        return ((event, "") for event, _ in self.read() if type(event) in kinds)

    def holds(self, cursor: Cursor) -> bool:
        return True

    def append(self, events: Sequence[Event], end: Cursor, *, sync: bool = True) -> Cursor:
        self._lines += _ENCODER.encode_lines(
            [Called("", at=it.at, tick=it.tick) if type(it) is Called else it for it in events]
        )
        return Cursor(len(self._lines), end.line + len(events))
