"""Where the game and its saves are: as the settings say, or else as Steam has them."""

from pathlib import Path

from puzzlehand.baba.live.installation import Installation, installation_at
from puzzlehand.core.settings import Settings
from puzzlehand.desktop import steam
from puzzlehand.desktop.system import current_system

GAME_NAME = "Baba Is You"
STEAM_ID = 736260
_SAVE_FOLDER = "Baba_Is_You"


def find_installation(settings: Settings) -> Installation:
    """With no game anywhere, it is where Steam would put it, and not `found`."""
    if given := settings.path_option("game_root"):
        return installation_at(given)
    candidates = [installation_at(folder) for folder in steam.game_folders(GAME_NAME)]
    return next((each for each in candidates if each.found), None) or _usual_installation()


def find_save_dir(settings: Settings) -> Path:
    if given := settings.path_option("save_dir"):
        return given
    game = find_installation(settings).data.parent
    if current_system() == "linux" and (game / f"{GAME_NAME}.exe").exists():
        folders = steam.proton_data_folders(game, STEAM_ID) or steam.data_folders(game)
    else:
        folders = steam.data_folders(game)
    return steam.likeliest([folder / _SAVE_FOLDER for folder in folders])


def _usual_installation() -> Installation:
    game = steam.default_game_folder(GAME_NAME)
    if current_system() == "macos":
        game = game / f"{GAME_NAME}.app" / "Contents" / "Resources"
    return Installation(game / "Data")
