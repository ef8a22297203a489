import os
import sysconfig
import tempfile

import pytest
from click.testing import CliRunner

from puzzlehand.cli.commands.say import command
from tests.standins.mimo import KEY, mimo_service
from tests.standins.waiting import wait_until


@pytest.fixture(autouse=True)
def service(home, monkeypatch):
    """Every test has the mock as its service, so that none can reach the real one."""
    with mimo_service() as server:
        monkeypatch.setenv("MIMO_BASE_URL", server.url)
        monkeypatch.setenv("MIMO_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture(autouse=True)
def temp(tmp_path, monkeypatch):
    folder = tmp_path / "temp"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return folder


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a shell script on PATH, ahead of the real programs and of `puzzlehand`."""
    folder = tmp_path / "my programs"
    folder.mkdir()
    path = [str(folder), sysconfig.get_path("scripts"), os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(path))

    def script(name, body):
        (folder / name).write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
        (folder / name).chmod(0o755)
        return folder / name

    return script


@pytest.fixture(autouse=True)
def heard(home, tmp_path, install, monkeypatch):
    """What has been played. Speeches that overlap leave their brackets interleaved."""
    record = tmp_path / "heard"
    record.touch()
    body = f"{{ printf '<'; cat \"$1\"; sleep 0.02; printf '>'; }} >> '{record}'"
    monkeypatch.setenv("MIMO_TTS_PLAYER", str(install("player", body)))
    return lambda: record.read_text(encoding="utf-8")


@pytest.fixture
def log(temp):
    """Waits for so many background speeches to end, and returns their log."""

    def ended(count):
        def read():
            return (temp / "baba_agent_tts.log").read_text(encoding="utf-8")

        wait_until(lambda: read().count("tts_done=") + read().count("tts_error=") >= count)
        return read()

    return ended


@pytest.fixture
def say():
    """Runs the command in this process. Its errors are raised."""
    return lambda *words, stdin=None: CliRunner().invoke(
        command, list(map(str, words)), stdin, catch_exceptions=False
    )
