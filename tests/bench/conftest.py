import json

import pytest

from puzzlehand.cli.main import run
from puzzlehand.runs.clock import Clock
from tests.playing import WALK, write_pack


class Cli:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments):
        self.code = run(list(map(str, arguments)))
        self.out, self.err = self._capsys.readouterr()
        return self

    def card(self, *arguments, code=0):
        self("bench", *arguments, "--json")
        assert self.code == code, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    return Cli(capsys)


@pytest.fixture
def pack(tmp_path):
    """Level a is won by right*3, and b by right*4."""
    return write_pack(tmp_path / "my pack", a=(WALK, 3), b=(WALK.replace("flag .", ". flag"), 4))


@pytest.fixture
def time_runs_out(monkeypatch):
    """Give it a condition: while that holds, no trial has any time left."""

    def when(condition):
        real = Clock.seconds_left
        monkeypatch.setattr(Clock, "seconds_left", lambda it: 0.0 if condition() else real(it))

    return when
