import time

import pytest

from puzzlehand.desktop.apps import App
from puzzlehand.desktop.checks import keyboard_checks
from puzzlehand.desktop.errors import FocusLost, GameNotRunning, PermissionMissing
from puzzlehand.desktop.keyboard import Key
from puzzlehand.desktop.keys import GameKeys
from tests.standins.mac import Mac

GAME = App("Toy Game")


@pytest.fixture
def mac(monkeypatch):
    mac = Mac(monkeypatch)
    mac.processes.append("Toy Game")
    return mac


def test_cgevent_posts_down_then_up_and_frees_each_event(mac):
    with GameKeys(GAME, "cgevent", hold_ms=0) as keys:
        keys.focus()
        for key in Key:
            keys.press(key)
    codes = [124, 126, 123, 125, 49, 36, 51, 53, 6, 15, 13, 0, 1, 2]
    assert mac.posted == [(code, down) for code in codes for down in (True, False)]
    assert (mac.unreleased, mac.typed) == ({}, [])


@pytest.mark.parametrize(
    ("method", "target"), [("applescript", None), ("process-applescript", "Toy Game")]
)
def test_applescript_methods(mac, method, target):
    with GameKeys(GAME, method) as keys:
        keys.focus()
        keys.press(Key.LEFT)
    assert (mac.typed, mac.posted) == ([(123, target)], [])


def test_an_interrupted_key_is_released(mac, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    mac.front = "Toy Game"
    monkeypatch.setattr(time, "sleep", interrupt)
    with pytest.raises(KeyboardInterrupt), GameKeys(GAME) as keys:
        keys.press(Key.UP)
    assert mac.posted == [(126, True), (126, False)]


def test_focus_is_checked_before_each_key(mac, running_game):
    mac.front = running_game.name
    with GameKeys(running_game, hold_ms=0) as keys:
        keys.press(Key.UP)
        mac.front = "Mail"
        with pytest.raises(FocusLost, match="Mail has"):
            keys.press(Key.DOWN)
    assert mac.posted == [(126, True), (126, False)]


def test_a_binary_launched_directly_is_raised_by_its_own_name(mac, running_game):
    mac.processes.append(running_game.name)
    with GameKeys(App("Bundle Name", (running_game.name,))) as keys:
        keys.focus()
    assert mac.front == running_game.name


def test_the_app_is_activated_when_no_process_can_be_raised(mac, running_game):
    with GameKeys(running_game) as keys:
        keys.focus()
    assert mac.front == running_game.name


def test_a_name_is_never_script_and_a_closed_game_is_not_launched(mac):
    with GameKeys(App('x" to quit')) as keys, pytest.raises(GameNotRunning):
        keys.focus()
    assert not any("quit" in script or "activate" in script for script in mac.scripts)


def test_no_key_without_accessibility_permission(mac):
    mac.trusted = False
    with pytest.raises(PermissionMissing, match="Accessibility"), GameKeys(GAME):
        pass
    assert [check.status for check in keyboard_checks(GAME)] == ["fail", "skipped"]


def test_automation_permission_is_named(mac):
    mac.script_error = "Not authorized to send Apple events to System Events. (-1743)"
    permission, _ = keyboard_checks(GAME)
    assert permission.status == "fail"
    assert "Automation" in permission.fix
