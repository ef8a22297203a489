"""Copying audited runs to another home, with what they say of this machine taken out."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from puzzlehand.core.errors import Error
from puzzlehand.core.files import read_bytes, replace_file
from puzzlehand.runs.events import Called, Event, Header, PackMoved, Upgraded
from puzzlehand.runs.journal import Cursor, Journal
from puzzlehand.runs.scorecard import Scorecard
from puzzlehand.runs.transcript import FILE_NAME as TRANSCRIPT_FILE
from puzzlehand.runs.transcript import read_transcript

T = TypeVar("T")
Change = Callable[[Any], Any]

_NAME = r"[\w.@+~-]+"
_SPACED_NAME = rf"{_NAME}(?:[ ]{_NAME}){{0,3}}"
_FOLDERS = re.compile(
    rf"""(?<![\w./\\])(?:
        (?<=["'])~?(?:/{_SPACED_NAME})+/(?={_SPACED_NAME}["'])  # quoted, so spaces are its own
      | (?:[A-Za-z]:|~)(?:[/\\]+Users[/\\]+{_SPACED_NAME}|[/\\]+{_NAME})+[/\\]+
      | (?:file://)?(?<!:(?=//))(?:/+{_NAME})+/+
    )(?=[\w.])""",
    re.VERBOSE,
)
"""The folders of an absolute path, up to its last name. With no drive, backslashes make no path."""
_NOT_IN_A_FILE_NAME = re.compile(r'[\\:*?"<>|\x00-\x1f]')


def require_sound(card: Scorecard, what: str) -> None:
    """A copy is hashed afresh, which must not make a damaged journal look whole."""
    if invalid := next((trial for trial in card.trials if trial.status == "invalid"), None):
        raise Error(f"{card.conditions.run_id} cannot be {what}: {invalid.detail}")


def paths_in(header: Header) -> list[str | None]:
    return [header.pack, header.campaign.save_file if header.campaign else None]


def without_paths(folders: Iterable[str | Path | None]) -> Callable[[str], str]:
    """Cuts each path in a text down to its last name. `folders` may hold spaces."""
    known = {str(it) for it in folders if it and os.path.isabs(it) and Path(it).name}  # noqa: PTH117
    longest_first = sorted(known | {str(Path.home())} - {os.sep}, key=len, reverse=True)
    names = "|".join(map(re.escape, longest_first)) or "(?!)"
    ours = re.compile(rf"(?:{names})(?![\w-])")

    def shorten(found: re.Match[str]) -> str:
        return "~" if found[0] == str(Path.home()) else Path(found[0]).name

    return lambda text: _FOLDERS.sub("", ours.sub(shorten, text))


def rewritten(value: T, change: Change | None) -> T:
    """A struct with `change` applied to every text and object in it."""
    if change is None:
        return value

    def visit(part: Any) -> Any:
        if isinstance(part, dict):
            return change({key: visit(each) for key, each in part.items()})
        if isinstance(part, list | tuple):
            return [visit(each) for each in part]
        return change(part) if isinstance(part, str) else part

    return msgspec.convert(visit(msgspec.to_builtins(value)), type(value))


def copy_run(
    source: Path, target: Path, header: Header, change: Change | None, *, boards: bool = True
) -> None:
    """Copy a journal under a new header, and its transcript. Without `boards`, no reply is kept."""
    events: list[Event] = []
    for event, _ in Journal(source).read():
        if isinstance(event, Header):
            events.append(msgspec.structs.replace(header, at=event.at))
            if event.release != header.release:
                events.append(Upgraded(event.release, at=event.at))
        elif isinstance(event, Called) and not boards:
            events.append(rewritten(msgspec.structs.replace(event, reply=""), change))
        elif not isinstance(event, PackMoved):
            events.append(rewritten(event, change))
    if not events:
        return
    target.mkdir(parents=True)
    Journal(target).append(events, Cursor(), sync=False)
    entries = [
        rewritten(entry, change)
        for entry in read_transcript(source)[0]
        if boards or entry.kind != "result"
    ]
    if entries:
        data = msgspec.json.Encoder().encode_lines(entries)
        replace_file(target / TRANSCRIPT_FILE, data, sync=False)


def copy_files(files: Iterable[Path], folder: Path) -> None:
    """Under names that every system takes. A level is found by its content."""
    for file in files:
        name = _NOT_IN_A_FILE_NAME.sub(lambda found: f"%{ord(found[0]):02x}", file.name)
        replace_file(folder / name, read_bytes(file), sync=False)
