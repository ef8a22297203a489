"""Keys on macOS: Quartz events through ctypes, or System Events through osascript."""

import ctypes
import subprocess
import time
from contextlib import suppress

from puzzlehand.desktop.apps import App, Window
from puzzlehand.desktop.errors import KeyboardUnavailable, PermissionMissing
from puzzlehand.desktop.keyboard import Key, Method

_KEY_CODES = {
    Key.RIGHT: 124,
    Key.UP: 126,
    Key.LEFT: 123,
    Key.DOWN: 125,
    Key.SPACE: 49,
    Key.ENTER: 36,
    Key.BACKSPACE: 51,
    Key.ESCAPE: 53,
    Key.Z: 6,
    Key.R: 15,
    Key.W: 13,
    Key.A: 0,
    Key.S: 1,
    Key.D: 2,
}
_HID_EVENT_TAP = 0
_FRAMEWORK = "/System/Library/Frameworks/{0}.framework/{0}"

# Names reach these scripts as arguments, never as part of their text.
_SYSTEM_EVENTS = 'tell application "System Events" to '
_FRONTMOST = _SYSTEM_EVENTS + "get name of first application process whose frontmost is true"
_RAISE_PROCESS = _SYSTEM_EVENTS + "set frontmost of process (item 1 of argv) to true"
_ACTIVATE_APP = "tell application (item 1 of argv) to activate"
_KEY_TO_FRONTMOST = _SYSTEM_EVENTS + "key code {code}"
_KEY_TO_PROCESS = _SYSTEM_EVENTS + "tell process (item 1 of argv) to key code {code}"
_SCRIPT_SECONDS = 30  # the first script waits while macOS asks the user for consent
_NOT_AUTHORISED = "(-1743)"


class MacKeyboard:
    def __init__(self, method: Method) -> None:
        self.name = method
        self._quartz = _Quartz()
        self._front_process = ""

    def check_permission(self) -> None:
        if not self._quartz.is_trusted():
            raise PermissionMissing(
                "macOS does not let this program send keys.",
                "In System Settings > Privacy & Security > Accessibility, turn on the terminal "
                "or app that runs puzzlehand, then restart it.",
            )

    def frontmost(self) -> Window | None:
        self._front_process = _run_script(_FRONTMOST)
        return Window(owners=(self._front_process,)) if self._front_process else None

    def activate(self, app: App) -> bool:
        running = [process.name for process in app.processes()]
        # System Events may know the game by its bundle's name or by its executable's.
        for name in dict.fromkeys([app.name, *running]):
            with suppress(_ScriptFailed):
                _run_script(_RAISE_PROCESS, name)
                return True
        if running:  # otherwise this would launch it
            with suppress(_ScriptFailed):
                _run_script(_ACTIVATE_APP, app.name)
                return True
        return False

    def hold(self, key: Key, seconds: float) -> None:
        code = _KEY_CODES[key]
        match self.name:
            case "cgevent":
                self._quartz.post_key(code, down=True)
                time.sleep(seconds)
            case "applescript":
                _run_script(_KEY_TO_FRONTMOST.format(code=code))
            case "process-applescript":
                _run_script(_KEY_TO_PROCESS.format(code=code), self._front_process)

    def release(self, key: Key) -> None:
        if self.name == "cgevent":  # System Events presses and releases in one step
            self._quartz.post_key(_KEY_CODES[key], down=False)

    def close(self) -> None:
        """Nothing stays open between keys."""


class _Quartz:
    """The few system calls that we need. Undeclared, ctypes would cut pointers to 32 bits."""

    def __init__(self) -> None:
        services = ctypes.CDLL(_FRAMEWORK.format("ApplicationServices"))
        foundation = ctypes.CDLL(_FRAMEWORK.format("CoreFoundation"))
        self.is_trusted = services.AXIsProcessTrusted
        self.is_trusted.argtypes = []
        self.is_trusted.restype = ctypes.c_bool
        self._create = services.CGEventCreateKeyboardEvent
        self._create.argtypes = [ctypes.c_void_p, ctypes.c_uint16, ctypes.c_bool]
        self._create.restype = ctypes.c_void_p
        self._post = services.CGEventPost
        self._post.argtypes = [ctypes.c_uint32, ctypes.c_void_p]
        self._post.restype = None
        self._free = foundation.CFRelease
        self._free.argtypes = [ctypes.c_void_p]
        self._free.restype = None

    def post_key(self, code: int, *, down: bool) -> None:
        event = self._create(None, code, down)
        if not event:
            raise KeyboardUnavailable(
                "macOS would not make a key event.", "Run this in a desktop session, not over SSH."
            )
        self._post(_HID_EVENT_TAP, event)
        self._free(event)


class _ScriptFailed(KeyboardUnavailable):
    pass


def _run_script(statement: str, *arguments: str) -> str:
    script = f"on run argv\n{statement}\nend run"
    try:
        done = subprocess.run(
            ["osascript", "-e", script, "--", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SCRIPT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise KeyboardUnavailable(
            "System Events did not answer.", "Answer any macOS dialog that is open, and try again."
        ) from None
    except OSError as error:
        raise KeyboardUnavailable(
            f"Cannot run osascript: {error.strerror}.", "Put /usr/bin on PATH."
        ) from None
    except ValueError:
        raise _ScriptFailed("A process name holds a NUL.", "Correct app_name.") from None
    if _NOT_AUTHORISED in done.stderr:
        raise PermissionMissing(
            "macOS does not let this program control System Events.",
            "In System Settings > Privacy & Security > Automation, turn on System Events for the "
            "terminal or app that runs puzzlehand.",
        )
    if done.returncode:
        raise _ScriptFailed(
            f"osascript failed: {' '.join(done.stderr.split())}", "Run `puzzlehand doctor`."
        )
    return done.stdout.strip()
