import pytest

from puzzlehand.core.solving import Budget
from puzzlehand.snowman.packs import BUILT_IN, open_pack
from puzzlehand.snowman.solver import solve
from tests.snowman.rooms import published_rooms
from tests.snowman.solutions import STARTER


def levels_of(name):
    pack = open_pack(name)
    return {level_id: pack.load(level_id) for level_id in pack.level_ids()}


def test_the_starter_pack_goes_from_one_snowman_to_three():
    levels = list(levels_of("starter").values())
    assert len(levels) == len({level.name for level in levels}) == 20
    assert {level.target_snowmen for level in levels} == {1, 2, 3}
    assert [level.band for level in levels] == ["easy"] * 7 + ["medium"] * 7 + ["hard"] * 6


@pytest.mark.parametrize("level_id", STARTER)
def test_a_starter_rooms_par_is_its_proven_optimum(level_id):
    level = open_pack("starter").load(level_id)
    game = level.new_game()
    best = solve(game, "moves", Budget(seconds=None))
    assert (best.optimal, len(best.route)) == (True, level.par)
    assert (game.play(STARTER[level_id]), game.outcome) == (level.par, "win")


def test_the_standard_pack_has_three_bands_of_winnable_rooms():
    """The benchmark proves each par, which takes too long here."""
    levels = list(levels_of("standard").values())
    assert [level.band for level in levels] == ["easy"] * 13 + ["medium"] * 14 + ["hard"] * 13
    for level in levels:
        assert len(solve(level.new_game(), None, Budget(seconds=None)).route) >= level.par
        assert level.target_snowmen == (2 if level.band == "hard" else 1)


def layouts(board):
    """Its walls and where its balls lie, under every turn and reflection."""
    rows = [row.translate(str.maketrans(".234567", "'111111")) for row in board.cells]
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        yield from (tuple(rows), tuple(reversed(rows)))


def test_no_built_in_room_has_the_layout_of_another_or_of_a_published_one():
    taken = {layout for _, level in published_rooms() for layout in layouts(level.start)}
    for name in BUILT_IN:
        for level in levels_of(name).values():
            assert taken.isdisjoint(layouts(level.start)), level.name
            taken.update(layouts(level.start))
