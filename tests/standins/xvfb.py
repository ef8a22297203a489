"""A private X server for a test: ask for the fixture `display`."""

import os
import subprocess
from contextlib import contextmanager

import pytest

from tests.needs import program


@contextmanager
def xvfb():
    """Yields the name of a new display, such as `:3`."""
    ready, announce = os.pipe()
    command = [program("Xvfb"), "-displayfd", str(announce), "-screen", "0", "320x240x24"]
    command += ["-nolisten", "tcp", "-noreset", "-extension", "GLX"]
    with subprocess.Popen(command, pass_fds=[announce], stderr=subprocess.DEVNULL) as server:
        try:
            os.close(announce)
            with os.fdopen(ready, encoding="ascii") as pipe:
                number = pipe.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()


@pytest.fixture
def display(monkeypatch):
    """Sets DISPLAY, for the test and the processes it starts, to a server of its own."""
    with xvfb() as name:
        monkeypatch.setenv("DISPLAY", name)
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield name
