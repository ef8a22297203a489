"""Seeded random play on random boards. native/baba/tests has the same for the C++ interface."""

import random

import pytest

from puzzlehand.baba.level import WordType
from tests.baba.engine.notation import KNOWN_WORDS, start

OBJECTS = ["baba", "box", "bug", "key"]
PROPERTIES = sorted(name for name, word in KNOWN_WORDS.items() if word.type == WordType.PROPERTY)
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


@pytest.fixture(params=range(60))
def chance(request):
    return random.Random(request.param)


def test_undo_restores_every_recorded_turn(chance):
    game = random_game(chance)
    history = []
    for move in chance.choices([*MOVES, "undo"], k=200):
        before = seen(game)
        game.step(move)
        if game.undo_depth > len(history):
            history.append(before)
        elif game.undo_depth < len(history):
            assert seen(game) == history.pop()
    while game.undo():
        assert seen(game) == history.pop()
    assert not history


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
