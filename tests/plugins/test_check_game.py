import copy

import pytest

import puzzlehand
from puzzlehand import registry
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.solving import Solution
from puzzlehand.game_check import faults_of


@pytest.mark.parametrize("game", ["baba", "snowman", "hop"])
def test_each_game_fits(game, hop):
    assert faults_of(registry.find_game(game), "starter") == []


def test_a_game_needs_no_solver(hop, monkeypatch):
    monkeypatch.setattr(type(hop), "solve", GameSpec.solve)
    assert faults_of(hop, "starter") == []


@pytest.mark.parametrize(
    ("method", "broken", "fault"),
    [
        ("clone", copy.copy, "a clone moves with its original"),
        ("undo", lambda game: False, "undo, on a clone, does not take back the last move"),
        ("restart", lambda game: None, "restart() does not bring back the start"),
        ("board_hash", lambda game: 1, "board_hash() is not the hash of units()"),
    ],
)
def test_a_broken_simulator_is_named(hop, monkeypatch, method, broken, fault):
    game = hop.open_pack("starter").load("01").new_game()
    monkeypatch.setattr(type(game), method, broken)
    assert f"starter/01: {fault}" in faults_of(hop, "starter")


def test_a_false_route_is_named(hop, monkeypatch):
    monkeypatch.setattr(type(hop), "solve", lambda *_: Solution("solved", "R"))
    assert faults_of(hop, "starter")[0] == "starter/01: the solver's route R does not end in a pass"


def test_a_wrong_par_is_named(hop, tmp_path):
    (pack := tmp_path / "pack").mkdir()
    (pack / "a.txt").write_text("puzzlehand hop 1\npar: 2\nF*\n")
    assert faults_of(hop, str(pack)) == [f"{pack}/a: par is 2, but the shortest route has 1 moves"]


def test_moves_that_a_route_cannot_tell_apart_are_refused(hop):
    class Jogging(type(hop)):
        moves = (*hop.moves, "jog")

    with pytest.raises(puzzlehand.Error, match="the moves jump and jog share a route letter"):
        puzzlehand.check_game(Jogging())
