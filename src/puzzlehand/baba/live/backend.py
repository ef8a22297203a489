"""The `live` backend: the user's running Baba Is You."""

import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from puzzlehand.baba.blueprint import Status
from puzzlehand.baba.board import Board
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.live.counters import Counters
from puzzlehand.baba.live.errors import UnexpectedLevelChange
from puzzlehand.baba.live.level_files import LevelFiles, level_files_of
from puzzlehand.baba.live.link import Link
from puzzlehand.baba.live.navigator import Navigator
from puzzlehand.baba.live.origin import origin_of
from puzzlehand.baba.live.saves import read_progress
from puzzlehand.baba.live.shadow import LevelShadow
from puzzlehand.baba.live.state import (
    Forecast,
    LiveState,
    check_one_turn,
    check_same_level,
    cursor_on,
)
from puzzlehand.backends.protocol import Observation, Origin, Place, Position, Route, Step
from puzzlehand.core.actions import Action, Command
from puzzlehand.core.errors import Error, MoveError
from puzzlehand.core.game import Outcome
from puzzlehand.core.hashing import board_hash
from puzzlehand.core.moves import Move
from puzzlehand.desktop.errors import key_in_flight
from puzzlehand.desktop.mover import sole_mover

_WIN_EVIDENCE = {"bridge": "bridge_win_hook", "exporter": "exporter_win_event"}
_TRANSFORMED = "outcome=transform: {} turned into something on its map, and closed. It is no pass."
_POLL_SECONDS = 0.05


class _Standing(msgspec.Struct):
    state: LiveState
    files: LevelFiles
    shadow: LevelShadow
    known: Counters | None
    """What the journal knew of this level before `state`, if it was in this level."""


