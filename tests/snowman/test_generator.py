import re

import pytest

import puzzlehand
from puzzlehand.core.solving import Budget
from puzzlehand.snowman.generator.levels import generate_level
from puzzlehand.snowman.levels.reader import parse_text_level, write_text_level
from puzzlehand.snowman.packs import open_pack
from puzzlehand.snowman.solver import solve


@pytest.mark.parametrize(("difficulty", "least_pushes"), [("easy", 5), ("medium", 11)])
def test_a_generated_room_is_a_puzzle_with_a_proven_par(difficulty, least_pushes):
    levels = [generate_level(7, index, difficulty) for index in range(3)]
    assert len({level.content_hash() for level in levels}) == 3
    for level in levels:
        assert parse_text_level(write_text_level(level), "generated") == level
        game = level.new_game()
        assert len(solve(game, "moves", Budget(seconds=None)).route) == level.par
        game.play(solve(game, "pushes", Budget(seconds=None)).route)
        assert game.pushes >= least_pushes


@pytest.mark.parametrize("level_id", ["01", "13", "20", "28"])
def test_a_seed_still_gives_the_room_that_it_gave_the_standard_pack(level_id):
    stored = open_pack("standard").load(level_id)
    seed, index = map(int, re.findall(r"\d+", stored.origin))
    again = generate_level(seed, index, stored.band)
    assert (again.start, again.par) == (stored.start, stored.par)


def test_an_unknown_difficulty_is_named():
    with pytest.raises(puzzlehand.Error, match="easy, medium, hard"):
        generate_level(1, 0, "fiendish")
