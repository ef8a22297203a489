import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import puzzlehand
from puzzlehand.gym import PuzzleVectorEnv


def native_and_sync(env_id, count, **settings):
    native = gymnasium.make_vec(env_id, count, **settings)
    assert isinstance(native, PuzzleVectorEnv)
    return native, gymnasium.make_vec(env_id, count, vectorization_mode="sync", **settings)


def plain(result):
    """With its info as Gymnasium's own vector environments give it."""
    *values, info = result
    return *values, plain_info(info)


def plain_info(info):
    info = info | {"level": np.asarray(info["level"])}
    if "final_obs" in info:
        ended, final = info["_final_obs"], plain_info(info["final_info"])
        info["final_obs"] = [info["final_obs"][slot] for slot in np.flatnonzero(ended)]
        info["final_info"] = {key: values[ended] for key, values in final.items()}
    return info


def are_alike(one, other):
    return data_equivalence(plain(one), plain(other), exact=True)


def play_alike(one, other, steps):
    """Returns the sums of the rewards, the terminations and the truncations."""
    one.action_space.seed(0)
    totals = np.zeros(3)
    for _ in range(steps):
        actions = one.action_space.sample()
        result = one.step(actions)
        assert are_alike(result, other.step(actions))
        totals += np.sum(result[1:4], axis=1)
    return totals


def test_baba_gives_what_single_environments_give_through_wins_losses_and_time_limits():
    native, sync = native_and_sync("puzzlehand/Baba-v0", 16, max_episode_steps=60)
    assert native.observation_space == sync.observation_space
    assert native.action_space == sync.action_space
    assert are_alike(native.reset(seed=7), sync.reset(seed=7))
    wins, endings, timeouts = play_alike(native, sync, 250)
    assert endings > wins > 0
    assert timeouts > 0


@pytest.mark.parametrize("view", ["tensor", "text", "rgb"])
@pytest.mark.parametrize("env_id", ["puzzlehand/Baba-v0", "puzzlehand/Snowman-v0"])
def test_every_view_and_render_matches_single_environments(env_id, view):
    native, sync = native_and_sync(env_id, 3, view=view, max_episode_steps=5, render_mode="ansi")
    seeds = [4, 9, 2]
    assert are_alike(native.reset(seed=seeds), sync.reset(seed=seeds))
    assert play_alike(native, sync, 14)[2] > 0
    assert native.render() == sync.render()


@pytest.mark.parametrize("mode", ["SameStep", "NextStep"])
@pytest.mark.parametrize(
    ("env_id", "settings"),
    [
        ("puzzlehand/Baba-v1", {"pool": 6, "step_cost": 0.25}),
        ("puzzlehand/Snowman-v1", {"pool": 6, "view": "text"}),
        ("puzzlehand/Baba-v0", {"levels": ["01", "02"]}),
    ],
)
def test_both_kinds_of_autoreset_match_gymnasiums(env_id, settings, mode):
    native = gymnasium.make_vec(env_id, 3, autoreset_mode=mode, max_episode_steps=30, **settings)
    sync = gymnasium.make_vec(
        env_id, 3, "sync", {"autoreset_mode": mode}, max_episode_steps=30, **settings
    )
    assert native.metadata["autoreset_mode"] == AutoresetMode(mode)
    assert are_alike(native.reset(seed=2), sync.reset(seed=2))
    assert play_alike(native, sync, 100)[2] > 0


def test_v1_restarts_in_the_same_step_and_v0_in_the_next():
    modes = [gymnasium.make_vec(f"puzzlehand/Baba-v{n}").metadata["autoreset_mode"] for n in (0, 1)]
    assert modes == [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP]


def arrays_in(value):
    if isinstance(value, dict | tuple):
        parts = value.values() if isinstance(value, dict) else value
        return [array for part in parts for array in arrays_in(part)]
    return [value]


@pytest.mark.parametrize("env_id", ["puzzlehand/Baba-v0", "puzzlehand/Baba-v1"])
def test_every_result_crosses_to_another_array_library(env_id):
    """By DLPack, as NumpyToTorch does it. scripts/check-training tries PyTorch itself."""
    env = gymnasium.make_vec(env_id, 4, max_episode_steps=1, autoreset_mode="SameStep")
    results = env.reset(seed=0), env.step([0] * 4)
    assert "final_obs" in results[1][4]
    assert all(len(np.from_dlpack(array)) == 4 for array in arrays_in(results))


