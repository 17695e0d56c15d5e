import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import taquin

CARS = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"
PUZZLES = [
    ("taquin/Sliding-v0", {}),
    ("taquin/Sliding-v0", {"size": "4x4", "goal": "first"}),
    ("taquin/Sliding-v0", {"goal": "1 1 2/3 = 0/4 5 6"}),
    ("taquin/Sliding-v0", {"metric": "multi"}),
    ("taquin/Blocks-v0", {}),
    ("taquin/Blocks-v0", {"board": CARS, "metric": "single"}),
    ("taquin/Blocks-v0", {"board": "1 2 3/4 0 0", "goal": "0 1 2/0 3 4"}),
    ("taquin/Puzzle-v0", {}),
    ("taquin/Puzzle-v0", {"puzzle": "cube222"}),
]


@pytest.mark.parametrize(("name", "fields"), PUZZLES)
def test_the_checker_passes_and_the_best_actions_win(name, fields):
    env = gymnasium.make(name, distance=5, exact=True, render_mode="ansi", **fields)
    check_env(env.unwrapped)
    _, info = env.reset(seed=1)
    for left in range(5, 0, -1):
        assert info["distance"] == left and not (info["best_actions"] & ~info["action_mask"]).any()
        seen, reward, ended, _, info = env.step(env.action_space.sample(info["best_actions"]))
        assert seen in env.observation_space and reward == -1 and ended == (left == 1)


@pytest.mark.parametrize(("name", "fields"), PUZZLES)
def test_a_seed_repeats_many_episodes(name, fields):
    def play(env, seed):
        steps = [env.reset(seed=seed)]
        for _ in range(12):
            steps.append(env.step(steps[-1][-1]["best_actions"].argmax(axis=1)))
            assert steps[-1][0] in env.observation_space
        return steps

    env, other = (gymnasium.make_vec(name, 6, distance=(1, 4), exact=True, **fields) for _ in "ab")
    first = play(env, 1)
    assert not data_equivalence(first, play(other, 2), exact=True)
    assert data_equivalence(first, play(other, 1), exact=True)


@pytest.mark.parametrize(("name", "fields"), PUZZLES)
def test_pictures_show_the_state(name, fields):
    env = gymnasium.make(name, distance=2, exact=True, render_mode="rgb_array", **fields)
    _, info = env.reset(seed=1)
    before = env.render()
    env.step(info["best_actions"].argmax())
    after = env.render()
    assert before.dtype == np.uint8 and before.shape == after.shape == (*before.shape[:2], 3)
    assert (before != after).any() and np.array_equal(after, env.render())


def test_vectorised_episodes_follow_the_rules(eight):
    env = gymnasium.make_vec(
        "taquin/Sliding-v0", 64, distance=(1, 3), exact=True, reward="progress", max_episode_steps=5
    )
    env.action_space.seed(1)
    before, info = env.reset(seed=1)
    fresh, steps, wins = np.zeros(64, bool), np.zeros(64), 0
    for _ in range(40):
        actions, was = env.action_space.sample(), info
        boards, rewards, terminated, truncated, info = env.step(actions)
        steps = np.where(fresh, 0, steps + 1)
        distances = np.array([eight[tuple(cells)] for cells in boards.reshape(64, 9).tolist()])
        assert np.array_equal(info["distance"], distances) and set(distances[fresh]) <= {1, 2, 3}
        assert np.array_equal(rewards, np.where(fresh, 0, was["distance"] - distances))
        assert np.array_equal(terminated, distances == 0) and np.array_equal(truncated, steps == 5)
        moved, legal = (boards != before).any(axis=(1, 2)), was["action_mask"][range(64), actions]
        assert np.array_equal(moved[~fresh], legal[~fresh])
        before, fresh, wins = boards, terminated | truncated, wins + terminated.sum()
    assert wins > 0


def test_a_curriculum():
    env = gymnasium.make("taquin/Sliding-v0", exact=True, reward="solved")
    assert env.reset(seed=1)[1]["distance"] > 0
    assert env.reset(options={"distance": 31})[1]["distance"] == env.reset()[1]["distance"] == 31
    env.set_wrapper_attr("distance", 1)
    assert len({env.reset()[0].tobytes() for _ in range(40)}) == 2
    env.reset(options={"state": "1 2 3/4 5 6/7 0 8"})
    assert env.step(env.unwrapped.space.actions.index("L"))[1:3] == (1, True)
    for distance in [32, (1, 32), 0, "far"]:
        with pytest.raises(taquin.InputError):
            env.reset(options={"distance": distance})
    for action in [-1, 4, 0.5]:
        with pytest.raises(taquin.InputError):
            env.step(action)


def test_environments_in_other_processes():
    env = gymnasium.make_vec("taquin/Sliding-v0", 2, "async", distance=7, exact=True)
    try:
        assert env.reset(seed=1)[1]["distance"].tolist() == [7, 7]
    finally:
        env.close()
