"""The folders of an installed game."""

from pathlib import Path

import msgspec

from puzzlehand.core.errors import InputError
from puzzlehand.core.files import read_bytes

_BUNDLE = "Baba Is You.app"


class Installation(msgspec.Struct, frozen=True):
    data: Path
    """The game's `Data` folder."""

    @property
    def worlds(self) -> Path:
        """What configs call `game_root`."""
        return self.data / "Worlds"

    @property
    def mailbox(self) -> Path:
        """Where our mods and we leave files for each other. The mods name it too."""
        return self.data / "Languages" / "puzzlehand"

    @property
    def found(self) -> bool:
        return self.worlds.is_dir() and (self.data / "values.lua").is_file()

    @property
    def takes_mods(self) -> bool:
        return (self.data / "modsupport.lua").is_file()

    def require(self) -> None:
        if not self.found:
            raise InputError(
                f"The game's files are not at {self.worlds}. Set game_root in the config, "
                "or run: puzzlehand baba config-status --create"
            )

    def world_folder(self, world: str) -> Path:
        return self.worlds / _plain_name(world, "world")

    def level_file(self, world: str, level: str) -> Path:
        return self.world_folder(world) / f"{_plain_name(level, 'level')}.l"

    def mod_folders(self) -> list[Path]:
        """The one for all worlds, then each world's own."""
        return [self.data / "Lua", *sorted(self.worlds.glob("*/Lua"))]

    def copies_of(self, file_name: str, marker: str) -> list[Path]:
        """Where a mod is installed."""
        paths = (folder / file_name for folder in self.mod_folders())
        return [path for path in paths if has_marker(path, marker)]


def installation_at(path: Path) -> Installation:
    """Accepts `Data/Worlds`, `Data`, the folder holding it, the `.app`, or the app's folder."""
    resources = Path("Contents", "Resources", "Data")
    for data in (path, path / "Data", path / resources, path / _BUNDLE / resources):
        if Installation(data).found:
            return Installation(data)
    return Installation(path.parent if path.name.lower() == "worlds" else path / "Data")


def has_marker(path: Path, marker: str) -> bool:
    try:
        return marker.encode() in read_bytes(path)
    except InputError:
        return False


def _plain_name(name: str, kind: str) -> str:
    if name in ("", ".", "..") or any(character in name for character in "/\\:\0"):
        raise InputError(f"{name!r} is not the name of a {kind}. Give its name, not a path.")
    return name
