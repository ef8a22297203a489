import json
import threading

import msgspec
import pytest
from hypothesis import given, settings

import puzzlehand
from puzzlehand.snowman.levels.garden import Garden
from puzzlehand.snowman.save import progress
from puzzlehand.snowman.save.progress import SavedRoom, read_progress
from puzzlehand.snowman.save.reconstruction import reconstruct
from tests.needs import shared_data
from tests.snowman.exhaustive import small_games
from tests.snowman.rooms import published_rooms, room
from tests.snowman.saves import saved_room, write_save


def boards_after(level, route):
    return reconstruct(level, msgspec.convert(saved_room(level, route), SavedRoom))


def with_entities(*things):
    entities = {str(n): dict(zip(("type", "x", "y"), t, strict=True)) for n, t in enumerate(things)}
    return msgspec.convert({"entities": entities}, SavedRoom)


def test_every_synthetic_save_gives_its_board():
    folder = shared_data("snowman/synthetic-saves")
    garden = Garden(folder / "resources" / "levels.txt")
    expectations = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert len(expectations) == 6
    for name, expected in expectations.items():
        save = read_progress(folder / name)
        found = reconstruct(garden.load(str(save.level)), save.room(save.level))
        assert list(found.boards[0].rows()) == expected["board"], name
        assert len(found.boards) == 1 + (name == "progress_two_snowmen_one_built.json")
        assert save.room(save.level).completed == expected["completed"]
        assert not found.warnings


@settings(deadline=None, max_examples=150)
@given(small_games())
def test_the_true_board_is_always_among_those_that_fit(game):
    found = boards_after(game.level, game.route)
    assert game.board() in found.boards
    assert not found.warnings


def test_the_true_board_fits_all_along_the_published_routes():
    for facts, level in published_rooms():
        for route in facts["routes"][:1]:
            game = level.new_game()
            for key in route:
                game.play(key)
                if len(game.route) % 5 == 0:
                    assert game.board() in boards_after(level, game.route).boards, level.name


def test_snow_that_was_not_crossed_tells_which_ball_moved():
    found = boards_after(room("''''.'' q1.'.1' 4'''.''"), "RLU")
    assert [board.rows()[1] for board in found.boards] == ["''2'.1'"]


def test_a_ball_that_could_be_either_of_two_is_reported_as_such():
    found = boards_after(room("'''''' q1''1' 4'''''"), "RU")
    assert [board.rows()[1] for board in found.boards] == ["''1'1'", "'11'''"]


def test_a_room_never_visited_is_as_it_starts():
    level = room("p1.6")
    assert reconstruct(level, SavedRoom()).boards == (level.start,)


def test_unknown_entities_and_a_player_outside_the_room():
    saved = with_entities(("Player", -3, 0), ("butterfly", 1, 0), ("grass", 40, 40), ("x", None, 0))
    (board,) = reconstruct(room("q1.6"), saved).boards
    assert (board.player, board.rows()) == ((-3, 0), ("'1.6",))


def test_growth_without_cleared_snow_is_shown_with_a_warning():
    found = reconstruct(room("q1'.6"), with_entities(("player", 1, 0), ("medium", 2, 0)))
    assert found.boards[0].rows() == ("'q2.6",)
    assert "snow shown may be wrong" in found.warnings[0]


def test_a_missing_player_is_not_guessed_in_silence():
    found = reconstruct(room("q1''6"), with_entities(("small", 2, 0)))
    assert "no player" in found.warnings[0]


@pytest.mark.parametrize(
    "things",
    [
        [("small", 9, 9)],
        [("small", 2, 0), ("small", 2, 0)],
        [("small", x, 0) for x in range(1, 5)],
        [("player", 1, 0)],
    ],
)
def test_a_save_of_another_room_is_refused(things):
    with pytest.raises(puzzlehand.Error, match="does not fit the room"):
        reconstruct(room("q1''6"), with_entities(*things))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_reads_the_same_however_it_was_stored(tmp_path, encoding):
    clean = write_save(tmp_path / "progress.json", 0, {"0": saved_room(room("q1'6"), "R")})
    text = json.dumps(json.loads(clean.read_text(encoding="utf-8")), indent="\t")
    other = tmp_path / "存档 1.json"
    other.write_text(text + "\n\n", encoding=encoding, newline="\r\n")
    assert read_progress(other) == read_progress(clean)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        ("", "is empty"),
        ('{"level": 0, "lev', "truncated"),
        ("{}", "missing required field `level`"),
    ],
)
def test_a_save_that_stays_unreadable_is_named(tmp_path, content, cause):
    path = tmp_path / "progress.json"
    if content is not None:
        path.write_text(content, encoding="utf-8")
    with pytest.raises(puzzlehand.Error, match=cause) as error:
        read_progress(path)
    assert str(path) in str(error.value)


def test_a_snowmans_other_fields_may_have_any_type(tmp_path):
    built = {"snowmen": [{"index": "left", "x": 4, "y": 0, "hugged": None}]}
    save = read_progress(write_save(tmp_path / "progress.json", 0, {"0": built}))
    assert reconstruct(room("q1''6"), save.room(0)).boards[0].rows() == ("q'''7",)


def test_a_half_written_save_is_retried(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "RETRY_SECONDS", 30)
    path = tmp_path / "progress.json"
    path.write_text('{"level": 2, "lev', encoding="utf-8")
    threading.Timer(0.05, write_save, (path, 2, {})).start()
    assert read_progress(path).level == 2
