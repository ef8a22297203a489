"""Replaying recorded play on the simulator, to find the first turn on which the two differ."""

import gzip
import io
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any

import msgspec

from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.level import BabaLevel, Placement
from puzzlehand.baba.levels.json_board import level_from_board
from puzzlehand.baba.levels.reader import read_level
from puzzlehand.baba.levels.text_format import write_level
from puzzlehand.core.errors import Error, InputError
from puzzlehand.core.files import decode_text, parse_json, read_bytes
from puzzlehand.core.game import Outcome
from puzzlehand.core.hashing import board_hash
from puzzlehand.core.limits import MAX_FILE_BYTES, check_file_size
from puzzlehand.core.moves import parse_route
from puzzlehand.core.report import Report, lines, pairs, section

_Entry = Annotated[str, msgspec.Meta(pattern=r"^[^,]+,\d{1,3},\d{1,3},[0-3]$")]


class Trace(msgspec.Struct, kw_only=True):
    """A route on a JSON `board`, or on a `level` such as `baba/0level`, and what came of it."""

    route: str
    outcome: Outcome | None = None
    """It must come on exactly the last move."""
    turns: list[tuple[list[_Entry], list[_Entry]]] | None = None
    """For each move, the `name,x,y,dir` entries that leave the board and those that join it."""
    board: dict[str, Any] | None = None
    level: str | None = None
    id: str = ""


class BadLine(msgspec.Struct):
    """A line that is no trace. It must not keep the others from being played."""

    id: str
    fault: str
    level: None = None


class Difference(Report, kw_only=True):
    trace: str
    turn: int
    move: str | None
    expected_outcome: Outcome | None
    outcome: Outcome | None
    missing: list[str]
    """Entries that only the trace has."""
    extra: list[str]
    rules: list[str]
    """Those in force when the turn began."""
    expected_board: str
    board: str

    def text(self) -> str:
        outcomes = pairs(expected_outcome=self.expected_outcome, outcome=self.outcome)
        return lines(
            [
                pairs(trace=self.trace, turn=self.turn, move=self.move),
                outcomes if self.outcome != self.expected_outcome else None,
                pairs(missing=self.missing),
                pairs(extra=self.extra),
                section("rules", self.rules),
                self.expected_board and section("trace", self.expected_board.splitlines()),
                section("simulator", self.board.splitlines()),
            ]
        )


class Comparison(Report, kw_only=True):
    traces: int
    differing: list[str]
    unplayable: list[str]
    """Why each of the traces that could not be read or played was left out."""
    first: Difference | None

    def text(self) -> str:
        identical = self.traces - len(self.differing) - len(self.unplayable)
        summary = pairs(traces=self.traces, identical=identical, differing=self.differing)
        return lines([self.first, *(pairs(unplayable=why) for why in self.unplayable), summary])

    def exit_status(self) -> int:
        return 1 if self.differing or self.unplayable else 0


