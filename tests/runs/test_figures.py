"""The scorecard's figures, on trials made up for the purpose."""

import msgspec
import pytest

from puzzlehand.backends.protocol import Place
from puzzlehand.runs.depth import half_depth
from puzzlehand.runs.events import Header, PackLevel, Trial, Usage
from puzzlehand.runs.plan import Agent, Plan
from puzzlehand.runs.scorecard import bench_scorecard
from puzzlehand.runs.state import RunState
from puzzlehand.runs.trials import trial_score

DEPTHS = (4, 8, 12, 18, 26, 40, 60, 80)
TRIALS = {
    "P": {"status": "solved", "solved": True, "efficiency": 1.0, "at_par": True},
    "S": {"status": "solved", "solved": True, "efficiency": 0.5, "at_par": False},
    "F": {"status": "unsolved", "efficiency": 0.0, "at_par": False},
    "?": {"status": "provider_error", "scored": False, "efficiency": None, "at_par": None},
}


def card(*levels, stop_early=False, usage=None):
    """A level is a letter for each repeat, and a rung of its own."""
    header = Header(
        format=1,
        version="",
        game="baba",
        run_id="n",
        backend="sim",
        assist="bare",
        seed=0,
        rules_version=1,
        proctored=True,
        pack="p",
        levels=[
            PackLevel(Place("p", str(n), par=5), f"rung {n}", DEPTHS[n]) for n in range(len(levels))
        ],
        trial=Trial("n", 10, 10),
    )
    plan = Plan(
        format=1,
        agent=Agent("claude"),
        repeats=1,
        pack_size=8,
        header=header,
        stop_early=stop_early,
    )

    def score(index, repeat):
        blank = trial_score(RunState.begin(header), header.levels[index])
        facts = {"scored": True, "usage": usage} | TRIALS[levels[index][repeat - 1]]
        return msgspec.structs.replace(blank, **facts)

    return bench_scorecard(plan, len(levels[0]), score)


def test_what_was_not_measured_is_in_the_bounds_and_in_no_mean():
    found = card("P?", "FF", "??", "SF")
    assert (found.share_solved, found.share_solved_bounds) == (0.5, (0.25, 0.625))
    assert (found.mean_efficiency, found.share_at_par) == pytest.approx((1.25 / 3, 1 / 3))
    assert (found.is_finished, found.merit()) == (False, None)


def test_with_nothing_scored_there_is_no_share():
    found = card("?", "?")
    assert (found.share_solved, found.share_solved_bounds) == (None, (0, 1))
    assert found.usage == Usage()


def test_pass_at_k():
    assert card("PFFF", "FFFF").pass_at_k == {1: 0.125, 2: 0.25, 3: 0.375, 4: 0.5}


def test_a_solved_level_costs_the_failures_too():
    found = card("PF", "FF", usage=Usage(90, 10, cost_usd=0.5))
    assert found.usage == Usage(360, 40, cost_usd=2.0)
    assert (found.tokens_per_solved, found.cost_per_solved) == (400, 2.0)
    assert [band.tokens_per_solved for band in found.bands.values()] == [200, None]


def test_rungs_above_two_failed_ones_are_skipped_and_earn_nothing():
    found = card(*"FPFF??", stop_early=True)
    assert (found.statuses["skipped"], found.is_finished) == (2, True)
    assert found.merit() == card(*"FPFFFF").merit()
    assert not card(*"PF?F??", stop_early=True).statuses.get("skipped")


def ladder(*shares):
    return half_depth([pair for pair in zip(DEPTHS, shares, strict=True) for _ in range(5)])


def test_the_half_depth_lies_where_the_pass_rate_crosses_a_half():
    found = ladder(1, 1, 1, 0.8, 0.5, 0.2, 0, 0)
    low, high = found.interval
    assert 18 < low < found.depth < high < 40 and found.depth == pytest.approx(26, abs=2)
    cliff = ladder(1, 1, 1, 1, 0, 0, 0, 0)
    assert 17 < cliff.interval[0] < cliff.depth < cliff.interval[1] < 27


def test_no_half_depth_is_made_up_off_the_ladder():
    above, below = ladder(*[1] * 8), ladder(*[0] * 8)
    assert (above.verdict, above.depth, above.interval) == ("beyond the ladder", None, (80, None))
    assert (below.verdict, below.depth, below.interval) == ("below the ladder", None, (None, 4))
    assert half_depth([(5, 1.0), (5, 0.0)]) is None
