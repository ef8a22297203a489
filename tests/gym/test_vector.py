import pickle
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import puzzlehand
from puzzlehand.gym import PuzzleVectorEnv


def native_and_sync(env_id, count, **settings):
    native = gymnasium.make_vec(env_id, count, **settings)
    assert isinstance(native, PuzzleVectorEnv)
    return native, gymnasium.make_vec(env_id, count, vectorization_mode="sync", **settings)


def play_alike(one, other, steps):
    """Returns the sums of the rewards, the terminations and the truncations."""
    one.action_space.seed(0)
    totals = np.zeros(3)
    for _ in range(steps):
        actions = one.action_space.sample()
        result = one.step(actions)
        assert data_equivalence(result, other.step(actions), exact=True)
        totals += np.sum(result[1:4], axis=1)
    return totals


def test_baba_gives_what_single_environments_give_through_wins_losses_and_time_limits():
    native, sync = native_and_sync("puzzlehand/Baba-v0", 16, max_episode_steps=60)
    assert native.observation_space == sync.observation_space
    assert native.action_space == sync.action_space
    assert data_equivalence(native.reset(seed=7), sync.reset(seed=7), exact=True)
    wins, endings, timeouts = play_alike(native, sync, 250)
    assert endings > wins > 0
    assert timeouts > 0


@pytest.mark.parametrize("view", ["tensor", "text", "rgb"])
@pytest.mark.parametrize("env_id", ["puzzlehand/Baba-v0", "puzzlehand/Snowman-v0"])
def test_every_view_and_render_matches_single_environments(env_id, view):
    native, sync = native_and_sync(env_id, 3, view=view, max_episode_steps=5, render_mode="ansi")
    seeds = [4, 9, 2]
    assert data_equivalence(native.reset(seed=seeds), sync.reset(seed=seeds), exact=True)
    assert play_alike(native, sync, 14)[2] > 0
    assert native.render() == sync.render()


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
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.reset(options={"reset_mask": [True, False]})
