"""Skipping walks, waits and facings must never change an answer."""

from collections import Counter

import pytest

import puzzlehand
from puzzlehand.baba.search.solver import solve
from puzzlehand.core.solving import Budget
from tests.baba.search.oracle import fewest_moves, random_level

AMPLE = Budget(seconds=None, states=100_000, threads=1)


@pytest.mark.parametrize(("levels", "max_rule_changes"), [(700, None), (100, 0), (100, 1)])
def test_answers_agree_with_plain_breadth_first_search(levels, max_rule_changes):
    answers = Counter()
    for seed in range(levels):
        game = random_level(seed).new_game()
        truth = fewest_moves(game, max_rule_changes, limit=400 if max_rule_changes is None else 80)
        if truth is None:
            continue
        shortest = solve(game, "moves", AMPLE, max_rule_changes=max_rule_changes)
        quick = solve(game, None, AMPLE, max_rule_changes=max_rule_changes)
        assert (len(shortest.route) if shortest.optimal else shortest.status) == truth, seed
        plain = solve(game, None, AMPLE, max_rule_changes=max_rule_changes, exhaustive=True)
        assert quick.status == plain.status == shortest.status, seed
        answers[shortest.status] += 1
    assert min(answers["solved"], answers["unsolvable"]) > levels / 20


@pytest.mark.parametrize(
    ("level", "by_moves", "by_actions", "by_novelty"),
    [
        (21, 2068, 967, 225),
        (23, 17840, 4645, 2052),
        (26, 2711, 596, 306),
        (29, 23825, 4025, 64),
        (41, 1992, 2240, 179),
    ],
)
def test_the_states_of_each_search_are_pinned(level, by_moves, by_actions, by_novelty):
    """A mere speed-up leaves these as they are. Change them only with the searches' behaviour.

    The last figure also moves when a word is added, as novelty hashes the words' numbers.
    """
    game = puzzlehand.load(f"baba:standard/{level}")
    assert solve(game, "moves", AMPLE).states == by_moves
    assert solve(game, None, AMPLE, exhaustive=True).states == by_actions
    assert solve(game, None, AMPLE).states == by_novelty
