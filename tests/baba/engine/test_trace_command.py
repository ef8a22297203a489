import gzip
import json

import pytest

from puzzlehand.cli.main import run

NAMES = ("text_baba", "text_is", "text_you")
UNITS = [{"name": name, "x": x, "y": 1, "dir": 0} for x, name in enumerate(NAMES, start=1)]
BOARD = {"width": 3, "height": 2, "units": [*UNITS, {"name": "baba", "x": 1, "y": 2, "dir": 0}]}
STEP = [["baba,1,2,0"], ["baba,2,2,0"]]
RIGHT = {"id": "right", "board": BOARD, "route": "RW", "turns": [STEP, [[], []]]}
WRONG = {"id": "wrong", "board": BOARD, "route": "RRL", "turns": [STEP, [[], []], [[], []]]}


def write(tmp_path, *traces):
    path = tmp_path / "traces.jsonl.gz"
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, traces)).encode()))
    return str(path)


def test_it_stops_at_the_first_differing_turn_and_shows_both_boards(tmp_path, capsys):
    assert run(["trace", write(tmp_path, RIGHT, WRONG)]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "trace=wrong turn=2 move=right",
        "missing=baba,2,2,0",
        "extra=baba,3,2,0",
        "rules:",
        "  baba is you",
        "trace:",
        "  BABA IS   YOU",
        "  .    baba .",
        "simulator:",
        "  BABA IS YOU",
        "  .    .  baba",
        "traces=2 identical=1 differing=wrong",
    ]


def test_one_trace_can_be_chosen(tmp_path, capsys):
    assert run(["trace", write(tmp_path, RIGHT, WRONG), "--only", "right", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "traces": 1,
        "differing": [],
        "unplayable": [],
        "first": None,
    }


def test_a_bad_board_or_line_does_not_keep_the_others_from_being_played(tmp_path, capsys):
    modded = RIGHT | {
        "id": "modded",
        "board": BOARD | {"units": [{"name": "zorp", "x": 1, "y": 1}]},
    }
    assert run(["trace", write(tmp_path, modded, "no trace", WRONG, RIGHT), "--json"]) == 1
    found = json.loads(capsys.readouterr().out)
    assert (found["traces"], found["differing"]) == (4, ["wrong"])
    assert [why.partition(":")[0][-6:] for why in found["unplayable"]] == ["modded", "line 2"]


def test_a_route_must_end_in_its_outcome(tmp_path, capsys):
    assert run(["trace", write(tmp_path, {"board": BOARD, "route": "R", "outcome": "win"})]) == 1
    assert "expected_outcome=win outcome=None" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("trace", "cause"),
    [
        ({"route": "R"}, "either a 'board' or a 'level'"),
        ({"route": "R", "level": "baba/0level"}, "Data/Worlds"),
        (RIGHT | {"route": "R"}, "one item for each move"),
        (RIGHT | {"route": "RX"}, "not a route letter"),
        (RIGHT | {"turns": [[["baba,1"], []]]}, "turns[0][0][0]"),
    ],
)
def test_a_bad_trace_is_named(tmp_path, capsys, trace, cause):
    assert run(["trace", write(tmp_path, trace)]) == 1
    assert cause in capsys.readouterr().err


def test_a_cut_off_file_is_named(tmp_path, capsys):
    path = tmp_path / "cut.gz"
    path.write_bytes(gzip.compress(json.dumps(RIGHT).encode())[:40])
    assert run(["trace", str(path)]) == 1
    assert "cut-off" in capsys.readouterr().err
