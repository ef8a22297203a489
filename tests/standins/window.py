"""An X11 window for stand-in games. Like the real ones, it looks at the keys once a frame."""

import os
import time
from contextlib import redirect_stdout
from pathlib import Path

from Xlib import XK, X, Xatom
from Xlib.display import Display

FRAMES_PER_SECOND = 60
EVENTS = X.KeyPressMask | X.KeyReleaseMask | X.FocusChangeMask
KEYSYMS = ["Right", "Up", "Left", "Down", "space", "Return", "BackSpace", "Escape", *"zrwasdp"]


def name_this_process(name):
    """Makes process lists show `name`, of at most 15 bytes, in place of python."""
    Path("/proc/self/comm").write_text(name, encoding="utf-8")


class GameWindow:
    """`repeat_frames`: a key that is held for that many frames counts again."""

    def __init__(self, title, *, wm_class=None, repeat_frames=10, focus=True, has_pid=True):
        with redirect_stdout(None):
            self._display = Display()
        self._names = {
            self._display.keysym_to_keycode(XK.string_to_keysym(name)): name for name in KEYSYMS
        }
        self._repeat_frames = repeat_frames
        self._down_at = {}  # by key, the server's time in ms
        self._frames_held = {}
        self._window = self._display.screen().root.create_window(
            0, 0, 64, 48, 0, X.CopyFromParent, event_mask=EVENTS
        )
        self._window.set_wm_name(title)
        self._window.set_wm_class(wm_class or title, wm_class or title)
        if has_pid:
            pid = self._display.get_atom("_NET_WM_PID")
            self._window.change_property(pid, Xatom.CARDINAL, 32, [os.getpid()])
        self._window.map()
        self._display.sync()
        if focus:
            self.take_focus()

    def take_focus(self):
        self._window.set_input_focus(X.RevertToNone, X.CurrentTime)
        self._display.sync()

    def frames(self):
        """Yields, 60 times a second for ever, the keysym names pressed in that frame."""
        while True:
            time.sleep(-time.monotonic() % (1 / FRAMES_PER_SECOND))
            yield self.sample()

    def sample(self):
        """The keys pressed since the last sample. A tap that spans no frame is lost."""
        pressed = []
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.KeyPress and event.detail in self._names:
                self._down_at.setdefault(event.detail, event.time)
            elif event.type == X.KeyRelease and event.detail in self._down_at:
                # By the server's clock, so that a frame which a busy machine made us miss counts.
                spans_a_frame = _frame(event.time) > _frame(self._down_at.pop(event.detail))
                if self._frames_held.pop(event.detail, None) is None and spans_a_frame:
                    pressed.append(event.detail)
            elif event.type == X.FocusOut:  # another window will get the releases
                pressed += [code for code in self._down_at if code not in self._frames_held]
                self._down_at, self._frames_held = {}, {}
        for code in self._down_at:
            held = self._frames_held[code] = self._frames_held.get(code, -1) + 1
            if held % self._repeat_frames == 0:
                pressed.append(code)
        return [self._names[code] for code in pressed]

    def tap(self, name, hold_ms=50):
        """Presses a key as a person would, for whichever window has the focus."""
        code = self._display.keysym_to_keycode(XK.string_to_keysym(name))
        self._display.xtest_fake_input(X.KeyPress, code)
        self._display.xtest_fake_input(X.KeyRelease, code, time=hold_ms)
        self._display.sync()

    def any_key_is_down(self):
        return any(self._display.query_keymap())

    def close(self):
        self._window.destroy()
        self._display.sync()
        self._display.close()


def _frame(milliseconds):
    return milliseconds * FRAMES_PER_SECOND // 1000
