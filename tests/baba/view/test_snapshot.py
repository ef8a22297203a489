import json

import msgspec
import pytest

from puzzlehand.baba.view.snapshot import Meta, board_of, read_snapshot, snapshot_of
from puzzlehand.core.errors import InputError, LimitError
from tests.baba.view.boards import game_of


@pytest.fixture
def board():
    return game_of("BABA ON TILE IS YOU", "baba^ . . . .").board()


@pytest.fixture
def exported(board):
    return json.loads(msgspec.json.encode(snapshot_of(board, Meta(level="01", turn=0))))


def read_back(tmp_path, content):
    (tmp_path / "state.json").write_text(json.dumps(content), encoding="utf-8")
    return board_of(read_snapshot(tmp_path / "state.json"), "state.json")


def test_the_json_shape(exported):
    assert list(exported) == ["meta", "rules", "feature_index", "units"]
    assert (exported["meta"]["room_width"], exported["meta"]["room_height"]) == (7, 4)
    assert exported["rules"][0] == {
        "text": "baba is you",
        "target": "baba",
        "verb": "is",
        "effect": "you",
        "base": False,
        "visible": True,
        "condition_count": 1,
        "source_id_count": 5,
        "conditions": [{"name": "on", "arguments": ["tile"]}],
    }
    assert {"name": "is", "count": 4} in exported["feature_index"]
    word, baba = exported["units"][:2]
    assert (
        " ".join(baba) == "runtime_id id name unit_type word x y dir float type zlayer dead visible"
    )
    assert (baba["unit_type"], baba["word"], baba["dir"]) == ("object", None, 1)
    assert (word["name"], word["unit_type"], word["word"]) == ("text_baba", "text", "baba")


def test_the_way_back(tmp_path, board, exported):
    again = read_back(tmp_path, exported)
    assert again.units == board.units
    assert {rule.text for rule in again.rules} == {rule.text for rule in board.rules}


def test_a_file_that_only_counts_conditions_and_lists_the_dead(tmp_path, exported):
    del exported["rules"][0]["conditions"]
    exported["units"][0]["dead"] = True
    again = read_back(tmp_path, exported)
    assert again.rules[0].text == "(conditional) baba is you"
    assert "text_baba" not in [unit.name for unit in again.units]


@pytest.mark.parametrize(("width", "error"), [(None, InputError), (10**6, LimitError)])
def test_a_room_without_a_sound_size_is_refused(tmp_path, exported, width, error):
    exported["meta"]["room_width"] = width
    with pytest.raises(error, match=r"state\.json"):
        read_back(tmp_path, exported)
