"""Baba's keys in a config: those that say where the game is, and those read afresh from disk."""

from contextlib import suppress

from puzzlehand.baba.live.installation import Installation
from puzzlehand.baba.live.locations import GAME_NAME, find_installation, find_save_dir
from puzzlehand.baba.live.mods import BRIDGE, installed_exporters
from puzzlehand.core.errors import Error, InputError
from puzzlehand.core.settings import Settings

INPUT_DELAY = 0.02


def disk_flags(installation: Installation) -> dict[str, bool]:
    exports = BRIDGE.copies_in(installation) or installed_exporters(installation)
    return {"game_files_found": installation.found, "state_exporter_installed": bool(exports)}


def refreshed_flags(settings: Settings) -> dict[str, bool]:
    """A config that holds these flags is brought up to date, for scripts that read it."""
    flags = disk_flags(find_installation(settings))
    stale = {key: value for key, value in flags.items() if settings.config.get(key, value) != value}
    if stale and "game_root" not in settings.flags:
        with suppress(Error):
            settings.save(**stale)
    return flags


def config_facts(settings: Settings) -> dict[str, object]:
    delay = settings.option("input_delay", float)
    if delay is not None and delay < 0:
        raise InputError(f"input_delay in {settings.config_path} is negative. Give 0 or more.")
    return {
        **_folders(settings),
        **refreshed_flags(settings),
        "input_delay": INPUT_DELAY if delay is None else delay,
    }


def discover_config(settings: Settings) -> dict[str, object]:
    return {
        **_folders(settings),
        "app_name": settings.option("app_name", str) or GAME_NAME,
        "input_delay": INPUT_DELAY,
        **disk_flags(find_installation(settings)),
    }


def _folders(settings: Settings) -> dict[str, str]:
    worlds = find_installation(settings).worlds
    return {"game_root": str(worlds), "save_dir": str(find_save_dir(settings))}
