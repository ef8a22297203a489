import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlehand
from puzzlehand.core.hashing import board_hash
from puzzlehand.snowman.board import Board
from puzzlehand.snowman.game import Effect, SnowmanGame
from puzzlehand.snowman.level import SnowmanLevel
from tests.snowman.rooms import published_rooms, room

YARD = "####### #..'..# #.1.3'# #'4q1.# #.2...# #######"


def in_a_row(row):
    """The player faces the first cell of `row`. A spare ball keeps the room unfinished."""
    return SnowmanGame(SnowmanLevel(start=Board((f"'{row}#1",), (0, 0))))


@pytest.mark.parametrize(
    ("before", "effect", "after"),
    [
        ("''", Effect.WALK, "'q'"),
        ("..", Effect.WALK, "'p."),
        ("1'", Effect.ROLL, "'q1"),
        ("1.", Effect.ROLL, "'q2"),
        ("2.", Effect.ROLL, "'q4"),
        ("4.", Effect.ROLL, "'q4"),
        ("12", Effect.STACK, "'q3"),
        ("14", Effect.STACK, "'q5"),
        ("24", Effect.STACK, "'q6"),
        ("16", Effect.STACK, "'q7"),
        ("3'", Effect.POP, "q21"),
        ("5.", Effect.POP, "q42"),
        ("6.", Effect.POP, "q44"),
    ],
)
def test_a_press_and_its_undo(before, effect, after):
    game = in_a_row(before)
    assert game.preview("right") is effect
    game.step("right")
    assert str(game)[:3] == after
    assert game.pushes == (effect is not Effect.WALK)
    assert game.undo()
    assert str(game)[:3] == "q" + before


@pytest.mark.parametrize(
    ("rows", "effect"),
    [
        ("#' #1", Effect.WALL_AHEAD),
        ("7' 7#", Effect.SNOWMAN_AHEAD),
        ("1# 4# 6#", Effect.WALL_BEHIND_BALL),
        ("11 13 15 17 21 22 23 25 26 41 42 44 46", Effect.BALL_DOES_NOT_FIT),
        ("34 36 52 56 64", Effect.POP_ONTO_BALL),
    ],
)
def test_a_blocked_press_says_why_and_takes_no_undo(rows, effect):
    for row in rows.split():
        game = in_a_row(row)
        assert game.preview("right") is effect
        assert effect.why_blocked
        game.step("right")
        assert str(game)[:3] == "q" + row
        assert not game.undo()


def test_walking_leaves_snow_and_a_large_ball_clears_it():
    game = in_a_row(".4..")
    game.play("RRRLLL")
    assert str(game)[:5] == "q.''4"


def test_a_won_room_changes_only_by_undo_and_restart():
    game = room("q'16").new_game()
    assert game.play("RWRLL") == 3
    assert game.step("left") == puzzlehand.Outcome.WIN
    assert game.preview("left") is Effect.ROOM_COMPLETE
    assert (game.play("L"), str(game)) == (0, "''q7")
    assert game.step("undo") is None
    game.restart()
    assert (str(game), game.undo()) == ("q'16", False)


def test_every_snowman_must_be_built():
    game = room("61q16").new_game()
    assert game.step("left") is None
    assert (game.play("RR"), game.outcome) == (2, "win")


def test_the_edge_of_a_grid_is_a_wall():
    game = room("q1 '6").new_game()
    assert game.preview("up") is game.preview("left") is Effect.WALL_AHEAD
    assert game.preview("right") is Effect.WALL_BEHIND_BALL


def test_units():
    units = [(u.name, u.x, u.y, u.dir) for u in room("xp3 4''").new_game().units()]
    assert sorted(units) == [
        ("large", 0, 1, 0),
        ("medium", 2, 0, 0),
        ("player", 1, 0, 0),
        ("small", 2, 0, 0),
        ("snow", 1, 0, 0),
        ("wall", 0, 0, 0),
    ]


@pytest.mark.parametrize("route", ["RRx", "RRu"])
def test_a_bad_route_moves_nothing(route):
    game = room(YARD).new_game()
    with pytest.raises(puzzlehand.Error, match="Nothing moved"):
        game.play(route)
    assert game.route == ""


@pytest.mark.parametrize("move", ["jump", "right2", 3, None, []])
def test_a_bad_move_is_named(move):
    with pytest.raises(puzzlehand.Error, match="not a Snowman direction"):
        room(YARD).new_game().step(move)


@pytest.mark.parametrize(
    "duplicate",
    [SnowmanGame.clone, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
)
def test_a_copy_is_independent_and_can_undo(duplicate):
    game = room(YARD).new_game()
    game.play("RUL")
    twin = duplicate(game)
    assert twin.board() == game.board()
    twin.play("ZZZ")
    assert twin.board() == game.level.start != game.board()


def test_a_game_can_start_in_an_entrance():
    level = room("##### #q16# #####")
    game = SnowmanGame(level, Board(level.start.cells, (0, 1)))
    assert (game.play("RLR"), game.outcome) == (3, "win")


@pytest.mark.parametrize(
    "position",
    [
        Board((), (0, 0)),
        Board(("''", "'"), (0, 0)),
        Board(("'?",), (0, 0)),
        Board(("1'",), (0, 0)),
        Board(("''",), (2, 0)),
        Board(("''",), (0, -(10**30))),
        Board(("'" * 259,), (0, 0)),
    ],
)
def test_an_impossible_position_is_refused(position):
    with pytest.raises(puzzlehand.Error, match="cannot be played"):
        SnowmanGame(room(YARD), position)


def test_the_largest_board():
    rows = ["q1" + "." * 254, *["." * 256] * 254, "." * 254 + "24"]
    game = room(" ".join(rows)).new_game()
    game.play("R" * 300)
    assert game.board().piles()[255, 0] == 4
    assert game.board_hash() == board_hash(game.units())


@settings(deadline=None, max_examples=60)
@given(st.text("UDLRWZ", max_size=60))
def test_the_hash_follows_the_board_and_undo_retraces_it(route):
    game = room(YARD).new_game()
    game.play(route)
    assert game.board_hash() == board_hash(game.units())
    while game.undo():
        again = game.level.new_game()
        again.play(game.route)
        assert (game.board(), game.board_hash()) == (again.board(), again.board_hash())
    assert game.board() == game.level.start


def test_every_published_route_wins_on_its_last_key():
    routes = [(level, route) for facts, level in published_rooms() for route in facts["routes"]]
    assert len(routes) == 115
    for level, route in routes:
        game = level.new_game()
        assert (game.play(route), game.outcome) == (len(route), "win"), level.name