def test_a_packs_level_ids_cross_as_their_indexes():
    env = PuzzleVectorEnv("baba", num_envs=8)
    ids = pickle.loads(pickle.dumps(env.reset(seed=0)[1]["level"]))[2:]
    assert [env.level_ids[index] for index in np.from_dlpack(ids)] == ids.tolist()


@pytest.mark.parametrize("copy", [True, False])
def test_text_comes_back_from_other_processes(copy):
    settings = {"view": "text", "max_episode_steps": 3}
    native = gymnasium.make_vec("puzzlehand/Snowman-v0", 2, **settings)
    other = gymnasium.make_vec("puzzlehand/Snowman-v0", 2, "async", {"copy": copy}, **settings)
    with closing(other):
        assert tuple(other.reset(seed=1)[0]) == native.reset(seed=1)[0]
        for action in (0, 1, 2, 3, 0):
            texts = other.step([action] * 2)[0]
            assert isinstance(texts, tuple) == copy
            assert tuple(texts) == native.step([action] * 2)[0]


def test_a_mask_resets_only_its_environments():
    native, sync = native_and_sync("puzzlehand/Snowman-v0", 4, max_episode_steps=8)
    native.reset(seed=1), sync.reset(seed=1)
    play_alike(native, sync, 5)
    mask = np.array([True, False, True, False])
    observed = [env.reset(options={"reset_mask": mask, "level": "02"}) for env in (native, sync)]
    assert np.array_equal(observed[0][0], observed[1][0])
    assert observed[0][1]["_level"].tolist() == mask.tolist()
    play_alike(native, sync, 12)


def test_a_pickled_copy_plays_on_alike():
    env = PuzzleVectorEnv("baba", num_envs=8, max_episode_steps=15)
    env.reset(seed=3)
    for _ in range(25):
        env.step(env.action_space.sample())
    play_alike(env, pickle.loads(pickle.dumps(env)), 40)


def test_a_result_is_not_overwritten_by_the_next_step():
    env = PuzzleVectorEnv("baba", num_envs=4, max_episode_steps=2)
    env.reset(seed=0)
    result = env.step([0, 1, 2, 3])
    kept = pickle.loads(pickle.dumps(result))
    for _ in range(3):
        env.step([3, 3, 3, 3])
    assert data_equivalence(result, kept, exact=True)


def test_without_copy_one_buffer_is_written_over():
    fresh, reusing = (PuzzleVectorEnv("baba", num_envs=4, copy=copy) for copy in (True, False))
    fresh.reset(seed=0)
    buffer, _ = reusing.reset(seed=0)
    play_alike(fresh, reusing, 20)
    assert reusing.step([0] * 4)[0] is buffer


def test_environments_on_their_own_threads_do_not_disturb_each_other():
    def last_observation(_):
        env = PuzzleVectorEnv("baba", num_envs=32)
        env.reset(seed=0)
        env.action_space.seed(0)
        return [env.step(env.action_space.sample())[0] for _ in range(100)][-1].tobytes()

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(last_observation, range(3))) == {last_observation(0)}


@pytest.mark.parametrize("actions", [[0, 0, 5], [0, 0, -1], [0, 0], [0.0, 0.0, 0.0], 0])
def test_one_bad_action_moves_no_environment(actions):
    env = PuzzleVectorEnv("baba", num_envs=3, render_mode="ansi")
    env.reset(seed=0)
    before = env.render()
    with pytest.raises(puzzlehand.Error, match="Nothing moved"):
        env.step(actions)
    assert env.render() == before


def test_bad_counts_seeds_and_masks_are_named():
    with pytest.raises(puzzlehand.Error, match="num_envs is 0"):
        PuzzleVectorEnv("baba", num_envs=0)
    env = PuzzleVectorEnv("baba", num_envs=2)
    with pytest.raises(puzzlehand.Error, match="a list of 2"):
        env.reset(seed=[1])
    with pytest.raises(puzzlehand.Error, match="2 flags"):
        env.reset(options={"reset_mask": [True]})
    with pytest.raises(puzzlehand.Error, match="NextStep or SameStep"):
        PuzzleVectorEnv("baba", autoreset_mode="Disabled")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.reset(options={"reset_mask": [True, False]})
