"""Where Steam keeps games, and where those games keep their saves."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from puzzlehand.core.errors import Error
from puzzlehand.core.files import read_text
from puzzlehand.desktop.system import current_system

# Flatpak and Snap keep Steam and its games' saves in a data folder of their own.
_SANDBOX_DATA = (".var/app/com.valvesoftware.Steam/.local/share", "snap/steam/common/.local/share")
_PROTON_APPDATA = "pfx/drive_c/users/steamuser/AppData/Roaming"


def steam_roots() -> list[Path]:
    """The Steam installations on this machine."""
    return _existing(_possible_roots())


def libraries() -> list[Path]:
    """Every library of every root. One on a drive that is not mounted is left out."""
    return _existing(library for root in steam_roots() for library in _libraries_of(root))


def game_folders(name: str) -> list[Path]:
    """Each `steamapps/common/<name>` that exists."""
    return _existing(library / "steamapps/common" / name for library in libraries())


def default_game_folder(name: str) -> Path:
    """Where Steam would put a game that is not installed."""
    return likeliest(_possible_roots()) / "steamapps/common" / name


def data_folders(game_folder: Path | None) -> list[Path]:
    """The folders in which a native game may have made its save folder, likeliest first."""
    if current_system() != "linux":
        return [_user_data()]
    sandboxes = [Path.home() / data for data in _SANDBOX_DATA]
    owners = [data for data in sandboxes if game_folder and _has_game(data / "Steam", game_folder)]
    return list(dict.fromkeys([*owners, _user_data(), *sandboxes]))


def proton_data_folders(game_folder: Path, app_id: int) -> list[Path]:
    """What a Windows build under Proton may see as %APPDATA%, likeliest first."""
    own = [folder.parent for folder in game_folder.parents if folder.name.lower() == "steamapps"]
    return [
        library / "steamapps/compatdata" / str(app_id) / _PROTON_APPDATA
        for library in dict.fromkeys(own[:1] + libraries())
    ]


def likeliest(folders: list[Path]) -> Path:
    """The first of these that exists; before the game's first launch, simply the first."""
    return (_existing(folders) or folders)[0]


def _possible_roots() -> list[Path]:
    match current_system():
        case "macos":
            return [_user_data() / "Steam"]
        case "windows":
            programs = os.environ.get("PROGRAMFILES(X86)") or r"C:\Program Files (x86)"
            return [*_registered_roots(), Path(programs, "Steam")]
        case "linux":
            sandboxed = (f"{data}/Steam" for data in _SANDBOX_DATA)
            below_home = [".local/share/Steam", ".steam/steam", *sandboxed]
            return [_user_data() / "Steam", *(Path.home() / folder for folder in below_home)]


def _user_data() -> Path:
    match current_system():
        case "macos":
            return Path.home() / "Library/Application Support"
        case "windows":
            return Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming")
        case "linux":
            return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")


def _registered_roots() -> list[Path]:
    roots: list[Path] = []
    if sys.platform == "win32":
        import winreg

        for hive, key, value in [
            (winreg.HKEY_CURRENT_USER, r"Software\Valve\Steam", "SteamPath"),
            (winreg.HKEY_LOCAL_MACHINE, r"SOFTWARE\WOW6432Node\Valve\Steam", "InstallPath"),
        ]:
            try:
                with winreg.OpenKey(hive, key) as opened:
                    roots.append(Path(str(winreg.QueryValueEx(opened, value)[0])))
            except OSError:
                continue
    return roots


def _has_game(root: Path, game_folder: Path) -> bool:
    return any(game_folder.resolve().is_relative_to(each.resolve()) for each in _libraries_of(root))


def _libraries_of(root: Path) -> list[Path]:
    try:
        listing = read_text(root / "steamapps/libraryfolders.vdf", errors="replace")
    except Error:
        return [root]
    import vdf

    found = [root]

    class Block(dict[str, object]):
        """Notes each path as it is parsed, so that a damaged list keeps those before the fault."""

        def __setitem__(self, key: str, value: object) -> None:
            if key.lower() == "path" and isinstance(value, str) and value:
                found.append(Path(value))

    with suppress(SyntaxError):
        vdf.loads(listing, mapper=Block)
    return found


def _existing(folders: Iterable[Path]) -> list[Path]:
    """Those that exist, each once however many links lead to it."""
    found: dict[Path, Path] = {}
    for folder in folders:
        if os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises where access is denied)
            found.setdefault(folder.resolve(), folder)
    return list(found.values())
