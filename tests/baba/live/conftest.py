import os
import sys

import psutil
import pytest

from tests.needs import package
from tests.standins.baba.computer import Computer


@pytest.fixture(autouse=True)
def only_our_processes(monkeypatch):
    """Keeps these tests from seeing the real game, or another test's stand-in."""
    children = psutil.Process(os.getpid()).children
    every_pid = psutil.pids

    def pids():
        with monkeypatch.context() as unpatched:
            unpatched.setattr(psutil, "pids", every_pid)
            return [child.pid for child in children()]

    monkeypatch.setattr(psutil, "pids", pids)


@pytest.fixture
def computer(tmp_path, home, request):
    if sys.platform != "linux":
        pytest.skip("the stand-in game runs on Linux")
    package("lupa")
    made = Computer(tmp_path, home, getattr(request, "param", "demo"))
    yield made
    made.quit()


@pytest.fixture(params=["bridge", "agent"])
def start(request, computer):
    """Starts the game on each channel in turn: our mod, and the original's with real keys."""
    if request.param != "bridge":
        request.getfixturevalue("display")
    computer.install(request.param)

    def launch(**options):
        computer.launch(window=request.param != "bridge", **options)
        return computer

    launch.uses_bridge = request.param == "bridge"
    return launch
