"""The original's path and key-timing arguments. They matter only on the real game."""

from typing import Annotated, Literal

import msgspec

from puzzlehand.tools.definition import Live, live_option


class LiveOptions(msgspec.Struct):
    save_dir: Annotated[str, live_option("The game's save folder.", Live.FILES, pinned=True)] = ""
    game_root: Annotated[
        str, live_option("The game's Data/Worlds folder.", Live.FILES, pinned=True)
    ] = ""
    app_name: Annotated[str, live_option("The game's process name.", Live.STATE, pinned=True)] = ""
    timeout: Annotated[float | None, live_option("Seconds to wait for the game.", Live.STATE)] = (
        None
    )
    method: Annotated[
        Literal["cgevent", "applescript", "process-applescript"] | None,
        live_option("How keys are sent on macOS."),
    ] = None
    delay: Annotated[float | None, live_option("Seconds to pause after a key.")] = None
    hold_ms: Annotated[int | None, live_option("How long a key is held.")] = None
    pre_delay: Annotated[float | None, live_option("Seconds to pause after focusing.")] = None
    no_activate: Annotated[bool, live_option("Do not bring the game to the front.")] = False
    state_wait_timeout: Annotated[
        float | None, live_option("Seconds to wait for a level to open.")
    ] = None
    enter_key: Annotated[
        Literal["enter", "confirm"] | None, live_option("The key that enters a level.")
    ] = None
