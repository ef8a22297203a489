import os
import signal
import time

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.standins.xvfb import display  # noqa: F401 (a fixture for every test)

FUZZ_SECONDS = float(os.environ.get("FUZZ_SECONDS", 0))
"""Seconds of fresh examples for each Hypothesis test. Without it, their examples are fixed."""

# A loaded machine must not fail a test.
settings.register_profile(
    "patient",
    deadline=None,
    phases=set(Phase) - {Phase.explain},
    derandomize=not FUZZ_SECONDS,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("patient")

# A shell's background job ignores Ctrl-C and hands that on to its children. Some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    enough = time.monotonic() + FUZZ_SECONDS
    yield
    while item.get_closest_marker("hypothesis") and time.monotonic() < enough:
        item.runtest()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Gives every test, and each process it starts, an empty home and no settings."""
    for name in list(os.environ):
        if name.startswith(("PUZZLEHAND_", "BABA_", "SNOWMAN_", "MIMO_")):
            monkeypatch.delenv(name)
    folder = tmp_path / "home"
    monkeypatch.setenv("PUZZLEHAND_HOME", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return folder
