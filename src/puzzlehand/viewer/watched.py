"""One run, kept in step with its journal and checked on the simulator as it grows."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand import registry
from puzzlehand.art.scene import Scene
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.errors import Error
from puzzlehand.core.game import Game
from puzzlehand.results.standings import file_stamp
from puzzlehand.runs.audit import Audit
from puzzlehand.runs.events import Event, Header
from puzzlehand.runs.journal import Cursor, Journal
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.state import RunState
from puzzlehand.runs.transcript import Entry
from puzzlehand.viewer.conversation import Conversation, Transcript
from puzzlehand.viewer.replayers import LevelReplayer, WorldReplayer
from puzzlehand.viewer.timeline import Frame, Timeline


class DrawnFrame(msgspec.Struct):
    """What there is to see at a frame. No scene where the frame has a doubt."""

    frame: Frame
    scene: Scene | None = None

    @property
    def rules(self) -> tuple[str, ...]:
        return self.scene.rules if self.scene else ()


class WatchedRun:
    spec: GameSpec[Any, Any]
    """Known once there is a `state`."""

    def __init__(self, folder: Path, levels: Levels, *, transcript: bool = True) -> None:
        """Without `transcript`, that file is not read."""
        self.run_id = folder.name
        self.edition = 0
        """Changes whenever frames that were read before may no longer hold."""
        self._journal = Journal(folder)
        self._levels = levels
        self._stamp = (0, 0, 0)
        self._transcript = Transcript(folder) if transcript else None
        self._conversation: tuple[object, Conversation] | None = None
        self._forget()

    def _forget(self) -> None:
        self.state: RunState | None = None
        self.timeline = Timeline()
        self.damage: str | None = None
        self._cursor = Cursor()
        self._audit: Audit | None = None
        self._replayer: LevelReplayer | WorldReplayer | None = None

    @property
    def lines(self) -> int:
        """Of the journal and the transcript together."""
        return self._cursor.line + len(self._entries)

    @property
    def conversation(self) -> Conversation:
        version = self._stamp, self.lines
        if self._conversation is None or self._conversation[0] != version:
            self._conversation = version, Conversation(self.timeline, self._entries)
        return self._conversation[1]

    @property
    def _entries(self) -> list[Entry]:
        return self._transcript.entries if self._transcript else []

    def refresh(self) -> None:
        """Read what is new. A fault becomes `damage`, and all before it can still be shown."""
        if self._transcript:
            self._transcript.refresh()
        stamp = file_stamp(self._journal.path)
        if stamp == self._stamp:
            return
        grown = stamp[0] > self._stamp[0] and self._journal.holds(self._cursor)
        if self.damage or not grown:
            self._forget()
            self.edition = stamp[1]
        self._stamp = stamp
        try:
            for event, cursor in self._journal.read(self._cursor):
                self._follow(event, cursor.line)
                self._cursor = cursor
        except Error as error:
            self.damage = str(error)

    def games(self, numbers: range) -> Iterator[tuple[Frame, Game | None]]:
        """The frames with these rising numbers, each with its game unless it has a doubt.

        A game is played on for the next frame, so read it at once.
        """
        for frame in map(self.timeline.frames.__getitem__, numbers):
            yield frame, None if frame.doubt else self._replayer_at(frame).game

    def draw(self, numbers: range) -> Iterator[DrawnFrame]:
        """The frames with these rising numbers. Those between are played but not drawn."""
        for frame in map(self.timeline.frames.__getitem__, numbers):
            scene = (
                None if frame.doubt else self.spec.pictures.scene(self._replayer_at(frame).board())
            )
            yield DrawnFrame(frame, scene)

    def _replayer_at(self, frame: Frame) -> LevelReplayer | WorldReplayer:
        if self._replayer is None:
            assert self.state is not None
            spec, folder, header = self.spec, self._journal.path.parent, self.state.header
            self._replayer = (
                WorldReplayer(self._levels.world(spec, folder, header))
                if header.campaign
                else LevelReplayer(spec, self._levels.source(spec, folder, header), header.seed)
            )
        self._replayer.go_to(frame)
        return self._replayer

    def _follow(self, event: Event, line: int) -> None:
        if isinstance(event, Header):
            # A run goes by its folder's name, which a copy does not share with its original.
            header = msgspec.structs.replace(event, run_id=self.run_id)
            spec, folder = registry.find_game(header.game), self._journal.path.parent
            self._audit = self._levels.audit(spec, folder, header)
            self.spec, self.state = spec, self._audit.state
        elif audit := self._audit:
            audit.follow(event, line)
            state = audit.state
            is_real_map = not state.header.campaign and state.attempt and state.attempt.place.is_map
            doubt = "this is a map of the real game" if is_real_map else audit.doubt
            self.timeline.follow(event, state, doubt)
