"""A replay as the page takes it: an outline, and chunks of frames that are drawn when asked for."""

from collections.abc import Iterator, Mapping
from itertools import islice

import msgspec

from puzzlehand.art.scene import Cell, Tile
from puzzlehand.backends.campaign import Achievements
from puzzlehand.runs.events import Usage
from puzzlehand.runs.state import RunState
from puzzlehand.viewer.campaign import gained, totals
from puzzlehand.viewer.conditions import run_conditions
from puzzlehand.viewer.tiles import Tiles
from puzzlehand.viewer.timeline import Visit
from puzzlehand.viewer.watched import DrawnFrame, WatchedRun

CHUNK_LENGTH = 100
_CALLS_AROUND = 15
_EMPTY = -1


class Outline(msgspec.Struct):
    run_id: str
    conditions: dict[str, str]
    edition: str
    """Changes whenever frames that were sent before may no longer hold."""
    lines: int
    """Of the journal and the transcript, so it rises with all that happens."""
    frame_count: int
    call_count: int
    visits: list[Visit]
    is_over: bool
    """A trial that is passed, or whose agent is gone."""
    damage: str | None
    usage: Usage | None
    """Of the starts of its agent that have ended."""
    totals: Achievements | None
    """What there is to gain, if the run is a campaign."""


class FrameChange(msgspec.Struct, omit_defaults=True):
    """A frame, given as what differs from the one before it in the chunk."""

    action: str
    steps: int
    total_steps: int
    passed: bool = False
    doubt: str | None = None
    size: tuple[int, int] | None = None
    """Present when the board begins afresh, empty."""
    cells: list[tuple[int, int, int]] = []
    """x, y and a tile's number, or -1 for a cell that is now empty."""
    rules: tuple[str, ...] | None = None
    made: list[str] = []
    """The rules that this move made. This and the next two look back past a chunk's start."""
    broken: list[str] = []
    no_change: bool = False
    legend: list[tuple[int, str]] = []
    """Comes with `size`: a tile's number, and what it means."""
    achieved: Achievements | None = None
    """In a campaign, given whenever it may have changed."""


class Chunk(msgspec.Struct):
    frames: list[FrameChange]
    first_call: int
    end_call: int
    """The calls to list beside these frames are numbered from the first to just before this."""


def outline(run: WatchedRun) -> Outline:
    state = run.state
    return Outline(
        run_id=run.run_id,
        conditions=run_conditions(state) if state else {},
        edition=str(run.edition),
        lines=run.lines,
        frame_count=len(run.timeline.frames),
        call_count=run.conversation.call_count,
        visits=run.timeline.visits,
        is_over=bool(state and state.header.trial and _is_over(state)),
        damage=run.damage,
        usage=state.usage if state else None,
        totals=totals(state),
    )


def _is_over(state: RunState) -> bool:
    is_done = state.has_finished_campaign if state.header.campaign else state.last_passed
    return bool(state.clock.closed or is_done)


def chunks(run: WatchedRun, tiles: Tiles, first: int = 0) -> Iterator[Chunk]:
    """From chunk number `first` to the end, each made only when it is asked for."""
    numbers = range(first * CHUNK_LENGTH, len(run.timeline.frames))
    if not numbers:
        return
    drawn_frames = run.draw(range(max(0, numbers.start - 1), numbers.stop))
    before = next(drawn_frames) if numbers.start else None
    for start in numbers[::CHUNK_LENGTH]:
        frames: list[FrameChange] = []
        for drawn in islice(drawn_frames, CHUNK_LENGTH):
            frames.append(_change(before, drawn, tiles, afresh=not frames))
            if len(frames) == 1 or not before or before.frame.achieved != drawn.frame.achieved:
                frames[-1].achieved = gained(drawn.frame.achieved, run.state)
            before = drawn
        calls = run.conversation.calls_about(range(start, start + CHUNK_LENGTH), _CALLS_AROUND)
        yield Chunk(frames, calls.start, calls.stop)


def _change(
    before: DrawnFrame | None, drawn: DrawnFrame, tiles: Tiles, *, afresh: bool
) -> FrameChange:
    frame, scene = drawn.frame, drawn.scene
    change = FrameChange(frame.action, frame.steps, frame.total_steps, frame.passed, frame.doubt)
    if afresh or before is None or before.rules != drawn.rules:
        change.rules = drawn.rules
    if scene is None:
        return change
    earlier = before.scene if before and before.frame.attempt is frame.attempt else None
    if earlier:
        change.made = [rule for rule in scene.rules if rule not in earlier.rules]
        change.broken = [rule for rule in earlier.rules if rule not in scene.rules]
        change.no_change = earlier.tiles == scene.tiles
    if afresh or not earlier:
        change.size = scene.width, scene.height
        change.legend = [(tiles.number(tile), meaning) for tile, meaning in scene.legend]
        change.cells = _changed_cells({}, scene.tiles, tiles)
    elif not change.no_change:
        change.cells = _changed_cells(earlier.tiles, scene.tiles, tiles)
    return change


def _changed_cells(
    before: Mapping[Cell, Tile], after: Mapping[Cell, Tile], tiles: Tiles
) -> list[tuple[int, int, int]]:
    changed = sorted({cell for cell, _ in before.items() ^ after.items()})
    return [(*cell, tiles.number(after[cell]) if cell in after else _EMPTY) for cell in changed]
