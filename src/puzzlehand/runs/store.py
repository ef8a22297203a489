"""Where one run is kept: its journal, its lock and its other files. A folder, or memory."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.core.files import read_bytes, replace_file
from puzzlehand.core.locks import PATIENCE, file_lock
from puzzlehand.runs.events import Called, Event
from puzzlehand.runs.journal import FILE_NAME, Cursor, Journal

_PACKED_AT = 16_000  # bytes; a trainer holds thousands of journals, and they shrink to a fifth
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
        self._journal = _MemoryJournal(folder)
        self._files: dict[str, bytes] = {}

    def open_journal(self) -> Journal:
        return self._journal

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

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._packed: list[bytes] = []
        self._recent = bytearray()
        self._recent_offset = 0

    def read(self, after: Cursor | None = None) -> Iterator[tuple[Event, Cursor]]:
        cursor = after or Cursor()
        if cursor.offset < self._recent_offset:
            unread = b"".join([*map(zlib.decompress, self._packed), self._recent])[cursor.offset :]
        else:
            unread = bytes(self._recent[cursor.offset - self._recent_offset :])
        for line in unread.splitlines(keepends=True):
            cursor = Cursor(cursor.offset + len(line), cursor.line + 1)
            yield _DECODER.decode(line), cursor

    def select(self, kinds: Sequence[Any], after_chain: str = "") -> Iterator[tuple[Event, str]]:
        return ((event, "") for event, _ in self.read() if type(event) in kinds)

    def holds(self, cursor: Cursor) -> bool:
        return True

    def append(self, events: Sequence[Event], end: Cursor, *, sync: bool = True) -> Cursor:
        self._recent += _ENCODER.encode_lines(
            [Called("", at=it.at, tick=it.tick) if type(it) is Called else it for it in events]
        )
        offset = self._recent_offset + len(self._recent)
        if len(self._recent) > _PACKED_AT:
            self._packed.append(zlib.compress(self._recent, 1))
            self._recent, self._recent_offset = bytearray(), offset
        return Cursor(offset, end.line + len(events))
