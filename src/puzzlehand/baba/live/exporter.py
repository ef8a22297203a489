"""The channel for users of the original project: keys go in, and its exporter's state comes out."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from puzzlehand.baba.ini import Ini
from puzzlehand.baba.live.controls import Controls, action_of
from puzzlehand.baba.live.errors import (
    IncompleteTurn,
    NotReady,
    StateMissing,
    StateUnchanged,
    StrayKey,
)
from puzzlehand.baba.live.exporter_format import read_export, state_of
from puzzlehand.baba.live.game_file import GameFile
from puzzlehand.baba.live.mods import Mod
from puzzlehand.baba.live.state import (
    ANIMATION_SECONDS,
    ChannelName,
    Forecast,
    LiveState,
    cursor_on,
)
from puzzlehand.core.hashing import board_hash
from puzzlehand.core.moves import Move
from puzzlehand.desktop.errors import StaleFile, StateDrift, key_in_flight
from puzzlehand.desktop.watch import age_of

_LAST_HOOKS = ("effect_once", "level_win_after", "undoed_after", "level_start")
_QUIET_SECONDS = 1.0
"""A turn that destroys text ends on `rule_update_after`, which also comes in mid-turn."""
_WRITING_SECONDS = 0.1
"""A save that was written more lately than this may be in the middle of an export."""


class ExporterChannel:
    name: ChannelName = "exporter"

    def __init__(self, save: Path, namings: Sequence[Mod], controls: Controls) -> None:
        self._namings = namings
        self._controls = controls
        self._timeout = controls.timing.timeout
        self._title_card_seconds = controls.timing.title_card_seconds
        self._file = GameFile(save, self._interpret)
        self._rested: int | None = None
        """The `sequence` of the level start that was last waited out."""

    def read(self) -> LiveState:
        """The export outlives the game, so with no game running it is shown, and called stale."""
        if self._file.read(self._timeout) is None and self._is_quiet(_QUIET_SECONDS):
            raise self._missing()
        state = self._await(lambda _: True, "export a state", self._timeout, needs_game=False)
        if self._controls.app.processes():
            return state
        note = "This state is stale: the game is not running, and left it in the save."
        return msgspec.structs.replace(state, notes=(note,))

    def play(self, before: LiveState, move: Move, forecast: Forecast | None = None) -> LiveState:
        action = action_of(move)
        commands = (action.removesuffix("2"), "win", "level_start")
        expected = forecast or Forecast()

        def shows_a_key(state: LiveState) -> bool:
            undone = state.last_command == "undo" and state.sequence != before.sequence
            return undone or (state.level, state.turn) != (before.level, before.turn)

        def is_whole(state: LiveState) -> bool:
            if state.level != before.level:
                return True
            shown = board_hash(state.board.units)
            took_more = state.turn > before.turn + (move is not Move.UNDO)
            if expected.board_hash is None or state.auto_turns or took_more:
                has_changed = shown != board_hash(before.board.units)
                return self._is_quiet(_WRITING_SECONDS if has_changed else _QUIET_SECONDS)
            # An undo is exported once before its rules are read again.
            old_rules = expected.changes_rules and state.board.rules == before.board.rules
            is_behind = state.last_command not in commands or (move is Move.UNDO and old_rules)
            return shown == expected.board_hash and not is_behind

        before = self._prepare(before)
        self._controls.do(action)
        with key_in_flight():
            after = self._await(shows_a_key, f"confirm '{move}'", self._timeout, is_whole)
        if after.last_command not in commands and not after.auto_turns:
            raise StrayKey(
                f"The game took {after.last_command!r} when we pressed {move}; "
                "ours may have landed too.",
                "Read the state, and keep off the game's keys while an agent plays.",
                key_sent=True,
            )
        return after

    def restart(self, before: LiveState) -> LiveState:
        try:
            return self._start_level(before, self._controls.restart, "restart")
        except StateUnchanged as error:
            if not self._controls.settings.asks_before_restart:
                raise
            raise StateUnchanged(
                error.cause,
                "Its dialog may take only the mouse: close it, and switch off the restart prompt "
                "in the game's settings.",
                key_sent=True,
            ) from None

    def enter(self, before: LiveState, choice: int | None) -> LiveState:
        return self._start_level(before, lambda: self._controls.enter(choice), "enter the level")

    def leave(self, before: LiveState) -> LiveState:
        return self._start_level(before, self._controls.leave, "return to the map")

    def next_level(self, before: LiveState) -> LiveState:
        def has_left(state: LiveState) -> bool:
            is_new = state.turn == 0 or state.sequence != before.sequence
            return is_new and not state.won and state.last_command != "restart"

        return self._await(has_left, f"go on from {before.level}", ANIMATION_SECONDS)

    def at_rest(self, shown: LiveState) -> LiveState:
        """The one timer: a title card swallows keys, and this exporter does not show it."""
        if shown.last_command == "level_start" and shown.sequence != self._rested:
            # On a map, the unlocking after a win takes as long again.
            shut_for = self._title_card_seconds * (2 if cursor_on(shown.board) else 1)
            time.sleep(max(0.0, shut_for - age_of(self._file.path)))
            self._rested = shown.sequence
        return shown

    def close(self) -> None:
        self._controls.close()

    def _interpret(self, sections: Ini) -> LiveState | None:
        export = read_export(sections, self._namings, self._file.path)
        return state_of(export) if export and export.meta.room_width else None

    def _start_level(self, before: LiveState, press: Callable[[], None], what: str) -> LiveState:
        def has_started(state: LiveState) -> bool:
            return state.sequence != before.sequence and state.last_command == "level_start"

        before = self._prepare(before)
        press()
        with key_in_flight():
            return self._await(has_started, what, self._timeout + self._title_card_seconds)

    def _prepare(self, before: LiveState) -> LiveState:
        """Get the game's attention, and then make sure that it still stands at `before`."""
        self._controls.prepare()
        self.at_rest(before)

        def is_whole(state: LiveState) -> bool:
            return state.inputs == before.inputs or self._is_quiet()

        try:
            now = self._await(lambda _: True, "finish its turn", self._timeout, is_whole)
        except StateUnchanged as error:
            raise NotReady(f"{error.cause} The key was not sent.", error.fix) from None
        if now.inputs != before.inputs and not now.auto_turns:
            raise StateDrift.after(now.last_command)
        return now

    def _await(
        self,
        accept: Callable[[LiveState], bool],
        what: str,
        seconds: float,
        is_whole: Callable[[LiveState], bool] | None = None,
        *,
        needs_game: bool = True,
    ) -> LiveState:
        """The exporter stores its counters before its rows, and the game may write the save after
        each. So a state that `accept` takes is given more time, until `is_whole` takes it too."""
        check_alive = self._controls.app.require_running if needs_game else lambda: None
        is_whole = is_whole or (lambda _: self._is_quiet())

        def wait(also: Callable[[LiveState], bool], timeout: float) -> LiveState:
            def is_it(state: LiveState | None) -> bool:
                return bool(state and accept(state) and self._is_settled(state) and also(state))

            state = self._file.wait_for(is_it, timeout, check_alive)
            assert state
            return state

        try:
            first = wait(lambda _: True, seconds)
            if is_whole(first):
                return first
            try:
                last = wait(is_whole, self._timeout)
            except StaleFile:
                last = wait(lambda _: True, self._timeout)
        except StaleFile:
            raise self._why_not(accept, f"The game did not {what} within {seconds:g} s") from None
        return first if first.won and not last.won else last

    def _is_quiet(self, seconds: float = _WRITING_SECONDS) -> bool:
        return age_of(self._file.path) > seconds

    def _is_settled(self, state: LiveState) -> bool:
        if state.source == "rule_update_after":
            ends_so = state.last_command in ("undo", "level_start", "win")
            return ends_so or self._is_quiet(_QUIET_SECONDS)
        return state.source in _LAST_HOOKS

    def _why_not(self, accept: Callable[[LiveState], bool], late: str) -> Exception:
        state = self._file.read(self._timeout)
        if state is None:
            return self._missing()
        if accept(state):
            return IncompleteTurn(
                f"{late}: its export stops in mid-turn, at {state.source}.",
                "Look at the game's window; a move or a restart there renews the export.",
            )
        return StateUnchanged(
            f"{late}: its export is stale. No key is resent.",
            "Close any menu that is open in the game, then read the state.",
        )

    def _missing(self) -> StateMissing:
        return StateMissing(
            f"{self._file.path} holds no exported state.",
            "Run `puzzlehand baba install-exporter`, restart the game and open a level.",
        )
