"""The journal file: append-only JSON Lines, each ending in a hash of all that came before."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.core.errors import Error
from puzzlehand.core.limits import check_format
from puzzlehand.runs.events import FORMAT, Event, Header

FILE_NAME = "journal.jsonl"
BENCH_FILE = "bench.json"
"""What a bench's folder holds in place of a journal."""

_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
_DECODER = msgspec.json.Decoder(Event)
_SEAL = b',"chain":"%s"}'
_CHAIN_LENGTH = 16
_SEAL_LENGTH = len(_SEAL % (b"0" * _CHAIN_LENGTH))


class JournalError(Error):
    """A journal that was edited or damaged."""


class JournalUnwritable(Error):
    """The disk is full, or may not be written."""


class Cursor(msgspec.Struct, frozen=True):
    """A point just after a line."""

    offset: int = 0
    line: int = 0
    chain: str = ""


class _Versioned(msgspec.Struct):
    format: int = FORMAT


class Journal:
    """Anyone may read. A writer must hold the run's lock."""

    def __init__(self, run_folder: Path) -> None:
        self.path = run_folder / FILE_NAME
        self.torn = False
        """Whether the last read ended at a line that a crash cut short."""

    def read(self, after: Cursor | None = None) -> Iterator[tuple[Event, Cursor]]:
        """Yield the events after a point, checking the chain."""
        cursor = after or Cursor()
        self.torn = False
        try:
            with self.path.open("rb") as file:
                file.seek(cursor.offset)
                for raw in file:
                    line = raw.rstrip(b"\r\n")
                    if not line:
                        cursor = Cursor(cursor.offset + len(raw), cursor.line + 1, cursor.chain)
                        continue
                    chain = _link(cursor.chain, line[:-_SEAL_LENGTH] + b"}")
                    intact = line.endswith(_SEAL % chain.encode())
                    if not intact and not raw.endswith(b"\n"):
                        self.torn = True
                        return
                    event = self._decode(line, cursor, intact)
                    cursor = Cursor(cursor.offset + len(raw), cursor.line + 1, chain)
                    yield event, cursor
        except FileNotFoundError:
            return
        except OSError as error:
            raise Error(f"Cannot read {self.path}: {error.strerror}.") from None

    def header(self) -> Header | None:
        return next((event for event, _ in self.read() if isinstance(event, Header)), None)

    def select(self, kinds: Sequence[Any], after_chain: str = "") -> Iterator[tuple[Event, str]]:
        """The events of a few kinds after a line, with their hashes, without decoding the rest."""
        tags = "|".join(kind.__struct_config__.tag for kind in kinds)
        wanted = re.compile(rb'\n(\{"type":"(?:%s)",[^\r\n]*)\r?(?=\n)' % tags.encode())
        with self.path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
            start = max(0, data.rfind(_SEAL % after_chain.encode())) if after_chain else 0
            found = wanted.findall(data, start)
        for line in found:
            try:
                event = _DECODER.decode(line)
            except _UNREADABLE as error:
                raise JournalError(f"{self.path} has a damaged line: {error}.") from None
            yield event, line[-2 - _CHAIN_LENGTH : -2].decode()

    def holds(self, cursor: Cursor) -> bool:
        """Whether the file still has this line at this point."""
        with suppress(OSError), self.path.open("rb") as file:
            start = file.seek(max(0, cursor.offset - _SEAL_LENGTH - 2))
            ending = file.read(cursor.offset - start)
            whole = start + len(ending) == cursor.offset
            return whole and ending.rstrip(b"\r\n").endswith(_SEAL % cursor.chain.encode())
        return False

    def append(self, events: Sequence[Event], end: Cursor, *, sync: bool = True) -> Cursor:
        """Put events on disk after `end`, replacing any torn line: all of them, or none.

        Without `sync` they survive a kill, but a power cut only after a later append with it.
        """
        chain, data = end.chain, bytearray()
        for event in events:
            body = msgspec.json.encode(event)
            chain = _link(chain, body)
            data += body[:-1] + _SEAL % chain.encode() + b"\n"
        try:
            offset = self._write_at(end.offset, bytes(data), sync)
        except OSError as error:
            raise JournalUnwritable(
                f"Cannot write {self.path}: {error.strerror}. The move was refused and the run "
                "is as it was; make room or allow writing, then try again."
            ) from None
        self.torn = False
        return Cursor(offset, end.line + len(events), chain)

    def _write_at(self, offset: int, data: bytes, sync: bool) -> int:
        with self.path.open("a+b", buffering=0) as file:
            file.seek(max(0, offset - 1))
            if offset and file.read(1) != b"\n":
                data = b"\n" + data
            file.truncate(offset)
            try:
                unwritten = memoryview(data)
                while unwritten:
                    unwritten = unwritten[file.write(unwritten) :]
                if sync:
                    os.fsync(file.fileno())
            except OSError:
                file.truncate(offset)
                raise
        return offset + len(data)

    def _decode(self, line: bytes, before: Cursor, intact: bool) -> Event:
        place = f"{self.path}, line {before.line + 1}"
        if not before.chain:
            with suppress(*_UNREADABLE):
                found = msgspec.json.decode(line, type=_Versioned).format
                check_format(self.path, "journal", found, FORMAT)
        if not intact:
            raise JournalError(
                f"{place} does not match its hash: the journal was edited or damaged. Restore "
                "the file, or start another run with set_current_run_id."
            )
        try:
            event: Event = _DECODER.decode(line)
        except _UNREADABLE as error:
            raise JournalError(f"{place}: {error}. A later release may read it.") from None
        if isinstance(event, Header) == bool(before.chain):
            raise JournalError(f"{place}: a journal has one header, on its first line.")
        return event


def _link(chain: str, body: bytes) -> str:
    return hashlib.sha256(chain.encode() + body).hexdigest()[:_CHAIN_LENGTH]
