import copy
import pickle

import msgspec
import pytest

from puzzlehand.baba.blueprint import MapUnit, Surroundings
from puzzlehand.baba.game import BabaGame, unsimulated_words
from puzzlehand.baba.level import Placement, Word, WordType
from puzzlehand.baba.vocabulary import WORDS
from puzzlehand.core.errors import Error, InputError
from puzzlehand.core.hashing import board_hash
from tests.baba.engine.notation import drawn, level, start

replace = msgspec.structs.replace


def test_play_stops_at_the_outcome_and_only_undo_goes_on():
    game = start("baba flag .", "Y; flag is win")
    assert game.play("WZRRZ") == 3
    assert (game.step("right"), game.play("L"), drawn(game)) == ("win", 0, ". baba+flag .")
    assert (game.step("undo"), drawn(game), game.undo()) == (None, "baba flag .", False)


@pytest.mark.parametrize("move", ["banana", "R", "", None, 0, ["right"]])
def test_a_bad_move_moves_nothing(move):
    game = start("baba .", "Y")
    for call in (game.step, game.explain_block):
        with pytest.raises(InputError, match="right, up, left, down, wait"):
            call(move)
    with pytest.raises(InputError):
        game.play("RX")
    assert drawn(game) == "baba ."


def test_ids_are_never_reused_and_come_back_on_undo():
    game = start("egg box", "egg is bird; bird is egg")
    game.play("W" * 300)
    assert [unit.label for unit in game.units()] == ["box#2", "egg#302"]
    game.play("Z" * 300)
    assert [unit.label for unit in game.units()] == ["box#2", "egg#1"]


def test_undo_depth_counts_the_turns_that_changed_something():
    game = start("baba .", "Y")
    assert [(game.play(move), game.undo_depth)[1] for move in "RRWUZ"] == [1, 1, 1, 2, 1]


def test_a_long_history_can_be_dropped():
    game = start("baba .", "Y")
    game.play("RL" * 200_000)
    game.restart()
    assert (game.undo_depth, drawn(game)) == (0, "baba .")


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_copies_keep_the_seed_and_the_history(duplicate):
    game = start("baba+ring ring ring", "ring is tele", seed=7)
    game.play("W" * 150)
    twin = duplicate(game)
    assert (twin.state_hash(), twin.undo_depth) == (game.state_hash(), 150)
    twin.undo()
    assert game.undo_depth == 150


def test_units_tell_float_and_hide_and_hash_as_journals_do():
    game = start("ghost WIN^", "ghost is float and hide")
    assert [(unit.floating, unit.visible) for unit in game.units()] == [(1, 0), (0, 1)]
    assert game.board_hash() == board_hash(game.units())


@pytest.mark.parametrize(
    ("given", "grid", "expected"),
    [
        ("Y", "baba .", []),
        ("Y", "baba WIN", [(1, [2], (3, 1), None, "edge")]),
        ("Y; hedge is stop", "baba WIN YOU hedge", [(1, [2, 3], (4, 1), 4, "stop")]),
        ("Y; cart is pull", "baba cart / baba .", [(1, [], (2, 1), 3, "pull")]),
        ("Y; text is still", "baba WIN .", [(1, [], (2, 1), 2, "still")]),
        ("Y; empty is stop", "baba .", [(1, [], (2, 1), None, "stop")]),
        ("Y; Y; baba is sleep", "baba .", [(1, [], (2, 1), None, "sleep")]),
        ("Y; baba is lockedright", "baba .", [(1, [], (2, 1), None, "lockedright")]),
        ("Y; baba is stop", "baba baba .", []),
    ],
)
def test_explain_block(given, grid, expected):
    game = start(grid, given)
    found = [
        (it.mover.id, [u.id for u in it.pushed], it.cell, it.obstacle and it.obstacle.id, it.reason)
        for it in game.explain_block("right")
    ]
    assert found == expected
    assert (drawn(game), game.explain_block("wait"), game.explain_block("undo")) == (grid, [], [])


@pytest.mark.parametrize(("campaign", "outcome"), [(True, "done"), (False, None)])
def test_outside_the_campaign_all_is_done_needs_every_object(campaign, outcome):
    game = start("box bug", "all is done; bug is not done", campaign=campaign)
    assert game.step("wait") == outcome


def test_the_campaigns_picture_can_be_win():
    room = level("IMAGE IS WIN baba" + " ." * 15, "Y", campaign=True)
    game = BabaGame(replace(room, words={**room.words, "image": Word(WordType.NOUN)}))
    assert [game.step("right"), game.step("right")] == [None, "win"]


def test_every_word_of_the_editor_is_simulated():
    assert unsimulated_words(level(" . ".join(WORDS).upper().replace(" . ", "+"))) == ()


def test_unknown_words_are_named():
    modded = level("CAT IS GLUE . YEET / CAT IS Z A P")
    words = {name: Word(WordType.PROPERTY) for name in ("glue", "zap", "paz")}
    assert unsimulated_words(replace(modded, words=modded.words | words)) == ("glue", "yeet", "zap")


def test_a_unit_in_the_border_is_lost_on_the_first_turn():
    room = level("baba", "Y; all is move and pull and fall; box near box is swap")
    corners = tuple(Placement("box", x, y, x) for x in (0, 2) for y in (0, 2))
    game = BabaGame(replace(room, units=room.units + corners))
    game.step("left")
    assert [unit.name for unit in game.units()] == ["baba"]


def test_2000_units_are_too_complex_and_undo_brings_them_back():
    game = start(" / ".join(["vine " + ". " * 99] * 50), "vine is more")
    game.play("W" * 38)
    assert (len(game.units()), game.destroyed) == (1950, None)
    game.step("wait")
    assert (game.units(), game.destroyed) == ([], "too complex")
    game.undo()
    assert (len(game.units()), game.destroyed) == (1950, None)


@pytest.mark.parametrize(
    ("grid", "given"),
    [
        (" / ".join([". " * 256] * 256), "empty is box"),
        (" / ".join([". " * 256] * 256), "empty is you"),
        ("+".join(["box"] * 20_000), "box on box is float"),
        (" ".join(["CAT+DOG AND"] * 40) + " CAT IS UP", ""),
    ],
    ids=["filled", "movers", "stack", "readings"],
)
def test_the_largest_boards_load_and_are_too_complex(grid, given):
    game = start(grid, given)
    game.board(), game.properties(), game.explain_block("up")
    game.step("up")
    assert game.destroyed == "too complex"


@pytest.mark.parametrize(
    "change",
    [
        {"width": 2},
        {"height": 259},
        {"stack_limit": 0},
        {"units": (Placement("baba", 3, 1),)},
        {"units": (Placement("baba", 1, 1, 4),)},
        {"units": (Placement("baba", 2**70, 1),)},
        {"units": (Placement("\ud800", 1, 1),)},
        {"given": ("baba is",)},
        {"given": ("baba is banana",)},
        {"units": (MapUnit("baba", 1, 1, status=4),)},
        {"surroundings": Surroundings(facing=4)},
        {"surroundings": Surroundings(nouns=((),) * 10)},
    ],
)
def test_a_level_that_makes_no_sense_is_refused(change):
    with pytest.raises(Error):
        BabaGame(replace(level("baba", "Y"), **change))
