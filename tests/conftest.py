import os

import pytest
from hypothesis import HealthCheck, settings

from tests.standins.xvfb import display  # noqa: F401 (a fixture for every test)

# A loaded machine must not fail a test.
settings.register_profile("patient", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("patient")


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
