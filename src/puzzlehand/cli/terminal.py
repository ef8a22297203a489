"""A terminal taken over for single keys and whole screens, and given back as it was."""

import math
import os
import re
import shutil
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from puzzlehand.art.ansi import Colours

_TAKE_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l"  # a second screen, no cursor, no wrapping
_RETURN_SCREEN = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
_KEY = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\x1b?.", re.DOTALL)
_UNFINISHED_KEY = re.compile(r"\x1b(O|\[[0-?]*)?\Z")
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_TICK = 0.1
"""Seconds between looks at the window's size, and the wait for the rest of a key's code."""


def is_interactive() -> bool:
    streams_are_terminals = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return streams_are_terminals and os.environ.get("TERM") != "dumb"


def colours() -> Colours:
    if os.environ.get("NO_COLOR"):
        return Colours.NONE
    true = os.name == "nt" or os.environ.get("COLORTERM") in ("truecolor", "24bit")
    return Colours.TRUE if true else Colours.INDEXED


@contextmanager
def taken_over() -> Iterator[None]:
    with ExitStack() as undo:
        for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
            if number := getattr(signal, name, None):
                before = signal.signal(number, lambda number, frame: sys.exit(128 + number))
                undo.callback(signal.signal, number, before)
        _enter_key_mode(undo)
        undo.callback(_write_if_open, _RETURN_SCREEN)
        _write_if_open(_TAKE_SCREEN)
        yield


def show(lines: list[str]) -> None:
    # Each line is cleared before it is written: afterwards would erase a full line's last column.
    rows = (f"\x1b[{row}H\x1b[2K{line}" for row, line in enumerate(lines, 1))
    below = f"\x1b[{len(lines) + 1}H\x1b[J" if len(lines) < shutil.get_terminal_size().lines else ""
    _write_if_open("".join(rows) + below)


def next_keys(seconds: float = math.inf) -> list[str]:
    """Gives none after `seconds`, or if the window changes size. EOFError once it is closed."""
    size, deadline = shutil.get_terminal_size(), time.monotonic() + seconds
    while not (typed := _read()):
        if shutil.get_terminal_size() != size or time.monotonic() > deadline:
            return []
    while _UNFINISHED_KEY.search(typed) and (rest := _read()):
        typed += rest
    return [_key_name(code) for code in _KEY.findall(typed)]


def _key_name(code: str) -> str:
    return _ARROWS.get(code[-1], code) if len(code) > 2 else code.lower()


def _write_if_open(text: str) -> None:
    with suppress(OSError):
        sys.stdout.write(text)
        sys.stdout.flush()


if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _OBEY_ESCAPE_CODES = 0x0004
    _SCAN_CODES = {"H": "\x1b[A", "P": "\x1b[B", "M": "\x1b[C", "K": "\x1b[D"}

    def _enter_key_mode(undo: ExitStack) -> None:
        kernel, mode = ctypes.windll.kernel32, wintypes.DWORD()
        screen = wintypes.HANDLE(msvcrt.get_osfhandle(sys.stdout.fileno()))
        if kernel.GetConsoleMode(screen, ctypes.byref(mode)):
            undo.callback(kernel.SetConsoleMode, screen, mode.value)
            kernel.SetConsoleMode(screen, mode.value | _OBEY_ESCAPE_CODES)

    def _read() -> str:
        deadline = time.monotonic() + _TICK
        while not msvcrt.kbhit():
            if time.monotonic() > deadline:
                return ""
            time.sleep(0.005)
        key = msvcrt.getwch()
        return _SCAN_CODES.get(msvcrt.getwch(), "") if key in "\x00\xe0" else key

else:
    import select
    import termios
    import tty

    def _enter_key_mode(undo: ExitStack) -> None:
        undo.enter_context(suppress(termios.error))  # a closed terminal needs no restoring
        undo.callback(termios.tcsetattr, sys.stdin, termios.TCSAFLUSH, termios.tcgetattr(sys.stdin))
        tty.setraw(sys.stdin, termios.TCSANOW)

    def _read() -> str:
        if not select.select([sys.stdin], [], [], _TICK)[0]:
            return ""
        with suppress(OSError):
            if data := os.read(sys.stdin.fileno(), 4096):
                return data.decode(errors="replace")
        raise EOFError
