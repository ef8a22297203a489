"""The built-in ladders, judged by the simulator and the ordinary solver."""

from collections import Counter
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path

import pytest

from puzzlehand import registry
from tests.generate import depths

RUNGS = {"baba": (4, 8, 12, 16, 20, 24, 28, 32), "snowman": (8, 11, 14, 17, 20, 22, 24, 26)}
each_game = pytest.mark.parametrize("game", RUNGS)


@cache
def levels_of(game):
    pack = registry.find_game(game).open_pack("ladder")
    return [pack.load(name) for name in pack.level_ids()]


@cache
def routes_of(game):
    return [depths.shortest_route(game, level.new_game()) for level in levels_of(game)]


@each_game
def test_eight_rungs_of_five_levels_rise_in_depth(game):
    rungs = [[it.depth for it in rung] for _, rung in groupby(levels_of(game), lambda it: it.band)]
    assert list(map(len, rungs)) == [5] * 8
    assert all(min(rung) >= least for rung, least in zip(rungs, RUNGS[game], strict=True))
    assert all(sum(lower) < sum(upper) for lower, upper in pairwise(rungs))


@each_game
def test_the_solver_bears_out_each_par_and_depth(game):
    for level, route in zip(levels_of(game), routes_of(game), strict=True):
        assert (level.par, level.par_proven) == (len(route), True), level.name
        assert depths.depth_of(game, level, route) >= level.depth, level.name


def test_each_baba_rung_meets_the_quotas():
    features = list(map(depths.baba_features, levels_of("baba"), routes_of("baba")))
    assert all(depths.meets_the_quotas(features[first : first + 5]) for first in range(0, 40, 5))
    for first in range(0, 40, 5):
        counts = Counter(feature for each in features[first : first + 4] for feature in each)
        assert counts >= Counter(break_rule=3, change_you=2, reuse_word=2)
    assert all("change_you" in each for each in features[20:])  # above depth 16


@each_game
def test_the_first_rung_is_what_the_documented_command_makes(game):
    spec = registry.find_game(game)
    files = sorted(Path(spec.open_pack("ladder").folder).glob("0[1-5].txt"))
    made = [spec.generator.new_deep_level(1, index, RUNGS[game][0]) for index in range(5)]
    assert [path.read_text() for path in files] == [level.file.text for level in made]
