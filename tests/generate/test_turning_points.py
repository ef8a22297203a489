import pytest

import puzzlehand
from puzzlehand import registry
from puzzlehand.baba.levels.text_format import parse_level
from puzzlehand.snowman.levels.reader import parse_text_level

BABA = """puzzlehand baba 1
depth: 7
BABA IS   YOU  .    .    .    .
baba rock rock .    .    .    .
.    .    rock .    .    .    .
.    .    ROCK IS   PUSH .    .
.    .    .    .    .    .    .
"""
SNOWMAN = """puzzlehand snowman 1
depth: 7
#########
#q1'4'''#
#''2''''#
#'''''''#
#########
"""
LEVELS = {"baba": parse_level(BABA), "snowman": parse_text_level(SNOWMAN, "a test")}


@pytest.mark.parametrize(
    ("game", "route", "points"),
    [
        ("baba", "DDU", []),
        ("baba", "RR", [0]),
        ("baba", "RDR", [0, 2]),
        ("baba", "RDRRU", [0, 2, 4]),
        # The row of words moves whole, and then ROCK is pushed out of it.
        ("baba", "DDRRDRU", [3, 6]),
        # Stacking a ball and popping it off again are pushes of one ball.
        ("snowman", "RRR", [0]),
        ("snowman", "RDRLUR", [0, 2, 5]),
    ],
)
def test_a_turning_point_changes_the_rules_or_the_piece(game, route, points):
    played = LEVELS[game].new_game()
    assert registry.find_game(game).generator.turning_points(played, route) == points
    assert played.board_hash() == LEVELS[game].new_game().board_hash()


def test_depth_is_a_field_outside_the_content_hash():
    assert [level.depth for level in LEVELS.values()] == [7, 7]
    plain = parse_level(BABA.replace("depth: 7", ""))
    assert (plain.depth, plain.content_hash()) == (None, LEVELS["baba"].content_hash())
    with pytest.raises(puzzlehand.Error, match="line 2: depth is 'deep'"):
        parse_level(BABA.replace("7", "deep"))
