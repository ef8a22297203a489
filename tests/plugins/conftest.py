import os
import tomllib
from pathlib import Path

import pytest

from puzzlehand import registry

EXAMPLE = Path(__file__).parents[2] / "examples/third_game"


@pytest.fixture
def hop(tmp_path, monkeypatch):
    """The example, with the record that pip would leave. scripts/check-installs uses pip itself."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    record = tmp_path / "site/puzzlehand_hop-1.0.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
    ((group, points),) = project["entry-points"].items()
    lines = [f"[{group}]", *(f"{name} = {source}" for name, source in points.items())]
    (record / "entry_points.txt").write_text("\n".join(lines))
    for folder in (record.parent, EXAMPLE):
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    return registry.find_game("hop")
