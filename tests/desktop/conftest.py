import os
import shutil
import subprocess
import sys

import pytest

from puzzlehand.desktop.apps import App
from tests.needs import program


@pytest.fixture
def game_process(tmp_path):
    """A process that runs from its own folder, under a name that no other test uses."""
    if sys.platform == "win32":
        pytest.skip("needs a POSIX sleep program")
    executable = tmp_path / "game" / f"Toy{os.urandom(4).hex()}"
    executable.parent.mkdir()
    shutil.copy(program("sleep"), executable)
    with subprocess.Popen([executable, "600"]) as process:
        yield process
        process.kill()


@pytest.fixture
def running_game(game_process):
    return App(game_process.args[0].name)
