"""Seeded random play on random boards. native/baba/tests has the same for the C++ interface."""

import pickle
import random

import pytest

from puzzlehand.baba.level import WordType
from puzzlehand.baba.vocabulary import WORDS
from tests.baba.engine.notation import start

OBJECTS = ["baba", "box", "bug", "key"]
PROPERTIES = sorted(name for name, word in WORDS.items() if word.type == WordType.PROPERTY)
MOVES = ["right", "up", "left", "down", "wait"]


def random_game(chance):
    rows = [
        [chance.choice([*OBJECTS, "text"]), "is", chance.choice(PROPERTIES + OBJECTS), ".", "."]
        for _ in range(4)
    ]
    cells = [" ".join(row).upper() for row in rows]
    cells += [" ".join(chance.choices([*OBJECTS, *"....."], k=5)) for _ in range(4)]
    return start(" / ".join(cells), "Y; box is push", seed=chance.randrange(9))


def seen(game):
    return game.board(), game.outcome, game.destroyed, game.bonus_collected, game.state_hash()


def seen_in_any_order(game):
    """Undo may leave the units, and so the rules, in another order."""
    return set(game.units()), set(game.rules()), game.outcome, game.destroyed, game.bonus_collected


@pytest.fixture(params=range(60))
def chance(request):
    return random.Random(request.param)


def test_undo_restores_every_recorded_turn(chance):
    game = random_game(chance)
    history = []
    for move in chance.choices([*MOVES, "undo"], k=200):
        before = seen_in_any_order(game)
        game.step(move)
        if game.undo_depth > len(history):
            history.append(before)
        elif game.undo_depth < len(history):
            assert seen_in_any_order(game) == history.pop()
    while game.undo():
        assert seen_in_any_order(game) == history.pop()
    assert not history


def test_a_pickle_keeps_what_undo_left_behind(chance):
    game = random_game(chance)
    for move in chance.choices([*MOVES, "undo", "undo"], k=60):
        game.step(move)
    assert seen(pickle.loads(pickle.dumps(game))) == seen(game)


def test_undo_puts_what_it_brings_back_last_and_the_latest_loss_first():
    game = start("baba box+bog key cat+bog", "Y; bog is sink; baba eat key")
    game.play("WRRZZZ")
    assert [unit.name for unit in game.units()] == ["baba", "key", "bog", "cat", "bog", "box"]
    assert [unit.id for unit in game.units()] == [1, 4, 6, 5, 3, 2]


def test_a_noun_that_letters_spelled_stays_known_after_undo():
    game = start("baba C . A T / box . . . .", "Y; idle box is all", table=["cat"])
    game.play("RZW")
    assert "cat" in {unit.name for unit in game.units()}


def test_a_clone_diverges_independently(chance):
    game = random_game(chance)
    game.play("".join(chance.choices("RULD", k=10)))
    twin, control = game.clone(), game.clone()
    for move in chance.choices([*MOVES, "undo"], k=30):
        twin.step(chance.choice([*MOVES, "undo"]))
        game.step(move)
        control.step(move)
    twin.restart()
    assert seen(game) == seen(control)
    assert seen(twin) == seen(game.level.new_game(game.seed))


def test_equal_hashes_mean_equal_boards_and_equal_futures(chance):
    game = random_game(chance)
    futures = {}
    for move in chance.choices(MOVES, k=100):
        twin = game.clone()
        twin.play("RDW")
        future = (game.board_hash(), twin.board_hash(), twin.outcome)
        assert futures.setdefault(game.state_hash(), future) == future
        game.step(move)


def test_two_ways_to_one_state_hash_equal():
    one, other = (start("baba . . / . . . / . . WIN", "Y") for _ in range(2))
    one.play("RDR")
    other.play("DRRLR")
    assert one.state_hash() == other.state_hash()
    other.play("U")
    assert one.state_hash() != other.state_hash()
