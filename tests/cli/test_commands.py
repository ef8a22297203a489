import json
import subprocess
import sys

import pytest

import puzzlehand
from puzzlehand.cli.main import run
from puzzlehand.registry import find_game, game_names
from tests.playing import JAM, WALK, write_pack


@pytest.fixture
def pack(tmp_path, monkeypatch):
    folder = write_pack(tmp_path / "关卡 pack", a=JAM, b=WALK)
    monkeypatch.setenv("PUZZLEHAND_PACK", folder)
    return folder


@pytest.mark.parametrize("game", game_names())
def test_every_tool_has_a_command_with_json(game, capsys):
    for tool in find_game(game).tools:
        assert run([game, tool.replace("_", "-"), "--help"]) == 0
        assert "--json" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "exit_code"),
    [
        (["right", "--expect-moved-delta", "baba:+x", "--expect-moved-delta", "rock:+x"], 0),
        (["--moves", "right", "--expect-position", "rock", "3,4"], 0),
        (["right", "--expect-position-at", "rock@2,4"], 1),
        (["right", "--expect-completion"], 1),
        (["right", "--expect-completion", "2", "--hold-ms", "50", "--no-activate"], 0),
        (["right"], 2),
        (["right", "--expect-mooved", "baba"], 2),
    ],
)
def test_the_originals_flags_and_exit_codes(pack, flags, exit_code):
    assert run(["baba", "check-moves", *flags]) == exit_code


def test_parse_rules_shows_the_map_unless_told_not_to(pack, capsys):
    run(["baba", "parse-rules"])
    assert "Positions:" in capsys.readouterr().out
    run(["baba", "parse-rules", "--rules-only", "--level", "b"])
    answer = capsys.readouterr().out
    assert "level=b" in answer
    assert "Positions:" not in answer


def test_replay_counts_the_moves_up_to_the_outcome(pack, capsys):
    assert run(["replay", f"{pack}/b.txt", "RRRR", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"outcome": "win", "steps": 3}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["replay", "nowhere.l", "R"], "nowhere.l"),
        (["replay", "baba:starter", "R"], "baba:starter/01"),
        (["replay", "baba:starter/99", "R"], "no level '99'"),
        (["replay", "baba:starter/01", "RX"], "'X'"),
        (["replay", __file__, "R"], "is not a level"),
        (["baba", "try-move", "up"], "Did you mean 'try_moves'"),
        (["mcp", "chess"], "baba, snowman"),
    ],
)
def test_an_error_is_one_line(arguments, cause, capsys):
    assert run(arguments) in (1, 2)
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_the_python_entry_point(pack):
    game = puzzlehand.load(f"{pack}/b.txt")
    game.step("right")
    assert (game.play("RRR"), game.outcome) == (2, puzzlehand.Outcome.WIN)
    with pytest.raises(puzzlehand.Error):
        puzzlehand.load(f"{pack}/c.txt")


def test_a_tool_call_imports_nothing_heavy(pack):
    code = (
        "import sys; from puzzlehand.cli.main import run; run(['baba', 'try-moves', 'up']);"
        "print({'mcp', 'pydantic', 'PIL', 'numpy', 'tqdm', 'psutil'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert done.stdout.splitlines()[-1] == b"set()"


@pytest.mark.parametrize(
    ("command", "exit_code"), [(["record-pass"], 1), (["try-moves", "banana"], 1), (["solve"], 2)]
)
def test_an_error_is_json_too_when_json_is_asked_for(pack, capsys, command, exit_code):
    assert run(["baba", *command, "--json"]) == exit_code
    printed = capsys.readouterr()
    assert json.loads(printed.out) == {
        "error": printed.err.removeprefix("error: ").strip(),
        "exit_code": exit_code,
    }


def test_a_locked_server_does_not_list_the_choice_of_run(capsys):
    run(["mcp", "baba", "--list-tools", "--locked"])
    names = capsys.readouterr().out.split()
    assert "try_moves" in names
    assert "set_current_run_id" not in names


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        (["baba", "nope"], "puzzlehand baba --help"),
        (["baba", "play-known-route", "--list"], "record_pass"),
        (["snowman", "read-state", "--run-id", "001_baba"], "another run id"),
    ],
)
def test_a_refusal_names_a_step_that_helps(capsys, command, advice):
    run(["baba", "read-state"])
    assert run(command) != 0
    assert advice in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments", [["replay", "nowhere.l", "R"], ["verify", "001_none"], ["solve", "--bogus"]]
)
def test_any_command_gives_its_error_as_json_on_request(arguments, capsys):
    exit_code = run([*arguments, "--json"])
    printed = capsys.readouterr()
    message = printed.err.removeprefix("error: ").strip()
    assert json.loads(printed.out) == {"error": message, "exit_code": exit_code}
