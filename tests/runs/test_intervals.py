from math import comb

import pytest

from puzzlehand.runs.intervals import interval_of_mean


@pytest.mark.parametrize(
    ("solved", "levels", "low", "high"),
    [(12, 12, 0.7575, 1.0), (0, 12, 0.0, 0.2425), (5, 10, 0.2366, 0.7634), (1, 1, 0.2065, 1.0)],
)
def test_a_share_gets_wilsons_interval(solved, levels, low, high):
    scores = [1] * solved + [0] * (levels - solved)
    assert interval_of_mean(scores) == pytest.approx((low, high), abs=5e-5)


def test_equal_scores_are_not_taken_for_certainty():
    low, high = interval_of_mean([0.5] * 3)
    assert low < 0.2 < 0.8 < high


def test_no_scores_say_nothing():
    assert interval_of_mean([]) == (0, 1)


@pytest.mark.parametrize("levels", [3, 12, 60])
@pytest.mark.parametrize("score_when_solved", [1.0, 0.6])
def test_the_true_mean_is_covered_95_times_in_100(levels, score_when_solved):
    def coverage(chance):
        total = 0
        for solved in range(levels + 1):
            low, high = interval_of_mean([score_when_solved] * solved + [0] * (levels - solved))
            if low <= chance * score_when_solved <= high:
                total += comb(levels, solved) * chance**solved * (1 - chance) ** (levels - solved)
        return total

    assert sum(coverage(percent / 100) for percent in range(1, 100)) / 99 >= 0.945
