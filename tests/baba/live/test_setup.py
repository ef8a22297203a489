"""Finding the game, its config, app_status and doctor."""

import json
import os
import shutil
from pathlib import Path

import pytest

from puzzlehand.baba.live import locations
from puzzlehand.baba.live.controls import key_for
from puzzlehand.baba.live.saves import read_settings
from puzzlehand.desktop import steam
from puzzlehand.desktop.errors import KeyboardUnavailable
from tests.baba.live.calls import baba, baba_json, cell_of, cli
from tests.standins.baba import world

GAME = "steamapps/common/Baba Is You"
BUNDLE = "Baba Is You.app/Contents/Resources"
FLATPAK = ".var/app/com.valvesoftware.Steam/.local/share"
MAC_DATA = "Library/Application Support"
PROTON = "steamapps/compatdata/736260/pfx/drive_c/users/steamuser/AppData/Roaming"


@pytest.fixture
def user(tmp_path, monkeypatch):
    folder = tmp_path / "用户 name"
    monkeypatch.setattr(Path, "home", lambda: folder)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("PROGRAMFILES(X86)", str(folder / "Programs"))
    for name in ("XDG_DATA_HOME", "APPDATA"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.mark.parametrize(
    ("system", "root", "program", "saves"),
    [
        ("macos", f"{MAC_DATA}/Steam/{GAME}/{BUNDLE}", "", MAC_DATA),
        ("windows", f"Programs/Steam/{GAME}", "Baba Is You.exe", "AppData/Roaming"),
        ("linux", f".local/share/Steam/{GAME}", "run.sh", ".local/share"),
        ("linux", f".steam/steam/{GAME}", "Baba Is You.exe", f".steam/steam/{PROTON}"),
        ("linux", f"{FLATPAK}/Steam/{GAME}", "run.sh", FLATPAK),
    ],
)
def test_create_writes_a_live_config_from_steam(
    user, home, monkeypatch, system, root, program, saves
):
    for module in (steam, locations):
        monkeypatch.setattr(module, "current_system", lambda: system)
    world.write_world(user / root / "Data")
    (user / root / program).touch()
    baba("config-status", "--create")
    config = json.loads((home / "baba_config.json").read_text(encoding="utf-8"))
    assert config["backend"] == "live"
    assert Path(config["game_root"]) == user / root / "Data" / "Worlds"
    assert Path(config["save_dir"]) == user / saves / "Baba_Is_You"
    assert (config["game_files_found"], config["state_exporter_installed"]) == (True, False)


@pytest.mark.parametrize(
    "given", ["", "Baba Is You.app", BUNDLE, f"{BUNDLE}/Data", f"{BUNDLE}/Data/Worlds"]
)
def test_a_user_may_give_any_of_the_games_folders(user, given):
    world.write_world(user / "itch" / BUNDLE / "Data")
    facts = baba_json("config-status", "--create", "--game-root", f"~/itch/{given}")
    assert Path(facts["game_root"]) == user / "itch" / BUNDLE / "Data" / "Worlds"
    assert facts["game_files_found"] is True


def test_an_original_config_is_live_and_its_flags_come_from_disk(computer):
    computer.configure(game_files_found=False, state_exporter_installed=True, mine={"a": 1})
    assert "backend=live" in (report := baba("config-status"))
    assert "game_files_found=True\nstate_exporter_installed=False\ninput_delay=0.02" in report
    computer.install("codex")
    assert "state_exporter_installed=True" in baba("set-current-run-id", "002_next")
    config = json.loads(computer.config.read_text(encoding="utf-8"))
    assert (config["mine"], config["game_files_found"]) == ({"a": 1}, True)


@pytest.mark.parametrize(
    "keys", [{"input_delay": -1}, {"input_delay": "soon"}, {"channel": "radio"}, {"hold_ms": 1.5}]
)
def test_a_bad_config_value_is_named(computer, keys):
    computer.configure(**keys)
    assert next(iter(keys)) in baba("read-state", code=1)


def test_map_route_and_parse_rules_need_no_running_game_and_no_run(computer, home):
    assert (
        "slot=0 world=demo map=map\nleveltree=map\ncursor=(2, 4) source=previous_level\n"
        "target=first coords=(3, 2)\nmoves=right,up,up,confirm\n"
    ) in baba("map-route", "--enter-key", "confirm")
    assert "needs 1 maps cleared, and there are 0" in baba("map-route", "far", code=1)
    assert "world=demo level=home name=the home" in baba("parse-rules")
    assert not (home / "runs").exists()


@pytest.mark.parametrize(
    ("oldest_first", "slot"), [([], 1), ([0], 0), ([1, 0], 0), ([0, 2], 2), ([2, 0], 0)]
)
@pytest.mark.parametrize("settings", [None, "[settings]\nlang=en\n"])
def test_an_unnamed_slot_is_the_one_written_last(tmp_path, oldest_first, slot, settings):
    for written_at, number in enumerate(oldest_first):
        (tmp_path / f"{number}ba.ba").touch()
        os.utime(tmp_path / f"{number}ba.ba", (written_at, written_at))
    if settings:
        (tmp_path / "SettingsC.txt").write_text(settings, encoding="utf-8")
    assert read_settings(tmp_path).slot == slot


def test_keys_follow_the_players_bindings(tmp_path):
    bindings = "up=119\nup2=1073741906\nundo=122\nundo2=8\nrestart=116\nconfirm=120\nconfirm2=32\n"
    (tmp_path / "SettingsC.txt").write_text(f"[keyboard]\n{bindings}", encoding="utf-8")
    settings = read_settings(tmp_path)
    actions = ("up", "up2", "left", "undo", "confirm")
    assert [key_for(each, settings) for each in actions] == [
        "w",
        "up",
        "left",
        "backspace",
        "space",
    ]
    with pytest.raises(KeyboardUnavailable, match="Bind it to r"):
        key_for("restart", settings)


def test_app_status_knows_the_engines_process_name(computer, display):
    computer.install("agent")
    idle = baba_json("app-status", "--require-running", code=1)
    assert (idle["running_process_detected"], idle["runtime_state_available"]) == (False, False)
    assert idle["save_previous_level"] == "home"
    computer.launch(name="Chowdren", window=True)
    facts = baba_json("app-status", "--require-running")
    assert facts.keys() == idle.keys()
    assert (facts["running_process_name"], facts["frontmost_is_game"]) == ("Chowdren", True)
    assert (facts["state_level"], facts["state_matches_save_previous"]) == ("map", True)


def doctor(*flags, code):
    checks = json.loads(cli("doctor", "baba", "--json", *flags, code=code))["games"]["baba"]
    return {check["link"]: check for check in checks}


def test_doctor_moves_and_undoes(start):
    game = start(level="home")
    game.press("Right")  # one step from the flag
    checks = doctor("--move", code=0)
    assert list(checks) == [
        "files",
        "save",
        "process",
        "mod",
        "ping",
        "permission",
        "keyboard",
        "move",
    ]
    assert game.keys_played("home")[1:] == ["up", "undo"]
    assert cell_of("baba") == (2, 2)


def test_doctor_moves_on_a_map_whose_cursor_has_no_undo(start):
    game = start()
    assert "open a level to test undo" in doctor("--move", code=0)["move"]["detail"]
    assert game.keys_played("map") == ["right", "left"]
    assert cell_of("cursor") == (2, 4)


def test_doctor_gives_the_fix_for_each_link(computer, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    checks = doctor("--move", code=1)
    assert "Start the game" in checks["process"]["fix"]
    assert "install-exporter" in checks["mod"]["fix"]
    assert (checks["keyboard"]["status"], checks["move"]["status"]) == ("fail", "skipped")

    computer.launch()
    computer.install("bridge")
    computer.configure(timeout=0.1)
    checks = doctor(code=1)
    assert "Restart the game" in checks["ping"]["fix"]
    assert checks["keyboard"]["status"] == "warn"

    with (computer.data / "Lua" / "puzzlehand_bridge.lua").open("a", encoding="ascii") as mod:
        mod.write("-- older\n")
    assert "not this release's" in doctor(code=1)["mod"]["detail"]
    patch = "-- BEGIN BABA AGENT STATE EXPORTER LOADER\n"
    (computer.data / "modsupport.lua").write_text(patch, encoding="ascii")
    assert "Delete the lines" in doctor(code=1)["mod"]["fix"]

    shutil.rmtree(computer.data / "Worlds")
    computer.save.unlink()
    checks = doctor(code=1)
    assert "--game-root" in checks["files"]["fix"]
    assert "save_dir" in checks["save"]["fix"]
