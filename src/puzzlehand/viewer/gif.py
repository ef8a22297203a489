"""A replay as an animated GIF."""

import io
import math
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence

from PIL import Image, ImageDraw

from puzzlehand.art.colours import Theme
from puzzlehand.art.picture import font, picture
from puzzlehand.core.errors import Error, InputError, Refusal
from puzzlehand.core.report import par_text
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.tiles import with_faint_decoration
from puzzlehand.viewer.timeline import Visit
from puzzlehand.viewer.watched import DrawnFrame, WatchedRun

MOST_FRAMES = 500
"""The encoder holds every frame in memory, so a longer replay skips moves evenly."""

_WIDTH, _HEIGHT = 800, 540
_TOP, _BOTTOM, _MARGIN = 44, 56, 14
_LARGEST_CELL = 64
_MOVE_MS, _PAUSE_MS = 160, 1200

Clip = tuple[WatchedRun, Visit]


def clips_of(library: Library, name: str | None, level: str | None) -> list[Clip]:
    """The visits of a run or of a bench's trials. With no name, of the only entry there is."""
    entries = [entry for group in library.standings().groups for entry in group]
    named = [entry for entry in entries if name in (None, entry.id)]
    if name is None and len(named) != 1:
        raise Refusal("A GIF shows one run. Name it: puzzlehand view RUN_ID --gif FILE")
    runs = [library.run(run_id) for run_id in (named[0].replays if named else [str(name)])]
    clips = [
        (run, visit) for run in runs for visit in run.timeline.visits if not visit.place.is_map
    ]
    chosen = [(run, it) for run, it in clips if level in (None, it.place.level, it.place.name)]
    if level and not chosen:
        played = list(dict.fromkeys(visit.place.level for _, visit in clips))
        raise InputError(
            f"The run never entered {level[:80]!r}. It played: {', '.join(played[:20]) or 'none'}."
        )
    if 2 * len(chosen) > MOST_FRAMES:
        raise Refusal(
            f"The run has {len(chosen)} visits to levels, and a GIF holds {MOST_FRAMES // 2}. "
            "Choose a level with --level, or one visit with the page's GIF button."
        )
    return chosen


def file_name(run: WatchedRun, visit: Visit) -> str:
    """Such as `001_baba-03.gif`, with only what every file system takes."""
    return re.sub(r"[^\w.-]+", "_", f"{run.run_id}-{visit.place.level}")[:120].strip(".") + ".gif"


def skipping(clips: Sequence[Clip]) -> str:
    """Says so if the GIF leaves moves out."""
    every = _stride(clips)
    return f"The replay is long, so it shows one move in {every}." if every > 1 else ""


def gif(
    clips: Sequence[Clip], theme: Theme, progress: Callable[[int, int], None] | None = None
) -> bytes:
    """`progress` is told how many frames are done, and how many there are."""
    every = _stride(clips)
    parts = [(run, list(_drawn_frames(run, visit, every))) for run, visit in clips]
    parts = [(run, own) for run, own in parts if any(drawn.scene for drawn in own)]
    if not parts:
        doubts = (run.timeline.frames[visit.first].doubt for run, visit in clips)
        raise Error(f"There is no board to draw: {next(doubts, 'nothing was played')}")
    durations = [
        _PAUSE_MS if drawn is own[0] or drawn is own[-1] else _MOVE_MS
        for _, own in parts
        for drawn in own
    ]

    def images() -> Iterator[Image.Image]:
        every_image = (image for run, own in parts for image in _images(run, own, theme, every))
        for done, image in enumerate(every_image):
            if progress:
                progress(done, len(durations))
            yield image

    # The encoder draws on `rest` as it goes, so the progress covers its work too.
    file, rest = io.BytesIO(), images()
    next(rest).save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _stride(clips: Sequence[Clip]) -> int:
    """1 if every move gets a frame, 2 if every other one does, and so on."""
    return max(1, math.ceil(sum(visit.last - visit.first for _, visit in clips) / MOST_FRAMES))


def _drawn_frames(run: WatchedRun, visit: Visit, every: int) -> Iterator[DrawnFrame]:
    yield from run.draw(range(visit.first, visit.last, every))
    yield from run.draw(range(visit.last, visit.last + 1))


def _images(
    run: WatchedRun, frames: list[DrawnFrame], theme: Theme, every: int
) -> Iterator[Image.Image]:
    # One palette for the whole visit, or colours would flicker and no frame would compress.
    palette = _palette([_frame(run, frames[at], theme, every) for at in (0, len(frames) // 2, -1)])
    for drawn in frames:
        yield _frame(run, drawn, theme, every).quantize(palette=palette, dither=Image.Dither.NONE)


def _palette(samples: list[Image.Image]) -> Image.Image:
    sheet = Image.new("RGB", (_WIDTH, _HEIGHT * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * _HEIGHT))
    return sheet.quantize(255, Image.Quantize.FASTOCTREE)


def _frame(run: WatchedRun, drawn: DrawnFrame, theme: Theme, every: int) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), theme.floor)
    frame, scene, place = drawn.frame, drawn.scene, drawn.frame.attempt.place
    if scene:
        room = _HEIGHT - _TOP - _BOTTOM
        fitting = min((_WIDTH - 2 * _MARGIN) // scene.width, room // scene.height)
        cell = max(1, min(_LARGEST_CELL, fitting))
        board = picture(with_faint_decoration(scene, theme), cell, theme)
        image.paste(board, ((_WIDTH - board.width) // 2, _TOP + (room - board.height) // 2))
    title = " ".join(f"{run.run_id} / {place.level} {place.name}".split())[:48]
    par = f" / par {par_text(place.par, place.par_proven)}" if place.par else ""
    status = f"{'solved' if frame.passed else frame.action}   step {frame.steps}{par}"
    footer = f"No board: {frame.doubt}" if frame.doubt else ",  ".join(drawn.rules)
    draw = ImageDraw.Draw(image)
    draw.text((_MARGIN, _TOP / 2), title, theme.ruler, font(17), "lm")
    draw.text((_WIDTH - _MARGIN, _TOP / 2), status, theme.ruler, font(17), "rm")
    if every > 1:
        draw.text((_WIDTH - _MARGIN, _TOP - 6), f"one move in {every}", theme.ruler, font(11), "rm")
    for row, line in enumerate(textwrap.wrap(footer, 100, max_lines=2)):
        draw.text(
            (_WIDTH / 2, _HEIGHT - _BOTTOM + 18 + 20 * row), line, theme.ruler, font(13), "mm"
        )
    return image
