"""What some tests need from outside the project. Missing, it skips them, or fails them in CI."""

import os
import shutil
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI is set")
    pytest.skip(reason, allow_module_level=True)


def shared_data(relative=""):
    path = SHARED / "data" / relative
    if not path.exists():
        missing(f"../shared/data/{relative} is absent")
    return path


def program(name):
    return shutil.which(name) or missing(f"{name} is not installed")
