"""The channel through our mod: it plays each move inside the game, and answers with the state."""

import time
from collections.abc import Callable

from puzzlehand.baba.live.controls import Controls, action_of
from puzzlehand.baba.live.errors import BridgeFault, NotReady, StateMissing, StateUnchanged
from puzzlehand.baba.live.mailbox import REINSTALL, Mailbox
from puzzlehand.baba.live.replies import STACKED_ICONS_MENU, GameStatus, Reply
from puzzlehand.baba.live.state import ANIMATION_SECONDS, ChannelName, Forecast, LiveState
from puzzlehand.core.moves import Move
from puzzlehand.desktop.errors import KeyboardUnavailable, StateDrift, key_in_flight

_OUTSIDE_PLAY = ("title", "main")


class BridgeChannel:
    name: ChannelName = "bridge"

    def __init__(self, mailbox: Mailbox, controls: Controls) -> None:
        self._mailbox = mailbox
        self._controls = controls
        self._timeout = controls.timing.timeout
        self._has_answered = False

    def ping(self) -> Reply:
        return self._look("ping")

    def read(self) -> LiveState:
        reply = self._look("state")
        if reply.status.is_changing and reply.status.open_menu not in _OUTSIDE_PLAY:
            reply = self._await(lambda status: not status.is_changing, "finish loading")
        status = reply.status
        if status.open_menu in _OUTSIDE_PLAY or not (reply.board and reply.board.width):
            raise NotReady("The game shows no level yet.", "Choose Continue in its main menu.")
        return reply.state()

    def play(self, before: LiveState, move: Move, forecast: Forecast | None = None) -> LiveState:
        if move == Move.UNDO:
            return self._act(before, "undo").state()
        key = action_of(move)
        player = 2 if key.endswith("2") else 1
        return self._act(before, "move", key=key.removesuffix("2"), player=player).state()

    def restart(self, before: LiveState) -> LiveState:
        return self._change_level(before, "restart", self._controls.restart)

    def enter(self, before: LiveState, choice: int | None) -> LiveState:
        return self._change_level(
            before, "enter", lambda: self._controls.enter(choice), choice or 0
        )

    def leave(self, before: LiveState) -> LiveState:
        return self._change_level(before, "leave", self._controls.leave)

    def next_level(self, before: LiveState) -> LiveState:
        def has_left(status: GameStatus) -> bool:
            return not status.won and not status.is_changing

        return self._await(has_left, f"go on from {before.level}").state()

    def at_rest(self, shown: LiveState) -> LiveState:
        def is_idle(status: GameStatus) -> bool:
            return status.ready or status.open_menu is not None

        state = self._await(is_idle, "take input").state()
        if state.inputs != shown.inputs:
            raise StateDrift.after(state.last_command)
        return state

    def close(self) -> None:
        self._controls.close()

    def _change_level(
        self, before: LiveState, op: str, by_keys: Callable[[], None], choice: int = 0
    ) -> LiveState:
        """Not every build has or obeys these calls. If no level starts, keys do the same."""
        visit = self.ping().status.visit

        def has_started(status: GameStatus) -> bool:
            return status.visit != visit and not status.is_changing

        reply = self._act(before, op)
        if reply.refused == "top_map":
            return reply.state()
        give_up = time.monotonic() + (0 if reply.refused else self._timeout)

        def is_decided(status: GameStatus) -> bool:
            is_ignored = status.ready and time.monotonic() >= give_up
            return has_started(status) or is_ignored or status.menu == STACKED_ICONS_MENU

        with key_in_flight():
            reply = self._await(is_decided, op)
            if not has_started(reply.status):
                if reply.status.menu == STACKED_ICONS_MENU:
                    self._choose_icon(choice)
                else:
                    by_keys()
                reply = self._await(has_started, op, grace=self._timeout)
        return reply.state()

    def _choose_icon(self, choice: int) -> None:
        """No call of the game's presses a menu's button."""
        try:
            self._controls.choose_button(choice)
        except KeyboardUnavailable as error:
            raise NotReady(
                f"The game asks which of the stacked levels to enter. {error.cause}",
                "Choose in its menu, then read the state.",
            ) from None

    def _act(self, before: LiveState, op: str, **arguments: str | int) -> Reply:
        """A refused request did nothing, so it alone may be sent again."""
        launch, _, inputs = before.inputs.rpartition("/")
        request = {"op": op, "launch": launch, "inputs": int(inputs), **arguments}
        while (reply := self._send(request)).refused == "not_ready":
            self._await(lambda status: status.ready, "take input")
        if reply.refused in ("other_launch", "leftover"):
            raise StateDrift(
                "The game was started again, so the key was not played.", "Read the state."
            )
        if reply.refused == "changed":
            raise StateDrift.after(reply.status.last_command)
        if reply.refused == "bad_request":
            raise BridgeFault(f"The bridge mod does not know the request {op!r}.", REINSTALL)
        return reply

    def _send(self, request: dict[str, str | int]) -> Reply:
        with key_in_flight():
            if reply := self._mailbox.ask(request, self._timeout, lambda: None):
                return reply
            self._controls.app.require_running()
            raise StateUnchanged(
                f"The game did not answer within {self._timeout:g} s. The key was withdrawn and "
                "is not resent, but it may have been played.",
                "Read the state before going on.",
            )

    def _look(self, op: str) -> Reply:
        reply = self._mailbox.ask({"op": op}, self._timeout, self._check_alive)
        if reply is None:
            self._controls.app.require_running()
            raise StateMissing(
                f"The game runs, but the bridge mod did not answer within {self._timeout:g} s.",
                "Restart the game if the mod is new, and keep it in a window, not minimised.",
            )
        self._has_answered = True
        return self._look(op) if reply.refused == "leftover" else reply

    def _check_alive(self) -> None:
        # Once it has answered, we need not know its process, which may have any name.
        if not self._has_answered:
            self._controls.app.require_running()

    def _await(self, is_done: Callable[[GameStatus], bool], what: str, grace: float = 0) -> Reply:
        """`grace` is how long a menu may stay open, as one does while keys are choosing in it."""
        start = time.monotonic()
        while True:
            status = self.ping().status
            if is_done(status) and is_done((reply := self._look("state")).status):
                return reply
            waited = time.monotonic() - start
            if status.open_menu and not status.loading and waited >= grace:
                raise NotReady(
                    f"The game's {status.open_menu} menu is open, so it does not {what}.",
                    "Close the menu in the game (Escape), or choose in it.",
                )
            if waited > (grace if grace and status.ready else ANIMATION_SECONDS):
                raise StateUnchanged(
                    f"The game did not {what} within {waited:.0f} s.",
                    "Look at its window, then read the state.",
                )
