"""The original's path and key-timing settings. They matter only on the real game."""

import math
from typing import Annotated, Self

import msgspec

from puzzlehand.core.errors import InputError
from puzzlehand.core.settings import Settings
from puzzlehand.desktop.keyboard import Method
from puzzlehand.tools.definition import arg

_LONGEST_WAIT = 600


class LiveOptions(msgspec.Struct):
    """Arguments that every tool accepts."""

    progress: Annotated[str, arg("The game's progress.json.", rare=True, pinned=True)] = ""
    resources: Annotated[str, arg("The folder of levels.txt.", rare=True, pinned=True)] = ""
    app_name: Annotated[str, arg("The game's process name.", rare=True, pinned=True)] = ""
    method: Annotated[Method | None, arg("How keys are sent on macOS.", rare=True)] = None
    delay: Annotated[float | None, arg("The least seconds between keys.", rare=True)] = None
    hold_ms: Annotated[int | None, arg("How long a key is held.", rare=True)] = None
    pre_delay: Annotated[float | None, arg("Seconds to pause after focusing.", rare=True)] = None
    no_activate: Annotated[bool, arg("Do not bring the game to the front.", rare=True)] = False
    observe_timeout: Annotated[
        float | None, arg("Seconds to wait for the save to show a key.", rare=True)
    ] = None
    observe_delay: Annotated[float | None, arg("Has no effect.", rare=True)] = None
    observe_poll: Annotated[float | None, arg("Has no effect.", rare=True)] = None


class KeySettings(msgspec.Struct, frozen=True):
    """Those in force: from the call, else the config, else the original's defaults."""

    method: Method
    activate: bool
    input_delay: float
    hold_ms: int
    pre_delay: float
    timeout: float

    @classmethod
    def of(cls, settings: Settings) -> Self:
        delay = _number(settings, "delay", _number(settings, "input_delay", 0.45))
        return cls(
            method=settings.option("method", Method) or "process-applescript",  # type: ignore[arg-type]
            activate=not settings.option("no_activate", bool),
            input_delay=delay,
            hold_ms=round(_number(settings, "hold_ms", 115, most=1000 * _LONGEST_WAIT)),
            pre_delay=_number(settings, "pre_delay", 0.8),
            timeout=_number(settings, "observe_timeout", max(1.5, 3 * delay)),
        )


def _number(settings: Settings, key: str, default: float, most: float = _LONGEST_WAIT) -> float:
    value = settings.option(key, float)
    if value is None:
        return default
    if math.isnan(value) or not 0 <= value <= most:
        raise InputError(f"{key} is {value:g}. Nothing moved; give a number from 0 to {most}.")
    return value
