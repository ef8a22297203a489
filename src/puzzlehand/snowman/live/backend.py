"""The real game as a backend. Its save confirms each key, and is believed over the simulator."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from puzzlehand.backends.protocol import Observation, Origin, Place, Position, Route, Step
from puzzlehand.core.actions import Action, Command
from puzzlehand.core.caller import stop_if_cancelled
from puzzlehand.core.errors import InputError, MoveError
from puzzlehand.core.game import Outcome
from puzzlehand.core.moves import ARROWS, Move
from puzzlehand.core.settings import Settings
from puzzlehand.desktop.errors import StateDrift
from puzzlehand.desktop.keyboard import Key
from puzzlehand.snowman.board import Board
from puzzlehand.snowman.game import SnowmanGame
from puzzlehand.snowman.live.installation import locate
from puzzlehand.snowman.live.link import Link, LiveState
from puzzlehand.snowman.live.options import KeySettings
from puzzlehand.snowman.live.places import place_at, room_place, starting_board, ways_in
from puzzlehand.snowman.live.shadow import Forecast, LevelShadow
from puzzlehand.snowman.live.walks import walks_to_rooms
from puzzlehand.snowman.room import Room

KEYS: dict[Action, Key] = {
    **{move: Key(move) for move in ARROWS},
    Move.UNDO: Key.Z,
    Command.RESTART: Key.R,
    Command.CONFIRM: Key.SPACE,
    Command.ENTER: Key.ENTER,
    Command.ESCAPE: Key.ESCAPE,
}
_LEANING = "leaning"
"""The journal's mark after a blocked key. The save does not show a lean or a hug."""
_CLOSED = "{} is not running; this is its last save."
_SWALLOWED = (
    "key_swallowed: '{}' only ended the lean or hug that a blocked key began. It was no turn, "
    "and was not sent again; it is the first of the remaining keys."
)


