import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from puzzlehand.cli.main import run
from tests.standins.snowman.garden import write_resources


class RunningGame:
    def __init__(self, process, folder):
        self.process = process
        self.save = folder / "saves" / "progress.json"

    def keys_taken(self):
        """Ends the game."""
        self.process.kill()
        return self.process.stdout.read().split()


@pytest.fixture
def start(display, home, tmp_path):
    """Starts the stand-in with these habits, and writes a config of the original's kind for it."""

    def start_game(**habits):
        name = f"Snow{os.urandom(4).hex()}"
        write_resources(tmp_path / "game" / "resources")
        (tmp_path / "saves").mkdir()
        home.mkdir()
        config = {
            "game_app": str(tmp_path / "game"),
            "save_dir": str(tmp_path / "saves"),
            "app_name": name,
            "input_delay": 0,
            "hold_ms": 20,
            "pre_delay": 0,
            "observe_timeout": 30,
        }
        (home / "snowman_config.json").write_text(json.dumps(config), encoding="utf-8")
        command = [sys.executable, "-m", "tests.standins.snowman.game", name, config["save_dir"]]
        process = subprocess.Popen(
            [*command, json.dumps(habits)],
            cwd=Path(__file__).parents[3],
            stdout=subprocess.PIPE,
            encoding="ascii",
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        assert process.stdout.readline() == "ready\n"
        return RunningGame(process, tmp_path)

    with ExitStack() as stack:
        yield start_game


@pytest.fixture
def cli(capsys):
    """Runs a command line, checks its exit code, and returns all that it printed."""

    def call(*words, code=0):
        status = run(list(map(str, words)))
        printed = "".join(capsys.readouterr())
        assert status == code, printed
        return printed

    return call
