import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import puzzlehand
from puzzlehand.core.moves import ARROWS, parse_route
from puzzlehand.gym import PuzzleEnv
from tests.baba.packs.solutions import STANDARD as BABA_ROUTES
from tests.snowman.solutions import STARTER as SNOWMAN_ROUTES

IDS = [f"puzzlehand/{game}-v{version}" for game in ("Baba", "Snowman") for version in (0, 1)]
CHANCE = (
    "BABA IS YOU . .\nKEKE IS CHILL . .\nKEKE IS MOVE . .\nbaba . . . .\n. . keke . .\n. . . . ."
)


def baba_env(tmp_path, rows, **settings):
    (tmp_path / "a.txt").write_text(f"puzzlehand baba 1\n\n{rows}\n", encoding="utf-8")
    return PuzzleEnv("baba", str(tmp_path), **settings)


def marks_in(env, tensor):
    return {(env.planes[plane], x, y) for plane, y, x in np.argwhere(tensor).tolist()}


def marks_of(game, has_facings):
    ring = 1 if has_facings else 0
    columns, rows = range(ring, game.width - ring), range(ring, game.height - ring)
    marks = {("inside", x, y) for x in columns for y in rows}
    for unit in game.units():
        marks.add((unit.name, unit.x, unit.y))
        if has_facings:
            marks.add((f"facing_{ARROWS[unit.dir]}", unit.x, unit.y))
    return marks


@pytest.mark.filterwarnings("error", "ignore:.*v0 is out of date")
@pytest.mark.parametrize("view", ["tensor", "text", "rgb"])
@pytest.mark.parametrize("env_id", IDS)
def test_it_passes_gymnasiums_checker_without_a_warning(env_id, view):
    check_env(gymnasium.make(env_id, view=view).unwrapped)


@pytest.mark.parametrize(
    ("game", "pack", "routes"),
    [("baba", "standard", BABA_ROUTES), ("snowman", "starter", SNOWMAN_ROUTES)],
)
def test_the_tensor_shows_the_simulators_board_and_only_the_last_move_pays(game, pack, routes):
    env = PuzzleEnv(game, pack, levels=list(routes))
    for level_id, route in routes.items():
        env.reset(options={"level": level_id})
        twin, results = puzzlehand.load(f"{game}:{pack}/{level_id}"), []
        for move in parse_route(route):
            tensor, reward, terminated, _, info = env.step(env.moves.index(move))
            twin.step(move)
            assert marks_in(env, tensor) == marks_of(twin, game == "baba")
            results.append((reward, terminated, info["is_success"]))
        assert results == [(0, False, False)] * (len(route) - 1) + [(1, True, True)]
        assert env.step(0)[1:3] == (0, True)


def test_losing_every_player_ends_the_episode_unless_the_board_still_moves(tmp_path):
    rows = "BABA IS YOU\nSKULL IS DEFEAT\nKEKE IS {}\nbaba skull .\nkeke . ."
    for word, is_over in (("STOP", True), ("MOVE", False)):
        env = baba_env(tmp_path, rows.format(word))
        env.reset()
        assert env.step(0)[1:] == (0, is_over, False, {"level": "a", "is_success": False})


def test_transforming_the_level_ends_the_episode_without_reward(tmp_path):
    env = baba_env(tmp_path, "BABA IS YOU\nLEVEL IS BABA\nbaba . .")
    env.reset()
    assert env.step(0)[1:3] == (0, True)


def test_a_second_player_brings_four_more_actions(tmp_path):
    assert PuzzleEnv("baba").action_space.n == 5
    env = baba_env(tmp_path, "BABA IS YOU\nKEKE IS YOU2\nbaba keke .")
    env.reset()
    assert {("baba", 1, 3), ("keke", 3, 3)} <= marks_in(env, env.step(5)[0])


def test_the_seed_chooses_the_levels():
    def levels(seed):
        env = PuzzleEnv("baba")
        return [env.reset(seed=seed)[1]["level"], *(env.reset()[1]["level"] for _ in range(200))]

    assert levels(1) == levels(1) != levels(2)
    assert len(set(levels(1))) == 12