def read_traces(path: Path) -> list[Trace | BadLine]:
    """Read JSON Lines, gzipped or not. The nth trace of a level is called `<level>#<n>`."""
    traces: list[Trace | BadLine] = []
    seen: Counter[str] = Counter()
    for number, line in enumerate(decode_text(_inflated(path), path).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            trace = _parse_trace(line, f"{path}, trace on line {number}")
        except Error as error:
            traces.append(BadLine(f"line {number}", str(error)))
            continue
        stem = trace.level or "board"
        seen[stem] += 1
        trace.id = trace.id or f"{stem}#{seen[stem]}"
        traces.append(trace)
    if not traces:
        raise InputError(f"{path} holds no traces. Give a JSON Lines file with one on each line.")
    if isinstance(traces[0], BadLine) and not seen:
        raise InputError(traces[0].fault)
    return traces


def _parse_trace(line: str, place: str) -> Trace:
    trace = parse_json(line, place, Trace)
    if (trace.board is None) == (trace.level is None):
        raise InputError(f"{place}: give it either a 'board' or a 'level'.")
    if trace.turns is not None and len(trace.turns) != len(parse_route(trace.route)):
        raise InputError(f"{place}: 'turns' needs one item for each move of 'route'.")
    return trace


def compare(traces: Iterable[Trace | BadLine], worlds: Path | None = None) -> Comparison:
    """Replay each trace. `worlds` is the folder in which their levels are found."""
    read = cache(read_level)
    differences: list[Difference] = []
    unplayable = []
    count = 0
    for trace in traces:
        count += 1
        if isinstance(trace, BadLine):
            unplayable.append(trace.fault)
            continue
        if trace.board is None and worlds is None:
            raise InputError(f"{trace.id} is on a game level. Give the game's Data/Worlds folder.")
        try:
            level = (
                read(Path(worlds or "", f"{trace.level}.l"))
                if trace.board is None
                else level_from_board(trace.board, "its board")
            )
            differences += filter(None, [first_difference(trace, level)])
        except Error as error:
            unplayable.append(f"{trace.id}: {error}")
    return Comparison(
        traces=count,
        differing=[difference.trace for difference in differences],
        unplayable=unplayable,
        first=next(iter(differences), None),
    )


def first_difference(trace: Trace, level: BabaLevel) -> Difference | None:
    game = BabaGame(level)
    moves = parse_route(trace.route)
    expected = board_hash(
        level.units
    )  # followers have turned, but the trace has that in its first move
    for turn, move in enumerate(moves, start=1):
        outcome = game.step(move)
        if trace.turns is not None:
            gone, new = (board_hash(map(_placement, part)) for part in trace.turns[turn - 1])
            expected = (expected - gone + new) % 2**64
        if outcome != _outcome_after(trace, turn, len(moves)) or (
            trace.turns is not None and game.board_hash() != expected
        ):
            return _describe(trace, level, turn)
    return _describe(trace, level, 0) if trace.outcome and not moves else None


def _describe(trace: Trace, level: BabaLevel, turn: int) -> Difference:
    game = BabaGame(level)
    moves = parse_route(trace.route)
    rules = game.rules()
    for move in moves[:turn]:
        rules = game.rules()
        game.step(move)
    actual = Counter(Placement(unit.name, unit.x, unit.y, unit.dir) for unit in game.units())
    expected = actual if trace.turns is None else Counter(level.units)
    for gone, new in (trace.turns or [])[:turn]:
        expected = expected - Counter(map(_placement, gone)) + Counter(map(_placement, new))
    return Difference(
        trace=trace.id,
        turn=turn,
        move=moves[turn - 1] if turn else None,
        expected_outcome=_outcome_after(trace, turn, len(moves)),
        outcome=game.outcome,
        missing=sorted(_entries(expected - actual)),
        extra=sorted(_entries(actual - expected)),
        rules=[rule.text for rule in rules if not rule.base],
        expected_board="" if trace.turns is None else _drawn(level, expected),
        board=_drawn(level, actual),
    )


def _outcome_after(trace: Trace, turn: int, last_turn: int) -> Outcome | None:
    return trace.outcome if turn == last_turn else None


@lru_cache(maxsize=8192)
def _placement(entry: str) -> Placement:
    name, *numbers = entry.split(",")
    return Placement(name, *map(int, numbers))


def _entries(units: Counter[Placement]) -> Iterator[str]:
    return (f"{unit.name},{unit.x},{unit.y},{unit.dir}" for unit in units.elements())


def _drawn(level: BabaLevel, units: Counter[Placement]) -> str:
    """The rows of the text format, with each stack sorted so that two boards compare by eye."""
    stacked = tuple(sorted(units.elements(), key=msgspec.structs.astuple))
    rows = write_level(msgspec.structs.replace(level, units=stacked)).splitlines()
    return "\n".join(rows[-(level.height - 2) :])


def _inflated(path: Path) -> bytes:
    data = read_bytes(path)
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{path} is a damaged or cut-off gzip file. Copy it again.") from None
    check_file_size(path, len(data))
    return data
