import pytest
from hypothesis import event, given, settings

from puzzlehand.snowman.dead_state import dead_state
from puzzlehand.snowman.losing import reasons_lost
from tests.snowman.exhaustive import fewest, small_games
from tests.snowman.rooms import published_rooms, room


def judge(game, *, search=False):
    return dead_state(game.level, [game.board()], game if search else None)


@settings(deadline=None, max_examples=200, derandomize=True)
@given(small_games())
def test_a_winnable_room_is_never_called_lost(game):
    winnable = fewest(game, "moves") is not None
    glance, searched = judge(game), judge(game, search=True)
    event(f"winnable={winnable} glance={glance.status}")
    assert not (winnable and glance.status == "likely_unwinnable")
    assert winnable == (searched.status != "likely_unwinnable")
    if searched.undo_count:
        game.play("Z" * (searched.undo_count - 1))
        assert fewest(game, "moves") is None
        game.undo()
        assert fewest(game, "moves") is not None


def test_no_position_on_a_published_route_is_called_lost():
    for facts, level in published_rooms():
        for route in facts["routes"]:
            game = level.new_game()
            for key in route:
                game.play(key)
                assert not reasons_lost(game.board()), level.name


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ("q2'2'2..", "too few small balls for the heads: 0 left, 1 needed"),
        ("q4'4'1'", "too many large balls: 2, with room for 1"),
        ("q1'1'1..", "too little snow for the balls to grow: 2 left, 3 needed"),
        ("q4'2'1", "the small at 5,0 is stuck in a corner"),
        ("q2'5", "the small_on_large at 3,0 is stuck in a corner"),
        ("q4''37", "the small_on_medium at 4,0 is stuck in a corner"),
    ],
)
def test_each_way_to_lose_is_named(grid, reason):
    state = judge(room(grid).new_game())
    assert (state.status, state.confidence) == ("likely_unwinnable", "high")
    assert (state.reasons, state.recommended_action) == ([reason], "undo_or_reset")


@pytest.mark.parametrize("grid", ["q1'2'4", "q1'6", "q124"])
def test_a_base_in_a_corner_and_a_ball_between_balls_are_not_lost(grid):
    assert judge(room(grid).new_game()).status == "ok"


def test_a_ball_beside_an_entrance_is_not_in_a_corner():
    board = room("#1'6q").start
    assert reasons_lost(board)
    assert not reasons_lost(board, entrances=[(0, 0)])


def test_finished_snowmen_are_no_spare_balls():
    state = judge(room("7q2'2'4").new_game())
    assert state.inventory.counts == {"small": 0, "medium": 2, "large": 1}
    assert (state.completed_snowmen, state.remaining_snowmen) == (1, 1)
    assert state.status == "likely_unwinnable"


def test_a_search_sees_further_and_counts_the_undos():
    game = room("''''' q1''6 '''''").new_game()
    game.play("RDRUDD")
    assert judge(game).status == "ok"
    state = judge(game, search=True)
    assert (state.status, state.undo_count) == ("likely_unwinnable", 2)
    assert "undo*2" in state.note


def test_a_search_proves_no_loss_where_another_entrance_may_help():
    game = room("'1q'6'").new_game()
    assert judge(game, search=True).status == "likely_unwinnable"
    state = dead_state(game.level, [game.board()], game, can_reenter=True)
    assert (state.status, state.confidence) == ("unknown", "low")


def test_a_room_is_lost_only_if_every_board_that_fits_is():
    level, lost = room("q1'6"), room("q6'1")
    assert dead_state(level, [lost.start, level.start]).status == "unknown"
    assert dead_state(level, [lost.start, lost.start]).status == "likely_unwinnable"
