import shlex
import shutil

import pytest

from puzzlehand.runs.intervals import interval_of_difference
from tests.bench.cards import column, plain_agent
from tests.release.calls import answer, call


def test_compare_pairs_the_levels_that_both_played(pack):
    call(f"bench --name all --pack '{pack}'")
    call(f"bench --name short --pack '{pack}' --levels a,b,c,d --max-steps 3")
    found = answer("compare all short")
    assert (found["share_solved"]["difference"], found["share_solved"]["levels"]) == (0.5, 4)
    assert found["mean_efficiency"]["difference"] == 0.5
    assert [level["level"] for level in found["levels_that_differ"]] == ["c", "d"]
    assert found["conditions_that_differ"] == {"max_steps": [1000, 3]}
    assert (found["a"]["unpaired_levels"], found["b"]["unpaired_levels"]) == (1, 0)
    low, high = found["share_solved"]["interval"]
    assert answer("compare short all")["share_solved"]["interval"] == [-high, -low]
    assert "too close to tell" in call("compare all short")


def test_an_unscored_trial_is_not_compared_as_a_failure(pack, home):
    for name in "xy":
        call(f"bench --name {name} --pack '{pack}' --levels a,b")
    shutil.rmtree(home / "runs/y.02.1")
    found = answer("compare x y")
    assert (found["share_solved"]["difference"], found["share_solved"]["levels"]) == (0, 1)
    assert not found["b"]["finished"]


def test_benches_with_no_level_in_common_are_not_compared(pack):
    call(f"bench --name x --pack '{pack}' --levels a")
    call(f"bench --name y --pack '{pack}' --levels b")
    call("compare x y", exit_code=2)
    call("compare x nothing", exit_code=1)


def test_the_interval_is_agresti_and_mins():
    # 8/88 +- 1.96 * sqrt(25 - 8**2 / 88) / 88
    low, high = interval_of_difference([1] * 16 + [-1] * 8 + [0] * 62)
    assert (round(low, 3), round(high, 3)) == (-0.019, 0.201)
    low, high = interval_of_difference([0] * 10)
    assert low == -high < -0.1


@pytest.fixture
def shards(pack, tmp_path, elsewhere):
    """Two machines, each with the pack under its own name."""
    for name, levels in (("one", "c,d,e"), ("two", "a,b")):
        elsewhere(name)
        own = shutil.copytree(pack, tmp_path / f"pack_{name}")
        call(f"bench --name shard --pack {own} --levels {levels}")
        call(f"export shard --out {tmp_path}/{name}.zip")
        shutil.rmtree(own)
    elsewhere()
    return f"{tmp_path}/one.zip", f"{tmp_path}/two.zip"


def test_shards_merge_into_the_bench_that_one_machine_would_play(shards, pack):
    merged = answer(f"merge {shards[0]} {shards[1]} {shards[0]} --name both")
    whole = answer(f"bench --name whole --pack '{pack}'")
    assert column(merged, "efficiency") == column(whole, "efficiency")
    assert answer("verify both")["verify"] == "ok"
    assert answer("compare both whole")["conditions_that_differ"] == {}


def test_a_level_played_twice_becomes_repeats(pack):
    for name in "xy":
        call(f"bench --name {name} --pack '{pack}' --levels a,b")
    merged = answer("merge x y")
    assert (merged["repeats"], merged["solved"], merged["pass_at_k"]) == (2, 4, {"1": 1, "2": 1})


@pytest.mark.parametrize(
    ("options", "cause"), [("--levels b --max-steps 9", "max_steps"), ("--levels a,b", "fewer")]
)
def test_unlike_shards_are_refused(pack, home, options, cause):
    call(f"bench --name x --pack '{pack}' --levels a")
    call(f"bench --name y --pack '{pack}' {options}")
    assert cause in call("merge x y --name z", exit_code=2)
    assert not (home / "runs/z").exists()


@pytest.mark.parametrize(
    ("other", "cause"),
    [(("move=left", "a"), "the command"), (("move=right*3", "b"), "the model that answered")],
)
def test_shards_of_another_command_or_model_are_not_merged(pack, monkeypatch, other, cause):
    for name, (move, model) in (("a", ("move=right*3", "a")), ("b", other)):
        acts = move, 'say={"kind": "usage", "model": "$MODEL"}'
        monkeypatch.setenv("MODEL", model)
        call(
            f"bench --name {name} --pack '{pack}' --levels {name} {shlex.join(plain_agent(*acts))}"
        )
    assert answer("verify a")["model"] == "a"
    assert cause in call("merge a b", exit_code=2)
