"""A trial's transcript laid among its journal's calls: what the model said before each."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from math import inf
from pathlib import Path

import msgspec

from puzzlehand.results.standings import file_stamp
from puzzlehand.runs.events import Usage
from puzzlehand.runs.transcript import FILE_NAME, Entry, Kind, read_transcript
from puzzlehand.viewer.timeline import GONE, Call, Timeline, shown_arguments

_EXCERPT = 240
_EXCERPTS_A_CALL = 4


class Said(msgspec.Struct, omit_defaults=True):
    kind: Kind
    text: str
    tool: str = ""
    """Of a call that the journal lacks, such as one of the client's own tools, or its result."""
    failed: bool = False


class Exchange(msgspec.Struct, omit_defaults=True):
    """The texts of one call in full, which the page asks for when that call is on show."""

    said: list[Said] = []
    reply: str = ""
    thought: Said | None = None
    """The latest reasoning or message, which may have come before an earlier call."""
    usage: Usage | None = None
    """Up to this call."""


class Transcript:
    """The file, read as it grows."""

    def __init__(self, folder: Path) -> None:
        self.entries: list[Entry] = []
        self.size = 0
        self._folder = folder

    def refresh(self) -> None:
        size = file_stamp(self._folder / FILE_NAME)[0]
        if size < self.size:
            self.entries, self.size = [], 0
        if size > self.size:
            entries, self.size = read_transcript(self._folder, self.size)
            self.entries += entries


class Conversation:
    """What was said after the last call belongs to one more, which has no tool."""

    def __init__(self, timeline: Timeline, entries: Sequence[Entry]) -> None:
        self._timeline = timeline
        self._said: dict[int, list[Said]] = defaultdict(list)
        self._thoughts: list[tuple[int, Said]] = []
        self._usages = [(each.call, each.at, each.usage) for each in timeline.spending]
        for number, entry, is_journalled in _placed(entries, timeline.calls):
            if entry.usage:
                self._usages.append((number, entry.at, timeline.spent_by(entry.at) + entry.usage))
            if not is_journalled:
                self._said[number].append(said := _said(entry))
                if entry.kind in ("reasoning", "message"):
                    self._thoughts.append((number, said))
        self._usages.sort(key=lambda each: each[:2])
        self.call_count = len(timeline.calls) + (len(timeline.calls) in self._said)

    def calls_about(self, frames: range, margin: int) -> range:
        numbers = self._timeline.calls_about(frames, margin)
        is_to_the_end = numbers.stop == len(self._timeline.calls)
        return range(numbers.start, self.call_count) if is_to_the_end else numbers

    def listed(self, number: int) -> dict[str, object]:
        """A call for the list beside a replay, with the first words of what led to it."""
        calls, latest = self._timeline.calls, len(self._timeline.frames) - 1
        listed: dict[str, object] = msgspec.to_builtins(
            calls[number] if number < len(calls) else Call(latest, latest)
        )
        if said := self._said.get(number):
            listed["said"] = [_excerpt(each) for each in said[-_EXCERPTS_A_CALL:]]
        return listed

    def exchange(self, number: int) -> Exchange:
        thoughts = bisect_right(self._thoughts, number, key=lambda each: each[0])
        usages = bisect_right(self._usages, number, key=lambda each: each[0])
        return Exchange(
            said=self._said.get(number, []),
            reply=self._timeline.replies.get(number, ""),
            thought=self._thoughts[thoughts - 1][1] if thoughts else None,
            usage=self._usages[usages - 1][2] if usages else None,
        )


def _placed(entries: Sequence[Entry], calls: Sequence[Call]) -> Iterator[tuple[int, Entry, bool]]:
    """Each entry with the number of the call that it led to, and whether the journal has it too.

    A client may report a thought after the call that followed from it, so the time decides only
    between the calls that both files have.
    """
    journalled = _journal_numbers(entries, calls)
    ahead = deque(
        number for index, number in sorted(journalled.items()) if entries[index].kind == "call"
    )
    last = len(calls) - (bool(calls) and (calls[-1].tool in ("", GONE)))
    reached = 0
    for index, entry in enumerate(entries):
        if index not in journalled:
            by_time = bisect_right(calls, entry.at, key=lambda call: call.at)
            reached = max(reached, min(by_time, ahead[0] if ahead else last))
            yield reached, entry, False
        elif entry.kind == "call":
            reached = max(reached, ahead.popleft() + 1)
            yield journalled[index], entry, True


def _journal_numbers(entries: Sequence[Entry], calls: Sequence[Call]) -> dict[int, int]:
    """For the index of each call and result that the journal has too, the number of its call."""
    unclaimed: dict[str, deque[int]] = defaultdict(deque)
    for number, call in enumerate(calls):
        unclaimed[call.tool].append(number)
    journalled = {}
    for began, index, result in _transcribed_calls(entries):
        numbers = unclaimed[entries[index].tool]
        while numbers and calls[numbers[0]].at < began:
            numbers.popleft()
        # One that the client refused by itself had its result before any such call was answered.
        if numbers and calls[numbers[0]].at <= (inf if result is None else entries[result].at):
            journalled[index] = numbers.popleft()
            if result is not None:
                journalled[result] = journalled[index]
    return journalled


def _transcribed_calls(entries: Sequence[Entry]) -> list[tuple[float, int, int | None]]:
    """For each call: when its agent was started, its index, and that of its result."""
    began, starts, results = -inf, {}, {}
    waiting: dict[str, deque[int]] = defaultdict(deque)
    for index, entry in enumerate(entries):
        if entry.kind == "prompt":
            began = entry.at
            waiting.clear()
        elif entry.kind == "call":
            starts[index] = began
            waiting[entry.tool].append(index)
        elif entry.kind == "result" and waiting[entry.tool]:
            results[waiting[entry.tool].popleft()] = index
    return [(began, index, results.get(index)) for index, began in starts.items()]


def _said(entry: Entry) -> Said:
    given = (f"{name} {value}" for name, value in shown_arguments(entry.arguments).items())
    return Said(entry.kind, entry.text or " · ".join(given), entry.tool, entry.failed)


def _excerpt(said: Said) -> Said:
    is_long = len(said.text) > _EXCERPT
    return msgspec.structs.replace(said, text=said.text[:_EXCERPT] + "…") if is_long else said
