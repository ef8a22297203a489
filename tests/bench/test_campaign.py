"""A bench of a whole world, and what is done with its results."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from puzzlehand.runs.intervals import interval_between
from tests.baba.campaign.worlds import WIN, write_world
from tests.bench.cards import answers, column, plain_agent, report, still_running
from tests.needs import posix_only
from tests.standins.waiting import wait_until

LEVEL = f"par: 1\n{WIN}"


@pytest.fixture
def world(tmp_path):
    return write_world(tmp_path / "pair", top="open: a\ncursor+@a @b", a=LEVEL, b=LEVEL)


def test_one_budget_serves_the_whole_campaign(cli):
    card = cli.card("--campaign", "--max-steps", "30")
    found = card["campaign"]
    assert (card["verify"], card["statuses"]) == ("ok", {"out_of_steps": 1})
    assert (found["wins"], found["total_wins"], found["steps"]) == (3, 21, 30)
    assert (card["share_solved"], card["mean_efficiency"]) == (pytest.approx(3 / 21), 1)


def test_the_random_agent_spends_its_budget(cli):
    card = cli.card("--campaign", "--agent", "random", "--max-steps", "350", "--repeats", "2")
    assert (card["statuses"], card["campaign"]["steps"]) == ({"out_of_steps": 2}, 350)


@posix_only
def test_after_a_kill_a_new_agent_goes_on_with_the_notes_of_the_last(cli, world, home, tmp_path):
    mark = tmp_path / "mark"
    win = ["use=navigate_next", "move=right", "use=record_pass note=flags-win"]
    spend = report("usage", input_tokens=90, output_tokens=10)
    agent = plain_agent("prompt", *win, f"spawn={mark}", f"once={tmp_path / 'x'}", "hang", spend)
    command = [sys.executable, "-m", "puzzlehand", "bench", "--campaign", "--pack", world, *agent]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as bench:
        try:
            wait_until((tmp_path / "x").exists)
        finally:
            bench.kill()
    wait_until(lambda: not still_running(mark))
    assert "unfinished" in cli("verify", "001_baba_command").out

    card = cli.card("--resume")
    found = card["campaign"]
    assert (column(card, "status"), card["verify"]) == (["solved"], "ok")
    assert (found["wins"], found["steps"], found["efficiency"]) == (2, 3, 1)
    assert "a: flags-win" in answers(home, card)[-1]
    assert card["tokens_per_solved"] == 50


def test_compare_takes_the_repeats_for_its_draws(cli, world):
    for name, steps in (("whole", 3), ("half", 1)):
        cli.card("--campaign", "--pack", world, "--name", name, "--max-steps", steps)
    lows = []
    for repeats in (1, 8):
        for name in ("whole", "half"):
            cli.card("--resume", name, "--repeats", repeats)
        found = json.loads(cli("compare", "whole", "half", "--json").out)["share_solved"]
        assert found["difference"] == 0.5
        lows.append(found["interval"][0])
    assert lows[0] < 0 < lows[1]


def test_the_interval_between_unpaired_draws_is_newcombes():
    """The first example of Newcombe (1998): 56 of 70 against 48 of 80."""
    found = interval_between([1] * 56 + [0] * 14, [1] * 48 + [0] * 32)
    assert found == pytest.approx((0.0524, 0.3339), abs=5e-5)


def test_a_campaign_is_not_compared_or_merged_with_its_loose_levels(cli, world):
    cli.card("--campaign", "--pack", world, "--name", "whole", "--max-steps", 9)
    cli.card("--pack", world, "--name", "loose", "--max-steps", 9)
    assert (cli("compare", "whole", "loose").code, cli("merge", "whole", "loose").code) == (2, 2)


def test_copies_of_a_world_merge_and_verify_with_nothing_else(cli, world, home, tmp_path):
    copy = shutil.copytree(world, tmp_path / "renamed")
    for name, folder in (("one", world), ("two", copy)):
        cli.card("--campaign", "--pack", folder, "--name", name)
        assert cli("export", name, "--out", tmp_path / f"{name}.zip").code == 0
        shutil.rmtree(folder)
    shutil.rmtree(home / "runs")
    assert cli("merge", tmp_path / "one.zip", tmp_path / "two.zip", "--name", "both").code == 0
    card = json.loads(cli("verify", "both", "--json").out)
    assert (card["verify"], card["statuses"], card["repeats"]) == ("ok", {"solved": 2}, 2)


def test_a_bench_from_a_save_scores_what_was_left(cli, world, tmp_path):
    (save := tmp_path / "my saves" / "0ba.ba").parent.mkdir()
    save.write_text("[pair]\na=3\n[pair_prize]\ntotal=1\n")
    card = cli.card("--pack", world, "--campaign-save", save, "--name", "late")
    found = card["campaign"]
    assert (found["wins"], found["total_wins"], found["from_save"]) == (1, 1, {"wins": 1})
    assert str(save) in card["rerun"]
    assert cli.card("--resume", "late", "--campaign-save", save) == card
    cli("export", "late", "--out", tmp_path / "late.zip")
    with zipfile.ZipFile(tmp_path / "late.zip") as bundle:
        assert not [name for name in bundle.namelist() if b"my saves" in bundle.read(name)]
    assert cli("verify", tmp_path / "late.zip").code == 0


@pytest.mark.parametrize(
    "flags", [("--levels", "01"), ("--game", "snowman"), ("--pack", "starter")]
)
def test_a_bench_that_can_be_no_campaign_is_refused(cli, home, flags):
    assert cli("bench", "--campaign", *flags).code in (1, 2)
    assert not list(home.glob("runs/*"))
