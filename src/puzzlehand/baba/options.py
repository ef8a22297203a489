"""The original's path and key-timing arguments. They matter only on the real game."""

from typing import Annotated, Literal

import msgspec

from puzzlehand.tools.definition import arg


class BabaOptions(msgspec.Struct):
    save_dir: Annotated[str, arg("The game's save folder.", rare=True, pinned=True)] = ""
    game_root: Annotated[str, arg("The game's Data/Worlds folder.", rare=True, pinned=True)] = ""
    state_path: Annotated[str, arg("A JSON state file to read.", rare=True, pinned=True)] = ""
    app_name: Annotated[str, arg("The game's process name.", rare=True, pinned=True)] = ""
    method: Annotated[
        Literal["cgevent", "applescript", "process-applescript"] | None,
        arg("How keys are sent on macOS.", rare=True),
    ] = None
    delay: Annotated[float | None, arg("Seconds to pause after a key.", rare=True)] = None
    hold_ms: Annotated[int | None, arg("How long a key is held.", rare=True)] = None
    pre_delay: Annotated[float | None, arg("Seconds to pause after focusing.", rare=True)] = None
    no_activate: Annotated[bool, arg("Do not bring the game to the front.", rare=True)] = False
    timeout: Annotated[float | None, arg("Seconds to wait for the game.", rare=True)] = None
    state_wait_timeout: Annotated[
        float | None, arg("Seconds to wait for a level to open.", rare=True)
    ] = None
    enter_key: Annotated[
        Literal["enter", "confirm"] | None, arg("The key that enters a level.", rare=True)
    ] = None
