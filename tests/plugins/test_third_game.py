"""A game in a package of its own, with a move of its own, gets all that is shared."""

import json
import os
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters, stdio_client

from puzzlehand import Episode
from puzzlehand.cli.main import run
from puzzlehand.cli.playing import Playing
from puzzlehand.core.settings import find_home
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.verify import verify
from puzzlehand.viewer.library import Library


@pytest.fixture
def answer(hop, capsys):
    def call(*words, code=0):
        assert run([*words, "--json"]) == code
        return json.loads(capsys.readouterr().out)

    return call


def test_it_is_benched_exported_and_verified(answer, tmp_path):
    card = answer("bench", "--game", "hop", "--name", "best")
    assert (card["share_solved"], card["share_at_par"]) == (1, 1)
    answer("export", "best", "--out", str(tmp_path / "best.zip"))
    assert answer("verify", str(tmp_path / "best.zip"))["share_solved"] == 1


def test_random_play_uses_its_own_move(answer):
    card = answer("bench", "--game", "hop", "--levels", "01", "--agent", "random")
    assert card["share_solved"] == 1  # which takes a jump


def test_it_is_played_over_mcp_and_shown_in_the_viewer(hop, home):
    async def play():
        words = ["-m", "puzzlehand", "mcp", "hop"]
        launch = StdioServerParameters(command=sys.executable, args=words, env=dict(os.environ))
        async with Client(stdio_client(launch)) as client:
            await client.call_tool("start_benchmark", {"run_id": "mine"})
            await client.call_tool("try_moves", {"moves": "jump,right,undo,right,jump"})
            board = await client.call_tool("read_state", {})
            await client.call_tool("try_moves", {"moves": "right"})
            return board.content[0].text

    assert anyio.run(play).splitlines()[1:] == [
        "   0123456",
        " 0 .......",
        " 1 ....af.",
        " 2 .......",
        "f=fly+pad a=frog_facing_right+pad",
    ]
    verdict = verify(hop, home / "runs/mine", Levels())
    (level,) = verdict.score.levels[:1]
    assert (verdict.verify, level.total_steps, level.efficiency) == ("ok", 5, 0.6)
    (last,) = Library(home).run("mine").draw(range(6, 7))
    assert {look.name for look in last.scene.tiles[5, 1]} == {"pad", "fly", "frog_facing_right"}


def test_it_is_played_as_an_episode(hop):
    episode = Episode("hop:starter/01").clone()
    episode.call("try_moves", moves="right,jump,right")
    assert (episode.done, episode.score.efficiency) == (True, 1)


def test_a_person_plays_its_own_move_with_a_number_key(hop):
    playing = Playing(hop, hop.open_pack("starter").load("01"), "01", 0)
    for key in ("right", "1", "right"):
        playing.press(key)
    assert playing.is_over


def test_what_it_lacks_is_refused(answer, tmp_path):
    assert answer("hop", "read-state", "--backend", "live", code=2)["exit_code"] == 2
    assert answer("generate", "hop", "--out", str(tmp_path / "new"), code=2)["exit_code"] == 2
    assert answer("bench", "--game", "hop", "--campaign", code=2)["exit_code"] == 2


def test_its_config_makes_a_folder_a_home_and_another_programs_does_not(hop, tmp_path, monkeypatch):
    monkeypatch.delenv("PUZZLEHAND_HOME")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "eslint_config.json").write_text("{}")
    assert find_home() != tmp_path
    (tmp_path / "hop_config.json").write_text("{}")
    assert find_home() == tmp_path