class LiveBackend:
    is_external = True
    actions: Collection[Action] = {*Move, Command.RESTART, Command.LEAVE}

    def __init__(self, link: Link, run_folder: Path) -> None:
        self.link = link
        self._run_folder = run_folder
        self._navigator = Navigator(link)
        self._journalled: Position | None = None
        self._standing: _Standing | None = None
        self._departure: LiveState | None = None
        """What the game showed as a move left its level, until the next level has been read."""
        self._failure: Error | None = None
        self._completed_before: dict[str, bool] = {}

    def resume(self, position: Position | None) -> None:
        self._journalled, self._standing = position, None
        self._departure = self._failure = None

    @contextmanager
    def control(self) -> Iterator[None]:
        with sole_mover(self.link.save_dir), closing(self.link.channel):
            yield

    def observe(self) -> Observation[BabaGame, Board]:
        """The game is read once a call. After that, each action brings the state with it."""
        now = self._now()
        state, known, place = now.state, now.known, now.files.place
        board = now.shadow.explained(state.board)
        if place.is_map:
            board = self._navigator.as_map(state, board)
        restarted = known is not None and known.is_of_earlier_start_than(state)
        return Observation(
            backend="live",
            place=place,
            board=board,
            game=now.shadow.game,
            board_hash=board_hash(state.board.units),
            at_start=state.turn == 0,
            mark=Counters.of(state).text(),
            restarted=restarted,
            disturbance=known.disturbance(state) if known else None,
            foreign_turns=state.turn - (known.turn if known and not restarted else 0),
            warnings=tuple(self._warnings(now)),
        )

    def act(self, action: Action) -> Step:
        now = self._now()
        if now.state.won:
            raise MoveError(
                "level_already_complete",
                f"{now.state.level} is already won. Call record_pass, then navigate_next.",
            )
        if (ending := now.shadow.game.outcome) and action is not Move.UNDO:
            raise MoveError(
                "level_ended", f"The level ended by {ending}, which is no pass. Undo or restart."
            )
        with self._acting():
            # Space and Enter are the one key that both waits and enters.
            if action is Move.WAIT and self._is_on_open_icon(now):
                self._arrive(self._navigator.enter(now.state))
                return Step(board_hash=None)
            return self._move(now, Move(action))

    def restart(self) -> None:
        with self._acting():
            if self.state.won:
                self._travel_to(self.state.level)
            else:
                self._arrive(self.link.channel.restart(self.state))

    @property
    def state(self) -> LiveState:
        return self._now().state

    def origin(self) -> Origin:
        return origin_of(self.link, self.state)

    def route(self, target: str | None) -> Route:
        """The way to a level, from this map or from the map of this level."""
        now = self._after_any_win()
        on_map = now.state if now.files.place.is_map else None
        route = self._navigator.route(now.state.world, on_map, target)
        return msgspec.structs.replace(route, leaves_level=on_map is None)

    def choose(self, target: str | None, passed: Collection[str]) -> Place:
        place = self._after_any_win().files.place
        stays = target in (place.level, place.key) if target else place.key not in passed
        if stays and not place.is_map:
            return place
        return self.route(target).target

    def enter(self, place: Place) -> None:
        if self.state.level != place.level:
            with self._acting():
                self._travel_to(place.level)
        elif self.state.turn:
            self.restart()

    def leave(self) -> None:
        with self._acting():
            if self.state.won:
                self._after_any_win()
            elif not (self._now().files.place.is_map and self._navigator.is_top_map(self.state)):
                self._arrive(self.link.channel.leave(self.state))

    @contextmanager
    def _acting(self) -> Iterator[None]:
        """After a failure a key may still be on its way, so only a later call can tell more."""
        try:
            yield
        except Error as error:
            self._failure = error
            raise

    def _now(self) -> _Standing:
        if self._failure:
            raise self._failure
        if self._departure:
            self._arrive(self.link.channel.next_level(self._departure))
            self._departure = None
        if self._standing is None:
            state, position = self.link.channel.read(), self._journalled
            if position and position.place.key == f"{state.world}/{state.level}":
                known = Counters.parse(position.mark)
                goes_on = known and not known.is_of_earlier_start_than(state)
                self._arrive(state, position.route if goes_on else "", known)
            else:
                self._arrive(state)
        assert self._standing
        return self._standing

    def _arrive(self, state: LiveState, route: str = "", known: Counters | None = None) -> None:
        files = level_files_of(self.link.installation, state)
        self._standing = _Standing(
            state, files, LevelShadow(files, state, route, self._run_folder), known
        )

    def _after_any_win(self) -> _Standing:
        """A won level closes by itself, and only then does the save show what it opened."""
        if self.state.won:
            self._arrive(self.link.channel.next_level(self.state))
        return self._now()

    def _travel_to(self, stem: str) -> None:
        if not self._after_any_win().files.place.is_map:
            self.leave()
        self._arrive(self._navigator.travel(self.state, stem))

    def _is_on_open_icon(self, now: _Standing) -> bool:
        """Some late levels have a cursor and icons without being maps."""
        if not cursor_on(now.state.board):
            return False
        if not self._navigator.icons(now.state):
            return now.files.place.is_map and now.files.level is None  # its file would have told
        return bool(self._navigator.levels_under_cursor(now.state))

    def _move(self, now: _Standing, move: Move) -> Step:
        before, channel = now.state, self.link.channel
        nothing_to_undo = before.turn == 0 or now.shadow.has_nothing_to_undo()
        if channel.name == "exporter" and move is Move.UNDO and nothing_to_undo:
            # The exporter would stay silent, and the key could not be confirmed.
            now.known = Counters.of(before)
            return Step(board_hash=board_hash(before.board.units), mark=now.known.text())
        forecast = now.shadow.forecast(move)
        # A win is announced, but these outcomes may show only as the level closing.
        closes = forecast.outcome is Outcome.TRANSFORM or (
            forecast.passes and forecast.outcome is not Outcome.WIN
        )
        if channel.name == "exporter" or closes:
            self._note_status(before)
        after = channel.play(before, move, forecast)
        with key_in_flight():
            if closes and not now.files.place.is_map:
                after = self._await_closing(before, after)
            if after.level != before.level and after.world == before.world:
                return self._step_out(now, move, after, forecast)
            check_same_level(before, after)
            check_one_turn(before, after, move)
        difference = now.shadow.follow(move, after)
        # Turns of LEVEL IS AUTO stay out of the mark, for the next observation to report.
        ours = before.turn + (move is not Move.UNDO)
        now.state, now.known = after, msgspec.structs.replace(Counters.of(after), turn=ours)
        passed = after.won and not now.files.place.is_map
        return Step(
            board_hash=board_hash(after.board.units),
            mark=now.known.text(),
            outcome=now.shadow.game.outcome or (Outcome.WIN if after.won else None),
            passed=passed,
            evidence=_WIN_EVIDENCE[channel.name] if passed else None,
            notices=(difference,) if difference else (),
        )

    def _await_closing(self, before: LiveState, after: LiveState) -> LiveState:
        """`after` itself if the level stays open, as it does where the simulator is wrong."""
        state, deadline = after, time.monotonic() + self.link.timing.timeout
        while state.level == before.level and not state.won:
            if time.monotonic() > deadline:
                return after
            time.sleep(_POLL_SECONDS)
            state = self.link.channel.read()
        return state

    def _step_out(self, now: _Standing, move: Move, after: LiveState, forecast: Forecast) -> Step:
        """A move that left its level. It was played, so it must not be sent again on the map."""
        before, channel = now.state, self.link.channel.name
        self._departure = after
        evidence = None
        if after.won or after.wins > before.wins:
            evidence = _WIN_EVIDENCE[channel]
        elif self._is_newly_completed(before):
            evidence = "save_status_change"

        if evidence:
            outcome = forecast.outcome if forecast.outcome and forecast.passes else Outcome.WIN
        elif forecast.outcome and not forecast.passes:
            outcome = forecast.outcome
        elif channel == "bridge":  # it misses no win, and nothing else ran inside our turn
            outcome = Outcome.TRANSFORM
        else:
            self._failure = UnexpectedLevelChange(
                f"'{move}' was played and the game went from {before.level} to {after.level}, "
                "but it showed no win.",
                "Read the state before going on.",
            )
            return Step(board_hash=None)
        notices = [now.shadow.follow_out(move, outcome)]
        if outcome is Outcome.TRANSFORM:
            notices.append(_TRANSFORMED.format(before.level))
        passed = bool(evidence) and not now.files.place.is_map
        return Step(
            board_hash=None,
            outcome=outcome,
            passed=passed,
            evidence=evidence if passed else None,
            notices=tuple(filter(None, notices)),
        )

    def _note_status(self, state: LiveState) -> None:
        if state.level not in self._completed_before:
            self._completed_before[state.level] = self._is_completed(state)

    def _is_newly_completed(self, state: LiveState) -> bool:
        """The next level's export can replace a win's before we read it. The save still shows a
        first win; it can never show a second."""
        return self._completed_before.get(state.level) is False and self._is_completed(state)

    def _is_completed(self, state: LiveState) -> bool:
        progress = read_progress(self.link.save_dir, state.world)
        return progress.status(state.level) == Status.COMPLETED

    def _warnings(self, now: _Standing) -> Iterator[str]:
        yield from now.state.notes
        if now.state.menu:
            yield f"The game's {now.state.menu} menu is open, so moves are refused."
        if now.shadow.first_difference and now.state.turn == 0:
            yield now.shadow.first_difference
        yield from now.files.warnings
