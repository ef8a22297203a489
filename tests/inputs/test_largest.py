import pytest

import puzzlehand
from puzzlehand.core.limits import MAX_MOVES, MAX_SIDE, MAX_UNITS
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


def test_the_most_moves_are_played_in_one_call():
    assert f"confirmed_steps={MAX_MOVES}" in Agent().try_moves(moves=f"wait*{MAX_MOVES}")
