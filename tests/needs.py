"""What some tests need from outside the project. Missing, it skips them, or fails them in CI.

A CI machine that cannot have something says so: `TESTS_MAY_LACK="shared Xvfb"`.
"""

import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or scripts")


def missing(reason, name=None):
    if os.environ.get("CI") and name not in os.environ.get("TESTS_MAY_LACK", "").split():
        pytest.fail(f"{reason}, and CI is set")
    pytest.skip(reason, allow_module_level=True)


def shared_data(relative=""):
    path = SHARED / "data" / relative
    if not path.exists():
        missing(f"../shared/data/{relative} is absent", "shared")
    return path


def package(name):
    return find_spec(name) or missing(f"{name} is not installed", name)


def program(name):
    return shutil.which(name) or missing(f"{name} is not installed", name)
