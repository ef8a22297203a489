"""No board and no argument may crash the native modules. Most telling under sanitizers."""

import contextlib
import pickle

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlehand
from puzzlehand.baba import _native as native_baba
from puzzlehand.baba.level import TEXT_PREFIX, Placement, Word, WordType
from puzzlehand.baba.levels.assembly import level_of
from puzzlehand.baba.vocabulary import ABSTRACT_NOUNS, WORDS
from puzzlehand.backends.batch import PLAYING
from puzzlehand.core.moves import ARROWS
from puzzlehand.core.solving import Budget
from puzzlehand.registry import find_game
from puzzlehand.snowman import _native as native_snowman
from puzzlehand.snowman.board import Board
from puzzlehand.snowman.level import SnowmanLevel
from tests.fuzz.damage import NUMBERS, VALUES

BUDGET = Budget(seconds=2, states=150, memory_mb=16, threads=2)
_OBJECTS = ["baba", "box", "key", "cursor", "level"]
_NOUNS = _OBJECTS * 2 + sorted(ABSTRACT_NOUNS)
_OF_TYPE = {kind: [name for name in WORDS if WORDS[name].type == kind] for kind in WordType}


def _sentence(chance):
    def joined(words):
        terms = [["not"] * chance.choice([0] * 6 + [1, 2]) + [chance.choice(words)] for _ in "123"]
        return [word for term in terms[: chance.choice([1, 1, 2, 3])] for word in ("and", *term)][
            1:
        ]

    def maybe(words):
        return words if chance.random() < 0.2 else []

    properties = _OF_TYPE[WordType.PROPERTY]
    infix = chance.choice(_OF_TYPE[WordType.INFIX])
    verb = chance.choice(["is"] * 12 + _OF_TYPE[WordType.VERB])
    words = maybe(joined(_OF_TYPE[WordType.PREFIX])) + joined(_NOUNS)
    words += maybe([infix, *joined(properties if infix == "feeling" else _NOUNS)])
    words += [verb, *joined(properties + _NOUNS if verb == "is" else _NOUNS)]
    spelt = chance.choice(words) if chance.random() < 0.2 else None
    return [tile for word in words for tile in (word if word == spelt else [word])]


def _baba_level(chance):
    """Sentences that cross and lie on top of each other, among stray words and objects."""
    sentences = [["baba", "is", "you"], *(_sentence(chance) for _ in range(chance.randint(1, 12)))]
    width, height = max(map(len, sentences)) + chance.randint(0, 2), chance.randint(1, 12)
    units = []
    for words in sentences:
        x, y = chance.randint(1, width - len(words) + 1), chance.randint(1, height)
        down = y + len(words) <= height and chance.random() < 0.3
        for index, word in enumerate(words):
            cell = (x, y + index) if down else (x + index, y)
            units.append(Placement(TEXT_PREFIX + word, *cell, chance.randrange(4)))
    strays = [TEXT_PREFIX + word for word in chance.sample(sorted(WORDS), chance.randint(0, 5))]
    for name in strays + chance.choices(_OBJECTS, k=chance.randint(0, 30)):
        cell = chance.randint(1, width), chance.randint(1, height)
        units.append(Placement(name, *cell, chance.randrange(4)))
    level = level_of(width, height, units, [*_NOUNS, *_OF_TYPE[WordType.PROPERTY]])
    if chance.random() < 0.1:  # a level's own table can give any word any type
        odd = Word(chance.randint(-1, 9), tuple(chance.sample(range(10), 3)), ("up", "box", "?"))
        words = {**level.words, chance.choice(chance.choice(sentences)): odd}
        level = msgspec.structs.replace(level, words=words)
    return level


def _snowman_level(chance):
    width, height = chance.randint(1, 9), chance.randint(1, 9)
    cells = "#" * chance.randint(0, 9) + ".'" * chance.randint(1, 30) + "1112234567"
    rows = [chance.choices(cells, k=width) for _ in range(height)]
    x, y = chance.randrange(width), chance.randrange(height)
    rows[y][x] = chance.choice(".'")
    return SnowmanLevel(start=Board(tuple(map("".join, rows)), (x, y)))


LEVELS = {"baba": _baba_level, "snowman": _snowman_level}
KEYS = {"baba": "RULD" * 3 + "WZruld", "snowman": "RULD" * 3 + "WZ"}
CHANCE = st.randoms(use_true_random=True)


@pytest.mark.parametrize("name", LEVELS)
@settings(max_examples=40)
@given(chance=CHANCE)
def test_any_board_plays_pickles_and_is_searched(name, chance):
    spec, game = find_game(name), LEVELS[name](chance).new_game(chance.randrange(9))
    for key in chance.choices(KEYS[name], k=30):
        game.play(key)
    spec.explain_block(game, chance.choice(ARROWS))
    if name == "baba":
        assert game.properties().keys() == {unit.id for unit in game.board().units}
    assert pickle.loads(pickle.dumps(game)).board_hash() == game.board_hash()
    if name == "baba" and game.unsimulated_words:
        return  # which the solver refuses
    solution = spec.solve(game, chance.choice([None, "moves"]), BUDGET, None)
    if solution.status == "solved":
        game.play(solution.route)
        assert game.level.is_passed_by(game.outcome)


