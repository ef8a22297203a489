import json
import threading
from pathlib import Path

import pytest

from puzzlehand.core.errors import InputError
from puzzlehand.core.settings import load_settings
from puzzlehand.desktop import steam
from puzzlehand.snowman.live import installation
from puzzlehand.snowman.live.options import KeySettings
from tests.standins.snowman.garden import write_resources

TITLE = "A Good Snowman Is Hard To Build"
GAME = f"steamapps/common/{TITLE}"
MAC = "Library/Application Support"
FLATPAK = ".var/app/com.valvesoftware.Steam/.local/share"
PROTON = ".steam/steam/steamapps/compatdata/316610/pfx/drive_c/users/steamuser/AppData/Roaming"
IN_BUNDLE = "Snowman.app/Contents/Resources/resources"


@pytest.fixture
def user(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("APPDATA", str(tmp_path / "Roaming"))
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path / "Programs"))
    return tmp_path


def configured(home, **config):
    home.mkdir(exist_ok=True)
    (home / "snowman_config.json").write_text(json.dumps(config), encoding="utf-8")
    return load_settings("snowman", {})


@pytest.mark.parametrize(
    ("system", "root", "resources", "launcher", "saves"),
    [
        ("macos", f"{MAC}/Steam", IN_BUNDLE, "", f"{MAC}/{TITLE}"),
        ("windows", "Programs/Steam", "resources", "Snowman.exe", f"Roaming/{TITLE}"),
        ("linux", ".steam/steam", "resources", "", ".local/share/a-good-snowman"),
        ("linux", ".steam/steam", "resources", "Snowman.exe", f"{PROTON}/{TITLE}"),
        ("linux", f"{FLATPAK}/Steam", "resources", "", f"{FLATPAK}/a-good-snowman"),
    ],
)
def test_a_steam_copy_is_found(user, monkeypatch, system, root, resources, launcher, saves):
    for module in (steam, installation):
        monkeypatch.setattr(module, "current_system", lambda: system)
    write_resources(user / root / GAME / resources)
    (user / root / GAME / launcher).touch()
    found = installation.locate(load_settings("snowman", {}))
    assert found.resources == user / root / GAME / resources
    assert found.progress == user / saves / "progress.json"


@pytest.mark.parametrize("given", ["", "Snowman.app", IN_BUNDLE, "launcher.sh"])
def test_any_path_into_the_game_will_do(user, home, given):
    write_resources(user / "itch" / IN_BUNDLE)
    (user / "itch" / "launcher.sh").touch()
    settings = configured(home, game_app=str(user / "itch" / given))
    assert installation.locate(settings).resources == user / "itch" / IN_BUNDLE


def test_create_writes_a_live_config_whose_facts_follow_the_disk(user, home, cli, monkeypatch):
    for module in (steam, installation):
        monkeypatch.setattr(module, "current_system", lambda: "linux")
    game = user / ".local/share/Steam" / GAME
    assert "game_files_found=False" in cli("snowman", "config-status", "--create")
    config = json.loads((home / "snowman_config.json").read_text(encoding="utf-8"))
    assert (config["backend"], config["game_app"], config["hold_ms"]) == ("live", str(game), 115)
    write_resources(game / "resources")
    assert "game_files_found=True\nsave_file_found=False" in cli("snowman", "config-status")


def test_create_keeps_the_folder_that_it_was_given(user, home, cli, tmp_path):
    write_resources(tmp_path / "elsewhere")
    cli("snowman", "config-status", "--create", "--resources", str(tmp_path / "elsewhere"))
    assert installation.locate(load_settings("snowman", {})).resources == tmp_path / "elsewhere"


def test_a_save_that_is_gone_for_a_moment_is_waited_for(tmp_path, home, monkeypatch):
    found = installation.locate(configured(home, save_dir=str(tmp_path)))
    with pytest.raises(installation.GameFilesMissing, match="Start the game and take a step"):
        found.require_save()
    monkeypatch.setattr(installation, "RETRY_SECONDS", 30)
    threading.Timer(0.05, found.progress.touch).start()
    found.require_save()


def test_the_originals_timings(home):
    keys = KeySettings.of(configured(home, input_delay=0.6))
    assert (keys.hold_ms, keys.pre_delay, keys.method) == (115, 0.8, "process-applescript")
    assert keys.timeout == pytest.approx(1.8)


@pytest.mark.parametrize(
    "config", [{"input_delay": -1}, {"hold_ms": "long"}, {"pre_delay": "nan"}, {"method": "x"}]
)
def test_a_bad_timing_is_named(home, config):
    with pytest.raises(InputError, match=next(iter(config))):
        KeySettings.of(configured(home, **config))
