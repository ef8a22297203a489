import sys

import pytest

from puzzlehand.registry import find_level
from puzzlehand.viewer.chunks import CHUNK_LENGTH, chunks, outline
from puzzlehand.viewer.landmarks import Landmark, landmarks
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.saving import saved_page
from puzzlehand.viewer.tiles import Tiles
from tests.playing import write_pack
from tests.viewer.sample_runs import DECORATED, benched, on_level_b, played


def last_board(chunk):
    board = {}
    for frame in chunk.frames:
        board = {} if frame.size else board
        board |= {(x, y): number for x, y, number in frame.cells}
    return {cell: number for cell, number in board.items() if number >= 0}


def test_any_chunk_by_itself_gives_the_board_that_the_moves_give(home):
    route = "RUDLZR" * 30 + "ZZL" * 80
    played(home, "long", route, pack="starter")
    run, tiles = Library(home).run("long"), Tiles()
    spec, level = find_level("baba:starter/01")
    for number in (4, 0, 1):
        game = level.new_game()
        game.play(route[: (number + 1) * CHUNK_LENGTH - 1])
        scene = spec.pictures.scene(game.board())
        expected = {cell: tiles.number(tile) for cell, tile in scene.tiles.items()}
        chunk = next(chunks(run, tiles, number))
        assert last_board(chunk) == expected
        assert (chunk.first_call, chunk.end_call) == (0, 1)


def test_calls_hold_their_frames_checks_and_notes(home):
    agent = played(home, "one", "right", assist="guided")
    agent.restart_level()
    agent.check_moves(moves="right*3", expect_rule_added=["flag is you"])
    agent.record_pass(note="Straight on.")
    agent.navigate_next()
    run = Library(home).run("one")
    (chunk,), calls = chunks(run, Tiles()), run.timeline.calls
    assert [(call.tool, call.before, call.last) for call in calls] == [
        ("try_moves", 0, 1),
        ("restart_level", 1, 2),
        ("check_moves", 2, 5),
        ("record_pass", 5, 5),
        ("navigate_next", 5, 6),
    ]
    assert calls[2].checks[0].missing == ["rule_added:flag is you"]
    assert calls[3].arguments == {"note": "Straight on."}
    assert (chunk.frames[5].steps, chunk.frames[5].total_steps) == (3, 4)
    visits = [(it.place.level, it.first, it.last, it.passed) for it in outline(run).visits]
    assert visits == [("a", 0, 5, True), ("b", 6, 6, False)]


@pytest.mark.parametrize(
    ("agent", "flags", "status"),
    [
        ("solver", [], "solved"),
        ("random", ["--max-steps", "2"], "out_of_steps"),
        (
            "command",
            ["--retries", "0", "--agent-command", f'"{sys.executable}" -c "raise SystemExit(3)"'],
            "crashed exit code 3",
        ),
    ],
)
def test_a_trial_ends_with_the_status_that_it_is_scored_with(home, agent, flags, status):
    benched("one", agent, *flags, exit_code=3 if agent == "command" else 0)
    assert Library(home).run("one.01.1").timeline.calls[-1].remarks == [status]


def test_saving_a_page_tells_its_progress_within_a_run(home):
    played(home, "long", "LR" * 150)
    played(home, "short", "left")
    told = []
    saved_page(Library(home), lambda done, total: told.append((done, total)))
    assert told == [(100, 303), (200, 303), (300, 303), (301, 303), (303, 303)]


def test_landmarks_are_the_same_however_the_frames_are_parted(home):
    agent = on_level_b(home, "left,undo,left")
    agent.restart_level()
    run = Library(home).run("one")
    expected = [(1, "rule"), (2, "undo"), (2, "rule"), (3, "rule"), (4, "restart")]
    for cut in range(6):
        found = [*landmarks(run, range(cut)), *landmarks(run, range(cut, 5))]
        assert found == [Landmark(*each) for each in expected]


def test_what_no_word_names_is_decoration_and_lies_under_the_player(home):
    played(home, "one", "right", pack=write_pack(home.parent / "pack", a=DECORATED))
    tiles = Tiles()
    next(chunks(Library(home).run("one"), tiles))
    art = {tuple(name.split()[0] for name in each.names): each for each in tiles.art}
    parts = {names: (bool(it.shapes), bool(it.decoration), it.player) for names, it in art.items()}
    assert parts["tile",] == (False, True, False)
    assert parts["flag",] == (True, False, False)
    assert parts["tile", "baba"] == (True, True, True)
    assert art["tile", "baba"].shapes == art["baba",].shapes
