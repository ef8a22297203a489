from puzzlehand.baba.view.layout import render_layout
from tests.baba.view.boards import game_of

ROWS = ("LONELY BABA IS YOU", "tile+baba< HAS . .", ". KEY . .")


def test_rules_have_their_direction_start_and_whole_grammar():
    lines = render_layout(game_of(*ROWS).board()).split("\n")
    assert lines[:2] == ["size=6x5 layers=2", "movement_bounds=x:1..4 y:1..3"]
    assert lines[3:] == ["H (1,1): lonely baba is you", "V (2,1): baba has key"]


def test_the_full_form_adds_a_map_and_positions():
    text = render_layout(game_of(*ROWS).board(), rules_only=False)
    assert "1 L B I Y\n2 b H . .\n" in text
    assert "Positions:\nbaba: (1,2,L1,dir=2)\n" in text


def test_all_layers_adds_the_decoration():
    board = game_of("BABA baba tile").board()
    assert "tile: " not in render_layout(board, rules_only=False)
    assert "tile: (3,1,L0,dir=0)" in render_layout(board, rules_only=False, all_layers=True)
