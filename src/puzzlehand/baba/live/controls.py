"""Pressing the keys that the player has bound to the game's actions."""

import time
from contextlib import ExitStack
from typing import Annotated

import msgspec

from puzzlehand.baba.live.saves import GameSettings
from puzzlehand.core.actions import Action, Command
from puzzlehand.core.errors import InputError
from puzzlehand.core.moves import Move
from puzzlehand.core.settings import Settings
from puzzlehand.desktop.apps import App
from puzzlehand.desktop.errors import KeyboardUnavailable
from puzzlehand.desktop.keyboard import Key, Method
from puzzlehand.desktop.keys import GameKeys

_SDL_KEYS = {
    1073741903: Key.RIGHT,
    1073741904: Key.LEFT,
    1073741905: Key.DOWN,
    1073741906: Key.UP,
    32: Key.SPACE,
    13: Key.ENTER,
    8: Key.BACKSPACE,
    **{ord(letter): Key(letter) for letter in "zrwasd"},
}
# Backspace comes before Z, which other keyboard layouts put elsewhere.
_DEFAULT_KEYS = {
    "right": (Key.RIGHT,),
    "up": (Key.UP,),
    "left": (Key.LEFT,),
    "down": (Key.DOWN,),
    "right2": (Key.D,),
    "up2": (Key.W,),
    "left2": (Key.A,),
    "down2": (Key.S,),
    "idle": (Key.SPACE, Key.ENTER),
    "confirm": (Key.ENTER, Key.SPACE),
    "undo": (Key.BACKSPACE, Key.Z),
    "restart": (Key.R,),
}
_FIXED_KEYS: dict[Action, Key] = {
    Command.ENTER: Key.ENTER,
    Command.CONFIRM: Key.SPACE,
    Command.ESCAPE: Key.ESCAPE,
}
Seconds = Annotated[float, msgspec.Meta(ge=0, le=600)]


class KeyTiming(msgspec.Struct, frozen=True, kw_only=True):
    delay: Seconds = 0.02
    """Seconds between keys."""
    hold_ms: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = 90
    method: Method = "cgevent"
    no_activate: bool = False
    pre_delay: Seconds = 0.15
    """Seconds between bringing the game to the front and the first key."""
    timeout: Seconds = 3.0
    """Seconds to wait for the game to confirm a key."""
    title_card_seconds: Seconds = 3.5
    """How long a level swallows keys after it starts."""
    enter_key: str = "enter"
    """`confirm` enters levels with Space."""

    @classmethod
    def of(cls, settings: Settings) -> "KeyTiming":
        """From a call's arguments, else the config."""
        config = settings.config | {"delay": settings.config.get("input_delay")}
        given = {"timeout": settings.flags.get("state_wait_timeout"), **settings.flags}
        chosen = {
            key: value
            for source in (config, given)
            for key, value in source.items()
            if key in cls.__struct_fields__ and value is not None
        }
        try:
            return msgspec.convert(chosen, cls, strict=False)
        except msgspec.ValidationError as error:
            cause = str(error).replace("$.delay", "$.input_delay")
            raise InputError(
                f"{cause}. Correct that argument, or {settings.config_path}."
            ) from None


def action_of(action: Action) -> str:
    """Its name in the game."""
    return "idle" if action is Move.WAIT else str(action)


def key_for(action: str, settings: GameSettings) -> Key:
    defaults = _DEFAULT_KEYS[action]
    # A direction's alternate key is no substitute: it drives the second player.
    is_direction = action in tuple(Move) and action != Move.UNDO
    names = [action] if is_direction else [action, f"{action}2"]
    codes = [settings.key_codes[name] for name in names if name in settings.key_codes]
    bound = [_SDL_KEYS[code] for code in codes if code in _SDL_KEYS] if codes else defaults
    if not bound:
        raise KeyboardUnavailable(
            f"The game has {action!r} on a key that puzzlehand cannot press.",
            f"Bind it to {defaults[0]} in the game's settings, or use the bridge mod.",
        )
    return next((key for key in defaults if key in bound), bound[0])


class Controls:
    """The keyboard is opened, and the game brought to the front, only for the first key."""

    def __init__(self, app: App, settings: GameSettings, timing: KeyTiming) -> None:
        self.app = app
        self.settings = settings
        self.timing = timing
        self._opened = ExitStack()
        self._keys: GameKeys | None = None
        self._free_at = 0.0

    def prepare(self) -> GameKeys:
        if self._keys is None:
            self.app.require_running()
            keys = GameKeys(self.app, self.timing.method, self.timing.hold_ms)
            self._opened.enter_context(keys)
            if not self.timing.no_activate:
                keys.focus(self.timing.pre_delay)
            self._keys = keys
        time.sleep(max(0.0, self._free_at - time.monotonic()))
        return self._keys

    def press(self, key: Key) -> None:
        self.prepare().press(key)
        self._free_at = time.monotonic() + self.timing.delay

    def do(self, action: str) -> None:
        self.press(key_for(action, self.settings))

    def send(self, action: Action) -> None:
        """The action's own key, whatever the game makes of it."""
        if action in _FIXED_KEYS:
            self.press(_FIXED_KEYS[action])
        elif action is Command.LEAVE:
            self.leave()
        else:
            self.do(action_of(action))

    def enter(self, choice: int | None) -> None:
        self.do("idle" if self.timing.enter_key == "confirm" else "confirm")
        if choice is not None:
            self.choose_button(choice)

    def restart(self) -> None:
        self.do("restart")
        if self.settings.asks_before_restart:
            self.choose_button(1)

    def leave(self) -> None:
        self.press(Key.ESCAPE)
        self.choose_button(1)

    def choose_button(self, index: int) -> None:
        """In a menu that has just opened."""
        for _ in range(index):
            self.do("down")
        self.do("confirm")

    def close(self) -> None:
        self._keys = None
        self._opened.close()
