"""Where the game's three files are: as the user says, or else where Steam would put them."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from puzzlehand.core.settings import Settings
from puzzlehand.desktop import steam
from puzzlehand.desktop.errors import DesktopError, UnreadableFile
from puzzlehand.desktop.system import current_system
from puzzlehand.desktop.watch import WatchedFile
from puzzlehand.snowman.levels.garden import LEVELS_FILE, Garden, find_file
from puzzlehand.snowman.live.options import KeySettings
from puzzlehand.snowman.packs import find_levels_file
from puzzlehand.snowman.save.progress import RETRY_SECONDS

if TYPE_CHECKING:
    from puzzlehand.desktop.apps import App

TITLE = "A Good Snowman Is Hard To Build"
STEAM_ID = 316610
SAVE_FILE = "progress.json"
_APP_NAME = "Snowman"
_LINUX_NAME = "a-good-snowman"


class GameFilesMissing(DesktopError):
    reason = "game_files_missing"


class Installation(msgspec.Struct, frozen=True):
    """Any of these paths may be missing from the disk."""

    game_app: Path
    resources: Path
    progress: Path
    app_name: str
    config_path: Path

    @property
    def save_dir(self) -> Path:
        return self.progress.parent

    def garden(self) -> Garden:
        if (levels_file := find_file(self.resources, LEVELS_FILE)) is None:
            raise GameFilesMissing(
                f"There is no {LEVELS_FILE} in {self.resources}.",
                f"Install the game, or set game_app in {self.config_path} to its folder.",
            )
        return Garden(levels_file)

    def require_save(self) -> None:
        """It may be gone for a moment while the game replaces it."""
        try:
            WatchedFile(self.progress, bytes).read(RETRY_SECONDS)
        except UnreadableFile:
            if os.path.exists(self.progress):  # noqa: PTH110 (never raises)
                raise
            raise GameFilesMissing(
                f"There is no save at {self.progress}.",
                f"Start the game and take a step, or set save_dir in {self.config_path}.",
            ) from None

    def app(self) -> "App":
        from puzzlehand.desktop.apps import App

        # On Linux a script starts a program of unknown name, which its folder gives away.
        beside_resources = self.resources.parent if self.resources.name == "resources" else None
        return App(self.app_name, (_APP_NAME, _LINUX_NAME, TITLE), STEAM_ID, beside_resources)


def locate(settings: Settings) -> Installation:
    game_app = settings.path_option("game_app") or _steam_copy()
    game_folder = game_app.parent if os.path.isfile(game_app) else game_app  # noqa: PTH113
    save_dir = settings.path_option("save_dir") or _save_dir(game_folder)
    return Installation(
        game_app=game_app,
        resources=_resources(settings.path_option("resources"), game_folder),
        progress=settings.path_option("progress") or save_dir / SAVE_FILE,
        app_name=settings.option("app_name", str) or _APP_NAME,
        config_path=settings.config_path,
    )


def discover_config(settings: Settings) -> dict[str, object]:
    installation, keys = locate(settings), KeySettings.of(settings)
    return {
        "game_app": str(settings.path_option("resources") or installation.game_app),
        "save_dir": str(installation.save_dir),
        "app_name": installation.app_name,
        "input_delay": keys.input_delay,
        "hold_ms": keys.hold_ms,
        "pre_delay": keys.pre_delay,
    }


def config_facts(settings: Settings) -> dict[str, object]:
    installation = locate(settings)
    return {
        **discover_config(settings),
        "resources_dir": str(installation.resources),
        "progress_path": str(installation.progress),
        **disk_flags(installation),
    }


def disk_flags(installation: Installation) -> dict[str, object]:
    return {
        "game_files_found": find_file(installation.resources, LEVELS_FILE) is not None,
        "save_file_found": os.path.isfile(installation.progress),  # noqa: PTH113
    }


def _steam_copy() -> Path:
    folders = steam.game_folders(TITLE)
    # Steam leaves an empty folder behind when it moves a game to another library.
    folder = next(filter(find_levels_file, folders), None) or steam.default_game_folder(TITLE)
    return folder / "Snowman.app" if current_system() == "macos" else folder


def _resources(given: Path | None, game_folder: Path) -> Path:
    if levels_file := find_levels_file(given or game_folder):
        return levels_file.parent
    in_bundle = "Contents/Resources/" if game_folder.suffix == ".app" else ""
    return given or game_folder / f"{in_bundle}resources"


def _save_dir(game_folder: Path) -> Path:
    if current_system() != "linux":
        folders = [folder / TITLE for folder in steam.data_folders(game_folder)]
    elif find_file(game_folder, "snowman.exe"):
        folders = [folder / TITLE for folder in steam.proton_data_folders(game_folder, STEAM_ID)]
    else:
        folders = []
    return steam.likeliest(
        folders or [folder / _LINUX_NAME for folder in steam.data_folders(game_folder)]
    )
