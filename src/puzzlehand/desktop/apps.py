"""Telling a game's processes and windows from all the others."""

from pathlib import Path

import msgspec
import psutil

from puzzlehand.desktop.errors import GameNotRunning
from puzzlehand.desktop.processes import executable_of, process_name


class Process(msgspec.Struct, frozen=True):
    pid: int
    name: str


class Window(msgspec.Struct, frozen=True):
    """A window, by as much as its system tells."""

    title: str = ""
    owners: tuple[str, ...] = ()
    """Names of the program that it belongs to: a process name, or X11's WM_CLASS."""
    pid: int | None = None

    @property
    def label(self) -> str:
        return next(iter(self.owners), self.title) or "an unnamed window"


class App(msgspec.Struct, frozen=True):
    """A game as the desktop knows it. Names match in any case, with or without `.exe`."""

    name: str
    aliases: tuple[str, ...] = ()
    """Its other process names and window classes."""
    steam_id: int | None = None
    folder: Path | None = None
    """A program that runs from inside this folder is the game, whatever its name."""

    def is_called(self, name: str) -> bool:
        proton_class = [f"steam_app_{self.steam_id}"] if self.steam_id else []
        return _plain(name) in map(_plain, [self.name, *self.aliases, *proton_class])

    def processes(self) -> list[Process]:
        found = (self._as_own(pid) for pid in psutil.pids())
        return [process for process in found if process]

    def require_running(self) -> None:
        if not self.processes():
            raise GameNotRunning(
                f"{self.name} is not running.",
                "Start the game; if it is running, set app_name in the config to its process name.",
            )

    def owns(self, window: Window | None) -> bool:
        if window is None:
            return False
        if any(map(self.is_called, window.owners)):
            return True
        # A file manager or terminal may carry the game's name as its title, so that comes last.
        if window.pid is not None:
            return self._as_own(window.pid) is not None
        return self.is_called(window.title)

    def _as_own(self, pid: int) -> Process | None:
        name = process_name(pid)
        return Process(pid, name) if name and (self.is_called(name) or self._holds(pid)) else None

    def _holds(self, pid: int) -> bool:
        if self.folder is None or (executable := executable_of(pid)) is None:
            return False
        return executable.is_relative_to(self.folder.resolve())


def _plain(name: str) -> str:
    return name.casefold().removesuffix(".exe")
