import pytest

import puzzlehand
from puzzlehand.core.limits import MAX_MOVES, MAX_SIDE, MAX_UNITS
from puzzlehand.snowman.game import SnowmanGame
from tests.inputs.largest import write_largest
from tests.playing import Agent


def test_the_most_units_load_with_a_warning_of_what_the_game_does_to_them(tmp_path):
    write_largest("most units", tmp_path)
    with pytest.warns(UserWarning, match="too complex"):
        game = puzzlehand.load(tmp_path / "pack" / "big.txt")
    assert len(game.units()) == MAX_UNITS
    game.step("down")
    assert (game.destroyed, game.units()) == ("too complex", [])


@pytest.mark.filterwarnings("error")
def test_the_largest_playable_level_is_won(tmp_path):
    write_largest("most playable units", tmp_path)
    game = puzzlehand.load(tmp_path / "pack" / "big.txt")
    assert (game.play("D" * MAX_SIDE), game.outcome) == (MAX_SIDE - 5, "win")


def test_the_board_is_not_made_anew_for_each_key(monkeypatch):
    agent, boards = Agent("snowman"), []
    agent.read_state()
    make_board = SnowmanGame.board
    monkeypatch.setattr(SnowmanGame, "board", lambda game: boards.append(1) or make_board(game))
    assert "confirmed_steps=51" in agent.send_keys(moves="wait*50,reset")
    assert len(boards) < 5


def test_the_most_moves_are_played_in_one_call():
    assert f"confirmed_steps={MAX_MOVES}" in Agent("snowman").send_keys(moves=f"wait*{MAX_MOVES}")
