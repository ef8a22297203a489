"""Runs on Windows, or under Wine by scripts/test-wine."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from puzzlehand.desktop import steam
from puzzlehand.desktop.apps import App
from puzzlehand.desktop.errors import FocusLost
from puzzlehand.desktop.keyboard import Key
from puzzlehand.desktop.keys import GameKeys
from tests.standins.waiting import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows or Wine")

GAME = App("Toy Game")
WINDOW = """
import tkinter
window = tkinter.Tk()
window.title("Toy Game")
window.bind("<KeyPress>", lambda key: print("+" + key.keysym, flush=True))
window.bind("<KeyRelease>", lambda key: print("-" + key.keysym, flush=True))
window.update()
window.focus_force()
window.update()
print("ready", flush=True)
window.mainloop()
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Opens a window titled Toy Game from a named executable; returns a reader of its keys."""
    python = Path(sys.base_prefix)
    monkeypatch.setenv("PYTHONHOME", str(python))
    monkeypatch.setenv("PATH", str(python), prepend=";")

    def window(name):
        executable, log = tmp_path / f"{name}.exe", tmp_path / f"{name}.log"
        executable.write_bytes((python / "python.exe").read_bytes())
        with log.open("wb") as output:
            process = stack.enter_context(
                subprocess.Popen([executable, "-c", WINDOW], stdout=output)
            )
        stack.callback(process.kill)
        wait_until(log.read_bytes)
        return lambda: log.read_text(encoding="ascii").split()[1:]

    with ExitStack() as stack:
        yield window


def test_every_key_goes_down_and_up(start):
    received = start("Toy Game")
    assert [process.name for process in GAME.processes()] == ["Toy Game.exe"]
    with GameKeys(GAME, hold_ms=20) as keys:
        keys.focus()
        for key in Key:
            keys.press(key)
    names = ["Right", "Up", "Left", "Down", "space", "Return", "BackSpace", "Escape", *"zrwasd"]
    wait_until(lambda: len(received()) >= 2 * len(names))
    assert received() == [edge + name for name in names for edge in "+-"]


def test_focus_is_checked_and_taken_back(start):
    game, explorer = start("Toy Game"), start("Files")
    with GameKeys(App("Files")) as keys:
        keys.focus()
    with GameKeys(GAME, hold_ms=20) as keys:
        with pytest.raises(FocusLost, match=r"Files\.exe has"):
            keys.press(Key.LEFT)
        keys.focus()
        keys.press(Key.UP)
    wait_until(lambda: len(game()) >= 2)
    assert (game(), explorer()) == (["+Up", "-Up"], [])


def test_a_key_comes_up_when_the_sender_is_killed(start):
    received = start("Toy Game")
    program = (
        "from puzzlehand.desktop.keys import *\n"
        "import os; print(os.getpid(), flush=True)\n"
        "with GameKeys(App('Toy Game'), hold_ms=600_000) as keys: keys.focus(); keys.press(Key.UP)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as launcher:
        sender = psutil.Process(int(launcher.stdout.readline()))
        try:
            wait_until(received)
        finally:
            sender.kill()
    assert wait_until(lambda: received()[-1] == "-Up")


def test_steam_is_found_through_the_registry(tmp_path, monkeypatch):
    import winreg

    root, library = tmp_path / "Steam", tmp_path / "Bibliothèque"
    game = library / "steamapps/common/Toy Game"
    game.mkdir(parents=True)
    (root / "steamapps").mkdir(parents=True)
    listed = str(library).replace("\\", "\\\\")
    (root / "steamapps/libraryfolders.vdf").write_text(f'"path" "{listed}"', encoding="utf-8")
    # A key of our own stands in for the user's, whose Steam settings must not be touched.
    user, scratch = winreg.HKEY_CURRENT_USER, r"Software\puzzlehand-test"
    with winreg.CreateKey(user, scratch) as hive:
        monkeypatch.setattr(winreg, "HKEY_CURRENT_USER", hive)
        with winreg.CreateKey(hive, r"Software\Valve\Steam") as key:
            winreg.SetValueEx(key, "SteamPath", 0, winreg.REG_SZ, root.as_posix().lower())
        found = steam.game_folders("Toy Game")
    for below in (r"\Software\Valve\Steam", r"\Software\Valve", r"\Software", ""):
        winreg.DeleteKey(user, scratch + below)
    assert found == [game]
    assert steam.data_folders(game)[0].parts[-2:] == ("AppData", "Roaming")