@pytest.mark.parametrize("view", ["tensor", "text"])
def test_the_seed_decides_the_games_own_chance(tmp_path, view):
    env = baba_env(tmp_path, CHANCE, view=view)

    def wander(seed):
        env.reset(seed=seed)
        return [np.asarray(env.step(4)[0]).tolist() for _ in range(12)]

    assert wander(1) == wander(1) != wander(2)


def test_the_views_agree_where_chance_is_at_work(tmp_path):
    env = baba_env(tmp_path, CHANCE, render_mode="ansi")
    env.reset(seed=3)
    pairs = {(env.step(4)[0].tobytes(), env.render()) for _ in range(60)}
    assert len(pairs) == len(dict(pairs)) > 5


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_from_the_same_position_without_the_files(tmp_path, duplicate):
    env = baba_env(tmp_path, CHANCE)
    (tmp_path / "a.txt").unlink()
    duplicate(env).reset()
    env.reset(seed=5)
    for action in (0, 3, 4, 0):
        env.step(action)
    twin = duplicate(env)
    for _ in range(2):
        for action in (3, 4, 4, 2):
            assert np.array_equal(env.step(action)[0], twin.step(action)[0])
        env.reset(), twin.reset()


def test_two_packs_can_share_one_observation_space():
    standard = PuzzleEnv("baba", "standard")
    planes = sorted({*standard.planes, *PuzzleEnv("baba").planes})
    envs = [
        PuzzleEnv("baba", pack, planes=planes, size=(24, 20)) for pack in ("starter", "standard")
    ]
    assert envs[0].observation_space == envs[1].observation_space
    tensor, _ = envs[0].reset(options={"level": "01"})
    assert tensor.shape == (len(planes), 20, 24)
    assert marks_in(envs[0], tensor) == marks_of(puzzlehand.load("baba:starter/01"), True)


def test_text_and_picture_follow_the_play():
    env = PuzzleEnv("baba", levels=["01"], view="text", render_mode="rgb_array", cell_pixels=8)
    text, _ = env.reset()
    frame, game = env.render(), puzzlehand.load("baba:starter/01")
    assert "baba is you" in text
    assert frame.shape == (game.height * 8, game.width * 8, 3)
    assert env.step(0)[0] != text
    assert not np.array_equal(env.render(), frame)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"pack": "nowhere"}, "no Baba pack"),
        ({"levels": ["99"]}, "no level '99'"),
        ({"levels": []}, "levels is empty"),
        ({"view": "ascii"}, "Use tensor, text or rgb"),
        ({"render_mode": "human"}, "Use ansi or rgb_array"),
        ({"size": (3, 3)}, "which these levels need"),
        ({"size": 30}, "Give a width and height"),
        ({"planes": ["baba"]}, "Add: inside, facing_right"),
        ({"view": "rgb", "cell_pixels": 0}, "cell_pixels is 0"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(puzzlehand.Error, match=message):
        PuzzleEnv("baba", **settings)


@pytest.mark.parametrize("action", [-1, 5, 1.0, "right", None, [0, 1], 2**70])
def test_a_bad_action_moves_nothing(action):
    env = PuzzleEnv("baba", render_mode="ansi")
    env.reset(seed=0)
    before = env.render()
    with pytest.raises(puzzlehand.Error, match="Nothing moved"):
        env.step(action)
    assert env.render() == before


def test_a_step_before_the_reset_and_a_bad_option_are_refused():
    env = PuzzleEnv("snowman")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    with pytest.raises(puzzlehand.Error, match="no option 'levle'"):
        env.reset(options={"levle": "01"})
    with pytest.raises(puzzlehand.Error, match="no level 1 here"):
        env.reset(options={"level": 1})


def test_without_the_extra_the_import_says_how_to_install_it():
    program = "import sys; sys.modules['gymnasium'] = None; import puzzlehand.gym"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert 'pip install ".[gym]"' in done.stderr
