"""The page as one file. It holds every frame of every run, and no path of this machine."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import permutations

from puzzlehand.core.errors import Refusal
from puzzlehand.results.comparison import Comparison, compare
from puzzlehand.results.copying import paths_in, rewritten, without_paths
from puzzlehand.viewer.campaign import history
from puzzlehand.viewer.chunks import chunks, outline
from puzzlehand.viewer.landmarks import landmarks
from puzzlehand.viewer.leaderboard import leaderboard
from puzzlehand.viewer.library import Entry, Library
from puzzlehand.viewer.page import page_with
from puzzlehand.viewer.tiles import Tiles
from puzzlehand.viewer.watched import WatchedRun

_ENTRIES_COMPARED = 12
"""Pairs grow as the square."""


def saved_page(
    library: Library,
    progress: Callable[[int, int], None] | None = None,
    *,
    transcripts: bool = False,
) -> bytes:
    """`progress` is told how many frames are done, and how many there are."""
    standings, tiles = library.standings(), Tiles()
    entries = [entry for group in standings.groups for entry in group]
    run_ids = [name for entry in entries for name in entry.replays]
    run_ids += [fault.run_id for fault in standings.faults if fault.run_id]
    runs = [library.run_apart(name, transcript=transcripts) for name in dict.fromkeys(run_ids)]
    paths = [path for run in runs if run.state for path in paths_in(run.state.header)]
    paths += [entry.card.conditions.pack for entry in entries]
    shorten = without_paths([library.home, library.pack, *paths])
    done, total = 0, sum(len(run.timeline.frames) for run in runs)
    replays = []
    for run in runs:
        made = []
        for chunk in chunks(run, tiles):
            for frame in chunk.frames:
                frame.doubt = frame.doubt and shorten(frame.doubt)
            made.append(chunk)
            done += len(chunk.frames)
            if progress:
                progress(done, total)
        replays.append({"chunks": made, **_with_texts(_account_of(run), shorten)})
    scores = {
        "standings": leaderboard(standings),
        "entries": entries,
        "comparisons": _comparisons(entries[:_ENTRIES_COMPARED]),
    }
    return page_with(saved={**_with_texts(scores, shorten), "runs": replays, "tiles": tiles.art})


def _account_of(run: WatchedRun) -> dict[str, object]:
    conversation = run.conversation
    numbers = range(conversation.call_count)
    return {
        "outline": outline(run),
        "history": history(run),
        "calls": [conversation.listed(number) for number in numbers],
        "exchanges": [conversation.exchange(number) for number in numbers],
        "landmarks": list(landmarks(run, range(len(run.timeline.frames)))),
    }


def _comparisons(entries: list[Entry]) -> list[Comparison]:
    found = []
    for a, b in permutations(entries, 2):
        with suppress(Refusal):
            found.append(compare(a.card, b.card))
    return found


def _with_texts(parts: Mapping[str, object], change: Callable[[str], str]) -> Mapping[str, object]:
    return rewritten(parts, lambda part: change(part) if isinstance(part, str) else part)
