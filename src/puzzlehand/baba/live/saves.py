"""The player's settings and progress. These files are only ever read."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from puzzlehand.baba.ini import Ini, whole_number
from puzzlehand.baba.live.errors import StateMissing
from puzzlehand.baba.live.game_file import GameFile
from puzzlehand.core.errors import InputError
from puzzlehand.desktop.watch import age_of

SETTINGS_FILE = "SettingsC.txt"


class GameSettings(msgspec.Struct, frozen=True):
    slot: int
    """The one used last; likewise `world`."""
    world: str
    asks_before_restart: bool
    fullscreen: bool
    key_codes: Mapping[str, int]
    """SDL key codes by action, such as `undo` and `undo2`."""


class Progress(msgspec.Struct, frozen=True):
    """One world of a save slot."""

    slot: int
    world: str
    sections: Ini

    @property
    def previous(self) -> str:
        """The level last entered or left. On a map, it is not the screen that is shown."""
        return self._entries().get("previous", "").strip()

    @property
    def map_stack(self) -> list[str]:
        """From the top map down to the one that the player is on or came from."""
        stems = self._entries().get("leveltree", "").split(",")
        return [stem.strip() for stem in stems if stem.strip()]

    def mismatch(self, world: str, level: str) -> str | None:
        """A warning, unless the save agrees that this is the level or map being shown."""
        if world == self.world and level in (self.previous, *self.map_stack[-1:]):
            return None
        last = f"{self.world}/{self.previous}"
        return f"The state is of {world}/{level}, but the save was last in {last}."

    def status(self, level: str) -> int | None:
        return whole_number(self._entries().get(level.lower()))

    def _entries(self) -> Mapping[str, str]:
        return self.sections.get(self.world.lower(), {})


def read_settings(save_dir: Path) -> GameSettings:
    """The defaults, if the game has not written its settings yet."""
    path = save_dir / SETTINGS_FILE
    sections: Ini = GameFile(path, dict).read() if path.exists() else {}
    last, options = sections.get("savegame", {}), sections.get("settings", {})
    written = last.get("slot", "").strip()
    slot = whole_number(written) if written else _likeliest_slot(save_dir)
    if slot is None:
        raise InputError(f"{path} has slot={written[:40]}. Make it a number.")
    codes = {action: whole_number(code) for action, code in sections.get("keyboard", {}).items()}
    return GameSettings(
        slot=slot,
        world=last.get("world", "").strip() or "baba",
        asks_before_restart=whole_number(options.get("restartask")) != 1,
        fullscreen=bool(whole_number(options.get("fullscreen"))),
        key_codes={action: code for action, code in codes.items() if code is not None},
    )


def _likeliest_slot(save_dir: Path) -> int:
    """The one written last. With no save at all, it is the original project's default."""
    ages = {
        slot: age_of(path) for slot in (1, 0, 2) if (path := _save_of(save_dir, slot)).is_file()
    }
    return min(ages, key=ages.__getitem__, default=1)


def _save_of(save_dir: Path, slot: int) -> Path:
    return save_dir / f"{slot}ba.ba"


def read_progress(save_dir: Path, world: str | None = None) -> Progress:
    """Of the slot that was used last, and by default of its world."""
    settings = read_settings(save_dir)
    sections = GameFile(slot_file(save_dir, settings.slot), dict).read()
    return Progress(settings.slot, world or settings.world, sections)


def slot_file(save_dir: Path, slot: int) -> Path:
    path = _save_of(save_dir, slot)
    if not path.is_file():
        raise StateMissing(
            f"There is no save at {path}.",
            "Start a game in that slot, or correct save_dir in the config.",
        )
    return path
