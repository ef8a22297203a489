"""The one protocol behind which each system's keyboard stands."""

from enum import StrEnum
from typing import TYPE_CHECKING, Literal, Protocol

if TYPE_CHECKING:  # every CLI call imports Method, and psutil is slow to load
    from puzzlehand.desktop.apps import App, Window

Method = Literal["cgevent", "applescript", "process-applescript"]
"""How keys are sent on macOS. The other systems have one way each, and ignore it."""


class Key(StrEnum):
    RIGHT = "right"
    UP = "up"
    LEFT = "left"
    DOWN = "down"
    SPACE = "space"
    ENTER = "enter"
    BACKSPACE = "backspace"
    ESCAPE = "escape"
    Z = "z"
    R = "r"
    W = "w"
    A = "a"
    S = "s"
    D = "d"


class Keyboard(Protocol):
    """Any method may raise KeyboardUnavailable."""

    @property
    def name(self) -> str:
        """The channel, such as `xtest`."""

    def check_permission(self) -> None:
        """Raise PermissionMissing if the system would drop our keys without a word."""

    def frontmost(self) -> "Window | None":
        """The window that a key would go to."""

    def activate(self, app: "App") -> bool:
        """Ask for the game to come to the front, which may take time. False if it is not there."""

    def hold(self, key: Key, seconds: float) -> None:
        """Put the key down, and return after that long."""

    def release(self, key: Key) -> None:
        """Let the key go. Harmless if it is up."""

    def close(self) -> None: ...
