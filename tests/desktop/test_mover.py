import subprocess
import sys

import pytest

from puzzlehand.desktop.errors import GameBusy
from puzzlehand.desktop.mover import sole_mover

HOLD = """
import pathlib, sys
from puzzlehand.desktop.mover import sole_mover
with sole_mover(pathlib.Path(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""


def test_one_mover_per_game_until_it_dies(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD, tmp_path / "saves"], **pipes) as other:
        other.stdout.readline()
        with pytest.raises(GameBusy), sole_mover(tmp_path / "home" / ".." / "saves"):
            pass
        with sole_mover(tmp_path / "another game"):
            pass
        other.kill()
    with sole_mover(tmp_path / "saves"):
        assert not (tmp_path / "saves").exists()
