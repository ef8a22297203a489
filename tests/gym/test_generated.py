import pickle

import gymnasium
import numpy as np
import pytest
from msgspec.structs import replace

import puzzlehand.gym
from puzzlehand.core.moves import parse_route
from puzzlehand.generate.splits import puzzle_of, split_of, training_of
from puzzlehand.registry import find_game
from puzzlehand.snowman.board import Board
from tests.generate.depths import shortest_route

GAMES = ["baba", "snowman"]


def make(game, **settings):
    return gymnasium.make(f"puzzlehand/{game.capitalize()}-v1", **settings).unwrapped


def levels_of(env, count, seed=0):
    env.reset(seed=seed)
    return [env.reset() and env.level for _ in range(count)]


@pytest.mark.parametrize("game", GAMES)
def test_each_reset_brings_a_new_level_and_the_splits_share_no_puzzle(game):
    puzzles = {}
    for split in ("train", "test"):
        pieces = [
            list(training_of(game).pieces(it)) for it in levels_of(make(game, split=split), 30)
        ]
        assert set(map(split_of, pieces)) == {split}
        puzzles[split] = {repr(puzzle_of(each)) for each in pieces}
        assert len(puzzles[split]) >= 28
    assert not puzzles["train"] & puzzles["test"]


def test_a_baba_puzzle_is_the_same_when_turned_mirrored_or_renamed():
    def puzzle(**changes):
        return puzzle_of(training_of("baba").pieces(replace(level, **changes)))

    def moved(place):
        return tuple(replace(it, **dict(zip("xy", place(it), strict=True))) for it in level.units)

    level = puzzlehand.load("baba:starter/02").level
    assert puzzle(units=moved(lambda it: (level.height - it.y, it.x))) == puzzle()
    assert puzzle(units=moved(lambda it: (level.width - it.x, it.y))[::-1]) == puzzle()
    names = {"rock": "keke", "text_rock": "text_keke"}
    renamed = tuple(replace(it, name=names.get(it.name, it.name)) for it in level.units)
    assert puzzle(units=renamed, objects=level.objects | {"keke"}) == puzzle()
    assert puzzle(units=moved(lambda it: (it.x + (it.name == "flag"), it.y))) != puzzle()
    swapped = {"rock": "flag", "flag": "rock"}
    units = tuple(replace(it, name=swapped.get(it.name, it.name)) for it in level.units)
    assert puzzle(units=units) != puzzle()


def test_a_snowman_puzzle_is_the_same_when_turned_mirrored_or_entered_elsewhere():
    def puzzle(rows, player=(1, 1)):
        return puzzle_of(training_of("snowman").pieces(replace(level, start=Board(rows, player))))

    level = puzzlehand.load("snowman:starter/02").level
    rows = level.start.cells
    assert puzzle(tuple(map("".join, zip(*rows[::-1], strict=True)))) == puzzle(rows)
    assert puzzle(rows[::-1], player=(3, 1)) == puzzle(rows)
    assert puzzle(tuple(row.replace("4", "2") for row in rows)) != puzzle(rows)


@pytest.mark.parametrize("game", GAMES)
def test_a_shortest_route_earns_one_less_the_cost_of_its_steps(game):
    env = make(game, step_cost=0.01)
    env.reset(seed=1)
    route = parse_route(shortest_route(game, env.level.new_game()))
    results = [env.step(env.moves.index(move)) for move in route]
    assert [result[1] for result in results] == [-0.01] * (env.level.par - 1) + [0.99]
    assert results[-1][2] and results[-1][4]["is_success"]
    assert env.step(0)[1] == 0


@pytest.mark.parametrize("game", GAMES)
def test_even_the_easiest_levels_need_a_push_and_have_a_true_par(game):
    for level in levels_of(make(game), 40):
        route = shortest_route(game, level.new_game())
        assert len(route) == level.par
        assert find_game(game).generator.turning_points(level.new_game(), route)


@pytest.mark.parametrize("game", GAMES)
def test_the_depth_changes_between_episodes(game):
    def turning_points():
        return len(
            find_game(game).generator.turning_points(
                env.level.new_game(), shortest_route(game, env.level.new_game())
            )
        )

    env = make(game, depth=1)
    env.reset(seed=0)
    env.depth = 7
    assert env.step(0)[4]["depth"] == 1
    assert env.reset()[1]["depth"] == 7
    assert turning_points() >= 7
    assert env.reset(options={"depth": 2})[1]["depth"] == env.reset()[1]["depth"] == 2


def test_a_vector_takes_up_a_new_depth_as_each_episode_ends():
    envs = gymnasium.make_vec("puzzlehand/Snowman-v1", 2, depth=1, max_episode_steps=2, pool=2)
    envs.reset(seed=0)
    envs.unwrapped.depth = 2
    assert envs.step([0, 0])[4]["depth"].tolist() == [1, 1]
    info = envs.step([2, 2])[4]
    assert (info["final_info"]["depth"].tolist(), info["depth"].tolist()) == ([1, 1], [2, 2])


def test_a_pool_holds_the_first_levels_of_its_split():
    pooled, endless = make("snowman", pool=3), make("snowman")
    pooled.fill_pool()
    first = [endless.reset(options={"level": number}) and endless.level for number in range(3)]
    assert set(levels_of(pooled, 40)) == set(first)


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_plays_on_alike_after_the_depth_has_changed(game):
    env = make(game)
    env.reset(seed=4)
    env.step(1)
    env.depth = 2
    twin = pickle.loads(pickle.dumps(env))
    assert np.array_equal(env.step(2)[0], twin.step(2)[0])
    assert np.array_equal(env.reset()[0], twin.reset()[0])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"split": "valid"}, "Use train or test"),
        ({"difficulty": "brutal"}, "easy, medium, hard"),
        ({"difficulty": "easy", "depth": 2}, "one of the two"),
        ({"depth": 0}, "depth is 0"),
        ({"depth": 1000}, "Give 1 to"),
        ({"pool": 0}, "pool is 0"),
        ({"step_cost": -0.1}, "step_cost is -0.1"),
        ({"pack": "starter", "split": "test"}, "split is for generated levels"),
        ({"levels": ["01"]}, "Name the pack"),
        ({"planes": ["baba"]}, "planes is for v0"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(puzzlehand.Error, match=message):
        make("baba", **settings)


def test_a_bad_level_or_depth_changes_nothing():
    env = make("baba", depth=1, pool=5)
    with pytest.raises(puzzlehand.Error, match="Give 0 to 4"):
        env.reset(options={"level": 5, "depth": 2})
    assert env.depth == 1
    with pytest.raises(puzzlehand.Error, match="no pool"):
        make("baba").fill_pool()
    with pytest.raises(puzzlehand.Error, match="for generated levels"):
        make("baba", pack="starter").depth = 2
