import json

import pytest

from puzzlehand import Error
from puzzlehand.core.hashing import content_hash
from puzzlehand.runs.plan import read_plan

STORED = {
    "format": 1,
    "agent": {"kind": "command", "command": "agent", "folder": "work", "http": {"port": 0}},
    "repeats": 2,
    "pack_size": 12,
    "header": {
        "type": "header",
        "at": 1.5,
        "format": 1,
        "version": "0.1.0",
        "game": "baba",
        "run_id": "n",
        "backend": "sim",
        "assist": "bare",
        "seed": 0,
        "rules_version": 1,
        "proctored": True,
        "pack": "starter",
        "pack_hash": "0123456789abcdef",
        "levels": [{"place": {"world": "starter", "level": "01", "par": 8}}],
        "trial": {"bench": "n", "max_steps": 1000, "max_seconds": 600.0},
    },
}


def read(folder, text):
    folder.mkdir()
    (folder / "bench.json").write_text(text, encoding="utf-8")
    return read_plan(folder)


def test_a_stored_plan_keeps_the_hash_that_its_trials_hold(tmp_path):
    header = read(tmp_path / "n", json.dumps(STORED)).trial_header(0, 2)
    assert (header.run_id, header.trial.plan_hash) == ("n.01.2", content_hash(STORED))


@pytest.mark.parametrize(
    ("folder", "text", "message"),
    [
        ("n", '{"format": 2}', "Upgrade puzzlehand"),
        ("n", json.dumps(STORED)[:90], "Correct the JSON"),
        ("n", json.dumps(STORED | {"repeats": 0}), "plans no trials"),
        ("renamed", json.dumps(STORED), "Give its folder that name"),
    ],
)
def test_a_plan_that_cannot_be_used_says_why(tmp_path, folder, text, message):
    with pytest.raises(Error, match=message):
        read(tmp_path / folder, text)
