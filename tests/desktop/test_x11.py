import os
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from puzzlehand.desktop.apps import App
from puzzlehand.desktop.checks import keyboard_checks
from puzzlehand.desktop.errors import FocusLost, GameNotRunning, KeyboardUnavailable
from puzzlehand.desktop.keyboard import Key
from puzzlehand.desktop.keys import GameKeys, open_keyboard
from tests.standins.waiting import wait_until
from tests.standins.xvfb import xvfb

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 keys are sent on Linux")

GAME = App("Toy Game")


@pytest.fixture
def window(display):
    from tests.standins.window import GameWindow

    opened = []  # a window that nothing refers to would be closed by the garbage collector

    def open_window(*arguments, **options):
        opened.append(GameWindow(*arguments, **options))
        return opened[-1]

    return open_window


def received(game, count):
    keys = []
    wait_until(lambda: keys.extend(game.sample()) or len(keys) >= count)
    return keys


def test_every_key_arrives_once_and_comes_up(window):
    game = window("Toy Game")
    with GameKeys(GAME, hold_ms=20) as keys:
        for key in Key:
            keys.press(key)
    assert received(game, len(Key)) == [
        *["Right", "Up", "Left", "Down", "space", "Return", "BackSpace", "Escape"],
        *"zrwasd",
    ]
    assert not game.any_key_is_down()


def test_the_stand_in_loses_instant_taps(window):
    game = window("Toy Game")
    for _ in range(20):
        game.tap("Left", hold_ms=0)
    assert len(game.sample()) < 10


def test_focus_brings_the_game_to_the_front(window):
    game, editor = window("Toy Game"), window("Editor")
    with GameKeys(GAME, hold_ms=20) as keys:
        assert keys.keyboard.frontmost().label == "Editor"
        keys.focus()
        keys.press(Key.UP)
    assert (received(game, 1), editor.sample()) == (["Up"], [])


def test_a_window_manager_is_asked_for_the_focus(window):
    from Xlib import X, Xatom
    from Xlib.display import Display

    window("Toy Game", focus=False)
    manager = Display()
    root = manager.screen().root
    [game] = root.query_tree().children
    root.change_property(manager.get_atom("_NET_CLIENT_LIST"), Xatom.WINDOW, 32, [game.id])
    root.change_attributes(event_mask=X.SubstructureRedirectMask)
    manager.sync()
    with closing(open_keyboard()) as keyboard:
        keyboard.activate(GAME)
    wait_until(manager.pending_events)
    request = manager.next_event()
    assert (request.window, request.client_type) == (game, manager.get_atom("_NET_ACTIVE_WINDOW"))


def test_no_key_goes_to_another_window(window, running_game):
    game = window(running_game.name)
    with GameKeys(running_game, hold_ms=20) as keys:
        keys.press(Key.LEFT)
        files = window(running_game.name, wm_class="Files")
        with pytest.raises(FocusLost, match="Files has"):
            keys.press(Key.RIGHT)
    assert (received(game, 1), files.sample()) == (["Left"], [])


def test_a_game_that_is_gone_is_not_called_unfocused(window):
    game = window("Toy Game")
    with GameKeys(GAME) as keys:
        game.close()
        with pytest.raises(GameNotRunning):
            keys.press(Key.LEFT)


def test_a_key_comes_up_when_the_sender_is_killed(window):
    game = window("Toy Game")
    program = (
        "from puzzlehand.desktop.keys import *\n"
        "with GameKeys(App('Toy Game'), hold_ms=600_000) as keys: keys.press(Key.UP)"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as sender:
        try:
            wait_until(game.any_key_is_down)
        finally:
            sender.kill()
    assert wait_until(lambda: not game.any_key_is_down())


def test_nothing_is_left_running(window):
    before = psutil.Process().children()
    with GameKeys(GAME):
        pass
    assert psutil.Process().children() == before


def test_a_display_that_closes(monkeypatch):
    with xvfb() as name:
        monkeypatch.setenv("DISPLAY", name)
        keyboard = open_keyboard()
    with closing(keyboard), pytest.raises(KeyboardUnavailable, match="has closed"):
        keyboard.frontmost()


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"WAYLAND_DISPLAY": "wayland-0"}, "Wayland-only"),
        ({}, "DISPLAY is not set"),
        ({"DISPLAY": "nonsense"}, "Cannot open the X display"),
    ],
)
def test_no_display(monkeypatch, variables, cause):
    monkeypatch.setattr(os, "environ", variables)
    permission, keyboard = keyboard_checks(GAME)
    assert (permission.status, keyboard.status) == ("skipped", "fail")
    assert cause in keyboard.detail
    assert keyboard.fix


def test_checks_name_the_window_in_front(window):
    window("Editor")
    assert [(check.status, check.detail) for check in keyboard_checks(GAME)] == [
        ("ok", "keys may be sent"),
        ("ok", "xtest; Editor is in front"),
    ]
