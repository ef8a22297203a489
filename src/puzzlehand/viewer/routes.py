"""What the served page may ask for. `static/shared/source.js` is the other side."""

import threading
from collections.abc import Callable, Generator
from typing import Annotated, NamedTuple

import msgspec

from puzzlehand.core.errors import InputError
from puzzlehand.results.comparison import compare
from puzzlehand.runs.scorecard import Scorecard
from puzzlehand.viewer.campaign import history
from puzzlehand.viewer.chunks import chunks, outline
from puzzlehand.viewer.gif_process import GifRequest, gif_messages
from puzzlehand.viewer.landmarks import landmarks
from puzzlehand.viewer.leaderboard import leaderboard
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.page import served_page, to_json
from puzzlehand.viewer.scores_csv import scores_csv
from puzzlehand.viewer.tiles import Tiles
from puzzlehand.viewer.watched import WatchedRun

_FRAMES_AN_ANSWER = 2000
"""Landmarks come in parts, so that other requests get their turn between."""
_GIFS_AT_ONCE = 2


class Query(msgspec.Struct):
    run: str = ""
    number: Annotated[int, msgspec.Meta(ge=0)] = 0
    """Of a chunk, a visit, a call or a frame."""
    end: int = 0
    theme: str = ""
    other: str = ""
    """The entry to compare with."""


class Answer(NamedTuple):
    content_type: str
    body: bytes | Generator[bytes, None, None]


class Routes:
    """Threads may share it."""

    def __init__(self, library: Library, opening: str | None) -> None:
        self._library = library
        is_run = opening and library.run(opening).state
        self._page = served_page(library, opening if is_run else None)
        self._gif_makers = threading.Semaphore(_GIFS_AT_ONCE)
        self._of_a_run: dict[str, Callable[[WatchedRun, Query], Answer]] = {
            "/outline": lambda run, _: _json(outline(run)),
            "/chunk": _chunk,
            "/exchange": lambda run, query: _json(run.conversation.exchange(query.number)),
            "/history": lambda run, _: _json(history(run)),
            "/landmarks": _landmarks,
            "/gif": self._gif,
        }

    def answer(self, path: str, query: Query) -> Answer:
        library = self._library
        match path:
            case "/":
                return Answer("text/html; charset=utf-8", self._page)
            case "/standings":
                return _json(leaderboard(library.standings()))
            case "/entry":
                return _json(library.entry(query.run))
            case "/comparison":
                return _json(compare(self._card(query.run), self._card(query.other)))
            case "/scores.csv":
                return Answer("text/csv; charset=utf-8", scores_csv(library))
        if path not in self._of_a_run:
            raise InputError(f"There is nothing at {path[:80]!r}. The page is at /.")
        with library.replay_lock:
            return self._of_a_run[path](library.run(query.run), query)

    def _card(self, name: str) -> Scorecard:
        if entry := self._library.entry(name):
            return entry.card
        raise InputError(f"There is no run or bench {name[:90]!r} with a score.")

    def _gif(self, run: WatchedRun, query: Query) -> Answer:
        if query.number >= len(run.timeline.visits):
            raise InputError(f"The run has no visit {query.number}.")
        home, pack = str(self._library.home), self._library.pack

        def messages() -> Generator[bytes, None, None]:
            with self._gif_makers:
                yield from gif_messages(
                    GifRequest(home, pack, run.run_id, query.number, query.theme)
                )

        return Answer("application/x-ndjson", messages())


def _chunk(run: WatchedRun, query: Query) -> Answer:
    tiles = Tiles()
    if not (chunk := next(chunks(run, tiles, query.number), None)):
        raise InputError(f"The run has no chunk {query.number} of frames.")
    calls = [run.conversation.listed(it) for it in range(chunk.first_call, chunk.end_call)]
    return _json({**msgspec.structs.asdict(chunk), "calls": calls, "tiles": tiles.art})


def _landmarks(run: WatchedRun, query: Query) -> Answer:
    numbers = range(len(run.timeline.frames))[query.number : query.end][:_FRAMES_AN_ANSWER]
    if not numbers:
        raise InputError(f"The run has no frames from {query.number} to {query.end}.")
    return _json({"landmarks": list(landmarks(run, numbers)), "end": numbers.stop})


def _json(value: object) -> Answer:
    return Answer("application/json", to_json(value).encode())
