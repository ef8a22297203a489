"""Keys on Windows, through SendInput."""

import ctypes
import sys
import time
from ctypes import wintypes

from puzzlehand.desktop.apps import App, Window
from puzzlehand.desktop.errors import PermissionMissing
from puzzlehand.desktop.keyboard import Key
from puzzlehand.desktop.processes import process_name

assert sys.platform == "win32"

# Virtual key, then scan code. Games read either; arrows have the prefix E0.
_CODES = {
    Key.RIGHT: (0x27, 0xE04D),
    Key.UP: (0x26, 0xE048),
    Key.LEFT: (0x25, 0xE04B),
    Key.DOWN: (0x28, 0xE050),
    Key.SPACE: (0x20, 0x39),
    Key.ENTER: (0x0D, 0x1C),
    Key.BACKSPACE: (0x08, 0x0E),
    Key.ESCAPE: (0x1B, 0x01),
    Key.Z: (0x5A, 0x2C),
    Key.R: (0x52, 0x13),
    Key.W: (0x57, 0x11),
    Key.A: (0x41, 0x1E),
    Key.S: (0x53, 0x1F),
    Key.D: (0x44, 0x20),
}
_INPUT_KEYBOARD = 1
_KEYEVENTF_EXTENDEDKEY = 1
_KEYEVENTF_KEYUP = 2
_SW_RESTORE = 9
_TITLE_LENGTH = 256


class _KeyboardInput(ctypes.Structure):
    _fields_ = (
        ("virtual_key", wintypes.WORD),
        ("scan_code", wintypes.WORD),
        ("flags", wintypes.DWORD),
        ("time", wintypes.DWORD),
        ("extra", wintypes.WPARAM),
    )


class _Input(ctypes.Structure):
    # INPUT holds a union, whose largest member, for the mouse, is 8 bytes longer than ours.
    _fields_ = (("type", wintypes.DWORD), ("key", _KeyboardInput), ("rest", wintypes.BYTE * 8))


_EachWindow = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
_user32 = ctypes.WinDLL("user32", use_last_error=True)
_user32.SendInput.argtypes = (wintypes.UINT, ctypes.POINTER(_Input), ctypes.c_int)
_user32.GetForegroundWindow.restype = wintypes.HWND
_user32.GetWindowTextW.argtypes = (wintypes.HWND, wintypes.LPWSTR, ctypes.c_int)
_user32.GetWindowThreadProcessId.argtypes = (wintypes.HWND, wintypes.LPDWORD)
_user32.EnumWindows.argtypes = (_EachWindow, wintypes.LPARAM)
_user32.IsWindowVisible.argtypes = (wintypes.HWND,)
_user32.IsIconic.argtypes = (wintypes.HWND,)
_user32.ShowWindow.argtypes = (wintypes.HWND, ctypes.c_int)
_user32.SetForegroundWindow.argtypes = (wintypes.HWND,)


class WindowsKeyboard:
    name = "sendinput"

    def check_permission(self) -> None:
        """Windows asks for none beforehand; a refusal shows when a key is sent."""

    def frontmost(self) -> Window | None:
        handle = _user32.GetForegroundWindow()
        return _describe(handle) if handle else None

    def activate(self, app: App) -> bool:
        for handle in _visible_windows():
            if app.owns(_describe(handle)):
                if _user32.IsIconic(handle):
                    _user32.ShowWindow(handle, _SW_RESTORE)
                # Only the source of the last input may move the focus: send an empty mouse event.
                _user32.SendInput(1, _Input(), ctypes.sizeof(_Input))
                _user32.SetForegroundWindow(handle)
                return True
        return False

    def hold(self, key: Key, seconds: float) -> None:
        _send(key, 0)
        time.sleep(seconds)

    def release(self, key: Key) -> None:
        _send(key, _KEYEVENTF_KEYUP)

    def close(self) -> None:
        """Nothing stays open between keys."""


def _send(key: Key, flags: int) -> None:
    virtual_key, scan_code = _CODES[key]
    if scan_code > 0xFF:
        flags |= _KEYEVENTF_EXTENDEDKEY
    event = _Input(_INPUT_KEYBOARD, _KeyboardInput(virtual_key, scan_code & 0xFF, flags))
    if not _user32.SendInput(1, event, ctypes.sizeof(event)):
        raise PermissionMissing(
            f"Windows refused a key (error {ctypes.get_last_error()}).",
            "Unlock the screen, and do not run the game or Steam as administrator.",
        )


def _visible_windows() -> list[int]:
    handles: list[int] = []

    def collect(handle: int, _: int) -> bool:
        handles.append(handle)
        return True

    _user32.EnumWindows(_EachWindow(collect), 0)
    return [handle for handle in handles if _user32.IsWindowVisible(handle)]


def _describe(handle: int) -> Window:
    title = ctypes.create_unicode_buffer(_TITLE_LENGTH)
    _user32.GetWindowTextW(handle, title, _TITLE_LENGTH)
    pid = wintypes.DWORD()
    _user32.GetWindowThreadProcessId(handle, ctypes.byref(pid))
    owner = process_name(pid.value)
    return Window(title.value, (owner,) if owner else (), pid.value)
