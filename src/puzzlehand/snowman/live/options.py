"""The original's path and key-timing settings. They matter only on the real game."""

import math
from typing import Annotated, Self

import msgspec

from puzzlehand.core.errors import InputError
from puzzlehand.core.settings import Settings
from puzzlehand.desktop.keyboard import Method
from puzzlehand.tools.definition import Live, live_option

_LONGEST_WAIT = 600


class LiveOptions(msgspec.Struct):
    progress: Annotated[str, live_option("The game's progress.json.", Live.FILES, pinned=True)] = ""
    resources: Annotated[str, live_option("The folder of levels.txt.", Live.FILES, pinned=True)] = (
        ""
    )
    app_name: Annotated[str, live_option("The game's process name.", Live.STATE, pinned=True)] = ""
    method: Annotated[Method | None, live_option("How keys are sent on macOS.")] = None
    delay: Annotated[float | None, live_option("The least seconds between keys.")] = None
    hold_ms: Annotated[int | None, live_option("How long a key is held.")] = None
    pre_delay: Annotated[float | None, live_option("Seconds to pause after focusing.")] = None
    no_activate: Annotated[bool, live_option("Do not bring the game to the front.")] = False
    observe_timeout: Annotated[
        float | None, live_option("Seconds to wait for the save to show a key.")
    ] = None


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