class LiveBackend:
    is_external = True
    actions: Collection[Action] = {*KEYS, Move.WAIT}
    _place: Place
    _shadow: LevelShadow

    def __init__(self, settings: Settings, run_folder: Path) -> None:
        self._link = Link(locate(settings), KeySettings.of(settings))
        self._run_folder = run_folder
        self._seen = self._link.look()
        self._has_moved = False
        self._was_disturbed = False
        self._disturbance: str | None = None
        self._is_running = bool(self._link.app.processes())
        self._arrive()

    def resume(self, position: Position | None) -> None:
        if position is None or position.place.key != self._place.key:
            return
        self._place, level = position.place, self._seen.level
        self._leaning = position.mark == _LEANING
        start = starting_board(level, self._place.start)
        replayed = LevelShadow(self._place, level, start, self._run_folder, position.route)
        if replayed.board in self._seen.boards:
            self._shadow, self._is_guess = replayed, False
        else:
            last = [each for each in self._seen.boards if each.board_hash() == position.board_hash]
            self._believe(last[0] if last else self._seen.board_nearest(replayed.board))

    @contextmanager
    def control(self) -> Iterator[None]:
        with self._link.control():
            self._is_running = True
            yield

    def observe(self) -> Observation[SnowmanGame, Room]:
        if (seen := self._link.look()) != self._seen:
            self._was_disturbed = self._has_moved
            self._take(seen)
        board, level = self._shadow.board, seen.level
        disturbance, self._disturbance = self._disturbance, None
        return Observation(
            backend="live",
            place=self._place,
            board=self._room(),
            game=self._shadow.game,
            board_hash=board.board_hash(),
            at_start=board == starting_board(level, self._place.start)
            and board.player in {self._link.spawn, *ways_in(level)},
            disturbance=disturbance,
            warnings=() if self._is_running else (_CLOSED.format(self._link.app.name),),
        )

    def act(self, action: Action) -> Step:
        if action is Move.WAIT:  # the game has no such key, and nothing in it moves by itself
            return self._step()
        if isinstance(action, Command):
            self._take(self._press(action, None))
            return self._step(notices=(f"The save does not show what '{action}' does.",))
        before, place, move = self._shadow.board, self._place, Move(action)
        forecast = self._shadow.forecast(move)
        seen = self._press(move, forecast.board)
        if seen == self._seen:
            return self._without_effect(move, forecast)
        self._leaning &= move is Move.UNDO
        notices = self._check(move, forecast, seen)
        if self._place.key != place.key:
            return Step(board_hash=None, blocked=())
        won = self._shadow.board.completed and not before.completed and not place.is_map
        return self._step(blocked=(), notices=notices, won=won)

    def restart(self) -> None:
        fresh = starting_board(self._seen.level, self._link.spawn or self._place.start)
        seen = self._press(Command.RESTART, fresh)
        if seen == self._seen and self._shadow.board != fresh:
            raise self._link.unconfirmed(Command.RESTART)
        self._seen = seen
        self._arrive()

    def origin(self) -> Origin | None:
        return None

    def route(self, target: str | None) -> Route | None:
        return None

    def choose(self, target: str | None, passed: Collection[str]) -> Place | None:
        """The save, not `passed`, tells which rooms are left, as a complete room stays so."""
        garden, progress = self._link.garden, self._link.save
        rooms = garden.readable_rooms()
        if target is None:
            wanted = set(rooms) - set(progress.completed_rooms())
            if not wanted:
                return None
        else:
            name = target.strip().lower()
            wanted = {n for n, room in rooms.items() if name in (str(n), room.name.lower())}
            if not wanted:
                raise InputError(f"The garden has no room {target[:80]!r}. Give a number or name.")
        if progress.level in wanted:
            return room_place(progress.level, self._seen.level)
        for number in walks_to_rooms(garden, progress):
            if number in wanted:
                return room_place(number, rooms[number])
        raise _no_way()

    def enter(self, place: Place) -> None:
        for move in walks_to_rooms(self._link.garden, self._link.save).get(int(place.level), []):
            if self._place.key == place.key:
                break
            stop_if_cancelled()
            if (step := self.act(move)).swallowed:  # known to be spent, unlike a key that timed out
                step = self.act(move)
            if step.blocked or step.swallowed:
                raise self._link.unconfirmed(move)
        if self._place.key != place.key:
            raise _no_way()

    def leave(self) -> None:
        raise _no_way()

    def _press(self, action: Action, expected: Board | None) -> LiveState:
        if self._was_disturbed:
            raise StateDrift.after()
        self._has_moved = True
        return self._link.press(KEYS[action], self._seen, expected)

    def _without_effect(self, move: Move, forecast: Forecast) -> Step:
        if forecast.idle:
            self._leaning |= move is not Move.UNDO
            if forecast.simulated:
                self._shadow.follow(move, self._shadow.board)
            return self._step(blocked=(forecast.idle,))
        if not self._leaning:
            raise self._link.unconfirmed(move)
        self._leaning = False
        return self._step(swallowed=True, notices=(_SWALLOWED.format(move),))

    def _check(self, move: Move, forecast: Forecast, seen: LiveState) -> tuple[str, ...]:
        """Take in what a key did, and report where the simulator would have done otherwise."""
        if not forecast.simulated or seen.number != self._seen.number:
            if move is Move.UNDO:
                self._disturbance = "undo went back beyond the moves that this attempt knows"
            self._take(seen)
            return ()
        board = seen.board_nearest(forecast.board or self._shadow.board)
        if board != forecast.board and (stray := self._shadow.stray_key(move, board)):
            self._disturbance = f"someone else seems to have pressed '{stray}'"
            self._was_disturbed = True
        difference = self._shadow.follow(move, board)
        self._seen = seen
        if difference:
            self._believe(board)
        return (difference,) if difference else ()

    def _take(self, seen: LiveState) -> None:
        """Follow a change that the simulator did not play."""
        self._seen = seen
        if place_at(seen.number, seen.level, seen.boards[0].player).key != self._place.key:
            self._arrive()
        elif self._shadow.board not in seen.boards:
            self._believe(seen.board_nearest(self._shadow.board))

    def _arrive(self) -> None:
        seen = self._seen
        self._place = place_at(seen.number, seen.level, seen.boards[0].player)
        self._leaning = False
        self._believe(seen.boards[0])

    def _believe(self, board: Board) -> None:
        self._shadow = LevelShadow(self._place, self._seen.level, board, self._run_folder)
        self._is_guess = len(self._seen.boards) > 1

    def _step(
        self,
        *,
        blocked: tuple[str, ...] | None = None,
        notices: tuple[str, ...] = (),
        swallowed: bool = False,
        won: bool = False,
    ) -> Step:
        return Step(
            board_hash=self._shadow.board.board_hash(),
            mark=_LEANING if self._leaning else None,
            outcome=Outcome.WIN if won else None,
            passed=won,
            evidence="live_save" if won else None,
            swallowed=swallowed,
            blocked=blocked,
            notices=notices,
        )

    def _room(self) -> Room:
        seen, board, save = self._seen, self._shadow.board, self._link.save
        others = [each for each in seen.boards if each != board] if self._is_guess else []
        return Room(
            id=seen.number,
            level=seen.level,
            boards=(board, *others),
            saved=save.room(seen.number),
            save=save,
            warnings=seen.warnings,
            frontmost=self._link.frontmost,
        )


def _no_way() -> MoveError:
    return MoveError(
        "no_route",
        "No known way leads there: gates open only when a room is complete, and the paths "
        "between rooms are in no file. Finish this room, or walk there with send_keys.",
    )
