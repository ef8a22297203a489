"""A replay as the page takes it: an outline, and reels of frames that are fetched as needed."""

from collections.abc import Iterator, Mapping
from itertools import islice

import msgspec

from puzzlehand.art.scene import Cell, Tile, shapes_of
from puzzlehand.art.shapes import Shape
from puzzlehand.core.moves import ARROWS
from puzzlehand.runs.score import Conditions, conditions
from puzzlehand.viewer.timeline import Visit
from puzzlehand.viewer.watched import Shot, WatchedRun

REEL_LENGTH = 200
_CALLS_AROUND = 15
_EMPTY = -1


class Outline(msgspec.Struct):
    run_id: str
    conditions: Conditions | None
    edition: int
    lines: int
    """Of the journal, so it rises with every event."""
    frame_count: int
    call_count: int
    visits: list[Visit]
    damage: str | None


class TileArt(msgspec.Struct):
    names: list[str]
    shapes: list[Shape]


class Tiles:
    """Numbers each distinct cell, so that its shapes are sent once."""

    def __init__(self) -> None:
        self.art: list[TileArt] = []
        self._numbers: dict[Tile, int] = {}

    def number(self, tile: Tile) -> int:
        if tile not in self._numbers:
            self._numbers[tile] = len(self.art)
            names = [
                look.name if look.facing is None else f"{look.name} facing {ARROWS[look.facing]}"
                for look in tile
            ]
            self.art.append(TileArt(names, shapes_of(tile)))
        return self._numbers[tile]


class Exposure(msgspec.Struct, omit_defaults=True):
    """A frame, given as what differs from the one before it in the reel."""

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


class Reel(msgspec.Struct):
    frames: list[Exposure]
    first_call: int
    end_call: int
    """The calls to list beside these frames are numbered from the first to just before this."""


def outline(run: WatchedRun) -> Outline:
    return Outline(
        run_id=run.run_id,
        conditions=conditions(run.state) if run.state else None,
        edition=run.edition,
        lines=run.lines,
        frame_count=len(run.timeline.frames),
        call_count=len(run.timeline.calls),
        visits=run.timeline.visits,
        damage=run.damage,
    )


def reels(run: WatchedRun, tiles: Tiles, first: int = 0) -> Iterator[Reel]:
    """From reel number `first` to the end, each made only when it is asked for."""
    timeline = run.timeline
    numbers = range(first * REEL_LENGTH, len(timeline.frames))
    shots = run.shots(numbers)
    for start in numbers[::REEL_LENGTH]:
        calls = timeline.calls_about(range(start, start + REEL_LENGTH), _CALLS_AROUND)
        frames = list(_exposures(islice(shots, REEL_LENGTH), tiles))
        yield Reel(frames, calls.start, calls.stop)


def _exposures(shots: Iterator[Shot], tiles: Tiles) -> Iterator[Exposure]:
    before: Shot | None = None
    for shot in shots:
        frame, scene = shot.frame, shot.scene
        exposure = Exposure(frame.action, frame.steps, frame.total_steps, frame.passed, frame.doubt)
        if before is None or before.rules != shot.rules:
            exposure.rules = shot.rules
        if scene and before and before.scene and before.frame.attempt is frame.attempt:
            exposure.cells = _changes(before.scene.tiles, scene.tiles, tiles)
        elif scene:
            exposure.size = scene.width, scene.height
            exposure.cells = _changes({}, scene.tiles, tiles)
        before = shot
        yield exposure


def _changes(
    before: Mapping[Cell, Tile], after: Mapping[Cell, Tile], tiles: Tiles
) -> list[tuple[int, int, int]]:
    changed = sorted({cell for cell, _ in before.items() ^ after.items()})
    return [(*cell, tiles.number(after[cell]) if cell in after else _EMPTY) for cell in changed]
