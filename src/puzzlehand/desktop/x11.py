"""Keys through X11's XTEST extension, which also reaches games that run under XWayland."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from Xlib import XK, X, error
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage

from puzzlehand.desktop.apps import App, Window
from puzzlehand.desktop.errors import KeyboardUnavailable
from puzzlehand.desktop.keyboard import Key

_KEYSYMS = {
    Key.RIGHT: "Right",
    Key.UP: "Up",
    Key.LEFT: "Left",
    Key.DOWN: "Down",
    Key.ENTER: "Return",
    Key.BACKSPACE: "BackSpace",
    Key.ESCAPE: "Escape",
}
_FROM_A_PAGER = 2  # window managers obey this source of a focus request without question
_FRAME_DEPTH = 3  # how far below the root a window manager's frames may put a window


class X11Keyboard:
    name = "xtest"

    def __init__(self) -> None:
        self._display = _connect()
        # A window may close between any two requests; unhandled, Xlib prints each such error.
        self._display.set_error_handler(lambda *_: None)
        self._root = self._display.screen().root

    def check_permission(self) -> None:
        if not self._display.has_extension("XTEST"):
            raise KeyboardUnavailable(
                "This X server has no XTEST extension, so no key can be sent.",
                "Start it with `+extension XTEST`.",
            )

    def frontmost(self) -> Window | None:
        with _connected(), suppress(error.XError):
            window = self._display.get_input_focus().focus
            if window == X.PointerRoot:
                window = self._root.query_pointer().child
            while not isinstance(window, int) and window != self._root:
                if (described := self._describe(window)) != Window():
                    return described
                window = window.query_tree().parent
        return None

    def activate(self, app: App) -> bool:
        with _connected(), suppress(error.XError):
            managed = self._property(self._root, "_NET_CLIENT_LIST")
            for window_id in self._shown_below(self._root) if managed is None else managed:
                window = self._display.create_resource_object("window", window_id)
                if not app.owns(self._describe(window)):
                    continue
                if managed is None:
                    window.configure(stack_mode=X.Above)
                    window.set_input_focus(X.RevertToParent, X.CurrentTime)
                else:
                    self._ask_window_manager_for(window)
                self._display.sync()
                return True
        return False

    def hold(self, key: Key, seconds: float) -> None:
        # The server times the release, so a stall in this process cannot make the key repeat.
        code = self._keycode(key)
        with _connected():
            self._display.xtest_fake_input(X.KeyPress, code)
            self._display.xtest_fake_input(X.KeyRelease, code, time=round(seconds * 1000))
            self._display.sync()

    def release(self, key: Key) -> None:
        with _connected():
            self._display.xtest_fake_input(X.KeyRelease, self._keycode(key))
            self._display.sync()

    def close(self) -> None:
        with suppress(error.ConnectionClosedError):
            self._display.close()

    def _keycode(self, key: Key) -> int:
        code: int = self._display.keysym_to_keycode(XK.string_to_keysym(_KEYSYMS.get(key, key)))
        if not code:
            raise KeyboardUnavailable(
                f"The keyboard layout has no {key} key.", "Add a Latin layout and try again."
            )
        return code

    def _shown_below(self, parent: Any, depth: int = _FRAME_DEPTH) -> Iterator[int]:
        for window in parent.query_tree().children if depth else ():
            if window.get_attributes().map_state == X.IsViewable:
                yield window.id
                yield from self._shown_below(window, depth - 1)

    def _ask_window_manager_for(self, window: Any) -> None:
        request = ClientMessage(
            window=window,
            client_type=self._display.get_atom("_NET_ACTIVE_WINDOW"),
            data=(32, [_FROM_A_PAGER, X.CurrentTime, 0, 0, 0]),
        )
        self._root.send_event(request, X.SubstructureRedirectMask | X.SubstructureNotifyMask)

    def _describe(self, window: Any) -> Window:
        pids = self._property(window, "_NET_WM_PID")
        return Window(
            title=self._text(window, "_NET_WM_NAME") or self._text(window, "WM_NAME"),
            owners=tuple(filter(None, reversed(self._text(window, "WM_CLASS").split("\0")))),
            pid=pids[0] if pids else None,
        )

    def _text(self, window: Any, name: str) -> str:
        value = self._property(window, name)
        return value.decode("utf-8", "replace") if isinstance(value, bytes) else ""

    def _property(self, window: Any, name: str) -> Any:
        try:
            found = window.get_full_property(self._display.get_atom(name), X.AnyPropertyType)
        except error.BadWindow:
            return None
        return found.value if found else None


def _connect() -> Any:
    if not os.environ.get("DISPLAY"):
        if os.environ.get("WAYLAND_DISPLAY"):
            raise KeyboardUnavailable(
                "This is a Wayland-only desktop, where no program may send keys to another.",
                "Turn on XWayland or log in to an X11 session; a game with our mod needs neither.",
            )
        raise KeyboardUnavailable(
            "DISPLAY is not set, so there is no desktop to send keys to.",
            "Run this on the game's desktop; an MCP host must pass on DISPLAY and XAUTHORITY.",
        )
    try:
        with redirect_stdout(None):  # Xlib prints a warning there when ~/.Xauthority is empty
            return Display()
    except (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError) as problem:
        raise KeyboardUnavailable(
            f"Cannot open the X display: {problem}.",
            "Set DISPLAY and XAUTHORITY as they are on the game's desktop.",
        ) from None


@contextmanager
def _connected() -> Iterator[None]:
    try:
        yield
    except error.ConnectionClosedError:
        raise KeyboardUnavailable(
            "The X display has closed.", "Log in again and start the game."
        ) from None
