"""What `puzzlehand doctor` reports about each link to a game, and the links all games share."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Literal

import msgspec

from puzzlehand.core.errors import Error
from puzzlehand.desktop.apps import App
from puzzlehand.desktop.errors import DesktopError, PermissionMissing
from puzzlehand.desktop.keyboard import Method
from puzzlehand.desktop.keys import open_keyboard

REPORT_IT = "Run `puzzlehand doctor --report FILE`, and send that file to the maintainers."


class Check(msgspec.Struct, frozen=True):
    link: str
    """config, files, save, process, mod, ping, permission, keyboard or move."""
    status: Literal["ok", "warn", "fail", "skipped"]
    """`warn` is a fault that play can do without."""
    detail: str
    fix: str = ""


def check(link: str, probe: Callable[[], str]) -> Check:
    """Run a probe, which returns what it found or raises what is wrong."""
    try:
        return Check(link, "ok", probe())
    except Error as error:
        return failure(link, error)


def found_or_error(probe: Callable[[], object]) -> object:
    """For a report, which must be written whatever is broken."""
    try:
        return probe()
    except Error as error:
        return {"error": str(error)}


def failure(link: str, error: Error) -> Check:
    if isinstance(error, DesktopError):
        return Check(link, "fail", error.cause, error.fix)
    return Check(link, "fail", str(error))


def process_check(app: App) -> Check:
    def probe() -> str:
        app.require_running()
        return ", ".join(f"{process.name} (pid {process.pid})" for process in app.processes())

    return check("process", probe)


def keyboard_checks(app: App, method: Method = "cgevent") -> Iterator[Check]:
    """The links `permission` and `keyboard`. Sends no key and moves no window."""
    try:
        with closing(open_keyboard(method)) as keyboard:
            keyboard.check_permission()
            front = keyboard.frontmost()
    except PermissionMissing as error:
        yield failure("permission", error)
        yield Check("keyboard", "skipped", "needs the permission")
    except DesktopError as error:
        yield Check("permission", "skipped", "needs a keyboard")
        yield failure("keyboard", error)
    else:
        in_front = "the game" if app.owns(front) else front.label if front else "no window"
        yield Check("permission", "ok", "keys may be sent")
        yield Check("keyboard", "ok", f"{keyboard.name}; {in_front} is in front")
