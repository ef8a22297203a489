"""Inputs that only long fuzzing comes upon."""

import json
import shutil
import sys

import pytest

import puzzlehand
from puzzlehand.runs.journal import Cursor, Journal
from tests.inputs.samples import answer_to, write_samples
from tests.playing import Agent


@pytest.mark.parametrize("path", ["a\0.l", "\ud800.lvl"], ids=["nul", "surrogate"])
def test_a_path_that_no_file_can_have_is_our_error(path):
    if "\0" not in path and sys.platform == "win32":
        pytest.skip("Windows allows such a name")
    with pytest.raises(puzzlehand.Error, match="is not a path"):
        puzzlehand.load(path)


def test_a_saved_facing_beyond_a_full_turn_is_drawn_as_it_is_named(tmp_path):
    state = write_samples(tmp_path) / "state.json"
    saved = json.loads(state.read_bytes())
    saved["rules"].append({"target": "baba", "verb": "is", "effect": "move"})

    def picture(facing):
        for unit in saved["units"]:
            unit["dir"] = facing
        state.write_text(json.dumps(saved), encoding="utf-8")
        image = tmp_path / "board.png"
        answer_to(["baba", "read-state", "--path", str(state), "--image", str(image)])
        return image.read_bytes()

    assert picture(5) == picture(1) != picture(0)


@pytest.mark.parametrize("command", ["verify one", "baba read-state --run-id one"])
def test_a_board_hash_that_is_no_number_is_damage(home, command):
    Agent(run_id="one").start_benchmark()
    path = home / "runs" / "one" / "journal.jsonl"
    header, entered, *_ = map(json.loads, path.read_bytes().splitlines())
    del header["chain"], entered["chain"]
    shutil.rmtree(path.parent)
    path.parent.mkdir()
    Journal(path.parent).append([header, entered | {"state": " "}], Cursor(), sync=False)
    answer = answer_to(command.split())
    assert (answer.exit_code, "line 2" in answer) == (1, True), answer
