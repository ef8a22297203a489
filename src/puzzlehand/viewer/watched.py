"""One run, kept in step with its journal and checked on the simulator as it grows."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from puzzlehand import registry
from puzzlehand.art.scene import Scene
from puzzlehand.backends.protocol import Place
from puzzlehand.core.errors import Error
from puzzlehand.core.game import Game
from puzzlehand.core.moves import MOVE_OF
from puzzlehand.runs import events
from puzzlehand.runs.events import Event, Header
from puzzlehand.runs.journal import Cursor, Journal, JournalError
from puzzlehand.runs.state import RunState
from puzzlehand.runs.verify import Replay, contradiction
from puzzlehand.viewer.levels import Levels
from puzzlehand.viewer.timeline import Frame, Timeline


class Shot(msgspec.Struct):
    """What there is to see at a frame. No scene where the frame has a doubt."""

    frame: Frame
    scene: Scene | None = None

    @property
    def rules(self) -> tuple[str, ...]:
        return self.scene.rules if self.scene else ()


def file_stamp(path: Path) -> tuple[int, int]:
    """Size and time of change; zeros for a file that is not there."""
    with suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return 0, 0


class WatchedRun:
    def __init__(self, folder: Path, levels: Levels) -> None:
        self.run_id = folder.name
        self.edition = 0
        """Changes whenever frames that were read before may no longer hold."""
        self._journal = Journal(folder)
        self._levels = levels
        self._stamp = (0, 0)
        self._forget()

    def _forget(self) -> None:
        self.state: RunState | None = None
        self.timeline = Timeline()
        self.damage: str | None = None
        self.updated_at = 0.0
        self.unconfirmed: set[str] = set()
        """The levels with a pass that the simulator could not repeat."""
        self._cursor = Cursor()
        self._places: set[Place] = set()
        self._replay: Replay | None = None
        self._why_no_replay: str | None = None

    @property
    def lines(self) -> int:
        return self._cursor.line

    def refresh(self) -> None:
        """Read what is new. A fault becomes `damage`, and all before it can still be shown."""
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
                self._cursor, self.updated_at = cursor, event.at
        except Error as error:
            self.damage = str(error)

    def shots(self, numbers: range) -> Iterator[Shot]:
        """The frames with these rising numbers. Those between are played but not drawn."""
        attempt, played = None, 0
        game: Game
        for frame in map(self.timeline.frames.__getitem__, numbers):
            if frame.doubt or not self.state:
                yield Shot(frame)
                continue
            header, place = self.state.header, frame.attempt.place
            if frame.attempt is not attempt:
                attempt, played = frame.attempt, 0
                game = self._levels.find(header, place).new_game(header.seed)
            for letter in frame.attempt.keys[played : frame.keys].decode():
                game.step(MOVE_OF[letter])
            played = frame.keys
            spec = registry.find_game(header.game)
            yield Shot(frame, spec.scene_of(spec.board_of(game, place)))

    def _follow(self, event: Event, line: int) -> None:
        if isinstance(event, Header):
            # A run goes by its folder's name, which a copy does not share with its original.
            self.state = RunState.begin(msgspec.structs.replace(event, run_id=self.run_id))
            self._places = {level.place for level in event.levels}
        elif state := self.state:
            doubt = self._simulate(event, state.header)
            if fault := contradiction(event, state, self._places) or self._forgery(state.header):
                raise JournalError(f"{self._journal.path}, line {line}: {fault}. No score stands.")
            state.apply(event)
            if doubt and state.attempt and isinstance(event, events.Moved) and event.passed_by:
                self.unconfirmed.add(state.attempt.place.level)
            self.timeline.follow(event, state, doubt)

    def _simulate(self, event: Event, header: Header) -> str | None:
        """Returns why the board after this event is not known, if it is not."""
        try:
            if isinstance(event, events.Entered):
                self._replay, self._why_no_replay = None, "this is a map, not a level"
                if not event.place.is_map:
                    spec = registry.find_game(header.game)
                    self._replay = Replay(spec, header, partial(self._levels.find, header))
            if self._replay:
                self._replay.follow(event)
        except Error as error:
            self._replay, self._why_no_replay = None, str(error)
        return self._replay.doubt if self._replay else self._why_no_replay

    def _forgery(self, header: Header) -> str | None:
        """On the same rules, the simulator can disagree only with moves that it never played."""
        if not (header.pack and self._replay and self._replay.doubt):
            return None
        same_rules = header.rules_version == registry.find_game(header.game).rules_version()
        return self._replay.doubt if same_rules else None
