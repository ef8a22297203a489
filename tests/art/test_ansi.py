import re

import pytest

from puzzlehand.art.ansi import Colours, drawing
from puzzlehand.baba.board import Board, Rule, Unit
from puzzlehand.baba.scene import scene_of


def scene(*placed, size=(8, 3), rules=()):
    units = tuple(Unit(number, *unit, 1) for number, unit in enumerate(placed))
    return scene_of(Board(*size, units, rules))


def plain(lines):
    return [re.sub(r"\x1b\[[0-9;]*m", "", line) for line in lines]


def test_narrow_cells_keep_names_apart_and_spell_them_out():
    names = ["wall", "water", "text_wall", "text_water", "text_is"]
    row = scene(*((name, x, 1) for x, name in enumerate(names, 1)))
    drawn = drawing(row, 16, 3, Colours.TRUE)
    assert plain(drawn.lines)[1] == "::wawtWAWTIS. ::"
    assert drawn.notes == ["WA=WALL WT=WATER wa=wall wt=water"]


def test_a_stack_shows_the_player_and_lists_the_rest():
    stack = scene(("baba", 1, 1), ("flag", 1, 1), rules=(Rule("baba", "is", "you"),))
    drawn = drawing(stack, 40, 3, Colours.NONE)
    assert "\x1b[4m baba" in drawn.lines[1]
    assert drawn.notes == ["Underlined: flag + baba"]


def test_a_board_too_large_is_cut_down_to_the_player():
    large = scene(("baba", 90, 70), size=(100, 100), rules=(Rule("baba", "is", "you"),))
    drawn = drawing(large, 20, 5, Colours.INDEXED)
    assert [len(line) for line in plain(drawn.lines)] == [20] * 5
    assert "ba" in plain(drawn.lines)[2]
    assert drawn.notes[0].startswith("Showing 85,68 to 94,72")


@pytest.mark.parametrize(
    ("colours", "code"),
    [(Colours.TRUE, "48;2;255;213;74m"), (Colours.INDEXED, "48;5;220m"), (Colours.NONE, "\x1b[7m")],
)
def test_a_word_in_force_stands_out_in_any_terminal(colours, code):
    lit = scene(("text_is", 1, 1), rules=(Rule("a", "is", "b", unit_ids=(0,)),))
    assert code in drawing(lit, 80, 3, colours).lines[1]
    assert code not in drawing(scene(("text_is", 1, 1)), 80, 3, colours).lines[1]