@pytest.mark.parametrize("name", LEVELS)
@settings(max_examples=20)
@given(chance=CHANCE)
def test_a_batch_of_any_boards_has_a_plane_for_all_that_appears(name, chance):
    games = [LEVELS[name](chance).new_game() for _ in range(2)]
    training = find_game(name).training()
    moves, names = training.moves(games), training.named_planes(games)
    legend = {name: (plane, 1) for plane, name in enumerate(names)}
    shape = len(names), max(game.height for game in games), max(game.width for game in games)
    batch = training.new_batch(len(games), len(moves))
    for slot, game in enumerate(games):
        batch.start(slot, training.new_stage(game, legend, shape, False), 0)
    standings = np.zeros(len(games), np.uint8)
    for action in chance.choices(range(len(moves)), k=20):
        for game, standing in zip(games, standings, strict=True):
            if standing == PLAYING:
                game.step(moves[action])
        batch.step(np.full(len(games), action), np.zeros(len(games), bool), standings)
    drawn = np.empty((len(games), *shape), np.uint8)
    batch.draw(drawn, np.ones(len(games), bool))
    for game, planes in zip(games, drawn, strict=True):
        assert all(planes[names.index(it.name), it.y, it.x] for it in game.units())


@pytest.mark.parametrize("name", LEVELS)
@settings(max_examples=20)
@given(chance=CHANCE)
def test_a_centred_tensor_of_any_size_writes_only_its_own_bytes(name, chance):
    game, training = LEVELS[name](chance).new_game(), find_game(name).training()
    shape = len(training.compact_planes), chance.randint(1, 12), chance.randint(1, 12)
    batch = training.new_batch(3, len(training.moves([game])))
    batch.start(1, training.new_stage(game, training.compact_legend(game), shape, True), 0)
    chosen, drawn = np.array([False, True, False]), np.full((3, *shape), 255, np.uint8)
    for action in chance.choices(range(4), k=20):
        batch.step(np.full(3, action), ~chosen, np.zeros(3, np.uint8))
        batch.draw(drawn, chosen)
        assert (drawn[~chosen] == 255).all()
        assert (drawn[1].max(axis=(1, 2)) <= list(training.compact_planes.values())).all()


def _call_everything(owner, draw, values, allowed):
    names = [name for name in dir(owner) if name[0] != "_" and callable(getattr(owner, name))]
    for name in draw(st.lists(st.sampled_from(names), min_size=4, max_size=8)):
        with contextlib.suppress(*allowed):
            getattr(owner, name)(*draw(st.lists(values, max_size=3)))


@pytest.mark.parametrize("name", LEVELS)
@settings(max_examples=30)
@given(data=st.data(), chance=CHANCE)
def test_a_game_given_anything_raises_only_our_errors(name, data, chance):
    game = LEVELS[name](chance).new_game()
    start = game.board_hash()
    values = VALUES | st.binary(max_size=3) | st.sampled_from(["up", "RRZ", "\ud800", "undo"])
    _call_everything(game, data.draw, values, (puzzlehand.Error, TypeError))
    with contextlib.suppress(puzzlehand.Error, TypeError):
        game.__setstate__(data.draw(values))
    with contextlib.suppress(puzzlehand.Error, TypeError):
        puzzlehand.load(data.draw(values | st.just(f"{name}:starter/01")), data.draw(values))
    game.restart()
    assert game.board_hash() == start


@settings(max_examples=30)
@given(data=st.data(), chance=CHANCE)
def test_the_modules_themselves_refuse_what_they_cannot_take(data, chance):
    baba, snowman = (make(chance).new_game() for make in LEVELS.values())
    problem = native_baba.Problem(baba.native)
    cells = st.lists(st.tuples(NUMBERS, NUMBERS, st.booleans()), max_size=2)
    words = st.lists(st.sampled_from(sorted(baba.level.words)), max_size=4)
    refusals = (ValueError, TypeError)
    with contextlib.suppress(*refusals):
        problem.want_words(data.draw(st.sampled_from(native_baba.Wording)), data.draw(words))
    with contextlib.suppress(*refusals):
        problem.aim_at(data.draw(cells), chance.random() < 0.5)
    with contextlib.suppress(*refusals):
        problem.confine(data.draw(st.lists(NUMBERS)), chance.random() < 0.5, chance.random() < 0.5)
    with contextlib.suppress(*refusals):
        rows = data.draw(st.lists(st.text("#.'17x", max_size=3), max_size=3))
        native_snowman.Game(rows, data.draw(NUMBERS), data.draw(NUMBERS)).play("RULD")
    values = NUMBERS | VALUES | st.sampled_from([baba.native, snowman.native])
    for owner in (baba.native, snowman.native):
        _call_everything(owner, data.draw, values, refusals)
    assert problem.steer(1, BUDGET, None)[0][0] in ("solved", "unsolvable", "budget")
