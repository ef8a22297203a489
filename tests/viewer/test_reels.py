import sys

import pytest

from puzzlehand.art.scene import shapes_of
from puzzlehand.registry import find_level
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.page import saved_page
from puzzlehand.viewer.reels import REEL_LENGTH, Tiles, outline, reels
from tests.viewer.sample_runs import benched, played


def last_board(reel, tiles):
    board = {}
    for frame in reel.frames:
        board = {} if frame.size else board
        board |= {(x, y): number for x, y, number in frame.cells}
    return {cell: tiles.art[number].shapes for cell, number in board.items() if number >= 0}


def test_any_reel_by_itself_gives_the_board_that_the_moves_give(home):
    route = "RUDLZR" * 30 + "ZZL" * 80
    played(home, "long", route, pack="starter")
    run, tiles = Library(home).run("long"), Tiles()
    spec, level = find_level("baba:starter/01")
    for number in (2, 0, 1):
        game = level.new_game()
        game.play(route[: (number + 1) * REEL_LENGTH - 1])
        expected = {cell: shapes_of(it) for cell, it in spec.scene_of(game.board()).tiles.items()}
        reel = next(reels(run, tiles, number))
        assert last_board(reel, tiles) == expected
        assert (reel.first_call, reel.end_call) == (0, 1)


def test_calls_hold_their_frames_checks_and_notes(home):
    agent = played(home, "one", "right", assist="guided")
    agent.restart_level()
    agent.check_moves(moves="right*3", expect_rule_added=["rock is win"])
    agent.record_pass(note="Straight on.")
    agent.navigate_next()
    run = Library(home).run("one")
    (reel,), calls = reels(run, Tiles()), run.timeline.calls
    assert [(call.tool, call.before, call.last) for call in calls] == [
        ("try_moves", 0, 1),
        ("restart_level", 1, 2),
        ("check_moves", 2, 5),
        ("record_pass", 5, 5),
        ("navigate_next", 5, 6),
    ]
    assert calls[2].checks[0].missing == ["rule_added:rock is win"]
    assert calls[3].arguments == {"note": "Straight on."}
    assert (reel.frames[5].steps, reel.frames[5].total_steps) == (3, 4)
    visits = [(it.place.level, it.first, it.last, it.passed) for it in outline(run).visits]
    assert visits == [("a", 0, 5, True), ("b", 6, 6, False)]


@pytest.mark.parametrize(
    ("agent", "flags", "status"),
    [
        ("solver", [], "solved"),
        ("random", ["--max-steps", "2"], "out_of_steps"),
        (
            "command",
            ["--agent-command", f'"{sys.executable}" -c "raise SystemExit(3)"'],
            "crashed exit code 3",
        ),
    ],
)
def test_a_trial_ends_with_the_status_that_it_is_scored_with(home, agent, flags, status):
    benched("one", agent, *flags)
    assert Library(home).run("one.01.1").timeline.calls[-1].remarks == [status]


def test_saving_a_page_tells_its_progress_within_a_run(home):
    played(home, "long", "LR" * 150)
    played(home, "short", "left")
    told = []
    saved_page(Library(home), lambda done, total: told.append((done, total)))
    assert told == [(200, 303), (301, 303), (303, 303)]
