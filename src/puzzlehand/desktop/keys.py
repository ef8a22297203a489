"""Pressing keys in a game: only while it has the focus, and never leaving one down."""

import sys
import time
from contextlib import ExitStack, closing, suppress
from typing import Self

from puzzlehand.desktop.apps import App, Window
from puzzlehand.desktop.errors import DesktopError, FocusLost, key_in_flight
from puzzlehand.desktop.keyboard import Key, Keyboard, Method
from puzzlehand.desktop.system import current_system, start_detached

_ACTIVATION_SECONDS = 2.0
_ACTIVATION_POLL = 0.02

# Reads the name of each key as it goes down and a newline as it comes up. If the pipe closes in
# between, we were killed, and the key would stay down and repeat.
_RELEASER = """
import sys
if held := sys.stdin.read().rpartition("\\n")[2]:
    from puzzlehand.desktop.keys import Key, open_keyboard
    open_keyboard().release(Key(held))
"""


def open_keyboard(method: Method = "cgevent") -> Keyboard:
    """This system's keyboard. The caller closes it."""
    if current_system() == "macos":
        from puzzlehand.desktop.macos import MacKeyboard

        return MacKeyboard(method)
    if sys.platform == "win32":
        from puzzlehand.desktop.windows import WindowsKeyboard

        return WindowsKeyboard()
    from puzzlehand.desktop.x11 import X11Keyboard

    return X11Keyboard()


class GameKeys:
    """The keyboard, aimed at one game for the length of a `with` block."""

    def __init__(self, app: App, method: Method = "cgevent", hold_ms: int = 90) -> None:
        self._app = app
        self._method = method
        self._hold_seconds = hold_ms / 1000
        self.front: Window | None = None
        """The window that had the focus when we last looked."""

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self.keyboard = stack.enter_context(closing(open_keyboard(self._method)))
            self.keyboard.check_permission()
            releaser = start_detached([sys.executable, "-P", "-c", _RELEASER])
            self._releaser = stack.enter_context(releaser)
            self._opened = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # the releaser has been killed
            self._opened.close()

    def focus(self, pre_delay: float = 0.0) -> None:
        """Bring the game to the front, and give it `pre_delay` seconds if it was not there."""
        if self.has_focus():
            return
        asked = self.keyboard.activate(self._app)
        deadline = time.monotonic() + _ACTIVATION_SECONDS
        while asked and not self.has_focus() and time.monotonic() < deadline:
            time.sleep(_ACTIVATION_POLL)
        self.require_focus()
        time.sleep(pre_delay)

    def has_focus(self) -> bool:
        self.front = self.keyboard.frontmost()
        return self._app.owns(self.front)

    def require_game(self) -> None:
        """Raise GameNotRunning unless there is a process, or a window in front, of the game's."""
        if not self._app.processes() and not self.has_focus():
            self._app.require_running()

    def require_focus(self) -> None:
        """Raise GameNotRunning or FocusLost unless a key would go to the game."""
        if not self.has_focus():
            self._app.require_running()
            raise FocusLost(
                f"{self._app.name} does not have the focus; "
                f"{self.front.label if self.front else 'no window that we can reach'} has.",
                "Click the game's window and leave it in front.",
            )

    def press(self, key: Key) -> None:
        """Tap a key. Only the game's state can tell whether it was received."""
        self.require_focus()
        self._tell_releaser(key)
        try:
            with key_in_flight():
                self.keyboard.hold(key, self._hold_seconds)
        finally:
            with suppress(DesktopError):  # a keyboard that has gone holds no key
                self.keyboard.release(key)
            self._tell_releaser("\n")

    def _tell_releaser(self, text: str) -> None:
        assert self._releaser.stdin
        with suppress(OSError):  # play goes on without it
            self._releaser.stdin.write(text.encode())
            self._releaser.stdin.flush()
