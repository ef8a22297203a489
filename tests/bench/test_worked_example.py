import re

from puzzlehand.bench.planning import begin_bench, draft_plan
from puzzlehand.bench.trial import TrialRun
from puzzlehand.core.settings import load_settings
from puzzlehand.registry import find_game
from puzzlehand.runs.events import Opened
from puzzlehand.runs.plan import Agent
from puzzlehand.tools.dispatch import call_tool
from tests.bench.cards import ROOT
from tests.playing import WALK, write_pack


def test_the_manuals_example_scores_as_it_says(cli, tmp_path, home):
    manual = (ROOT / "docs" / "benchmarking.md").read_text(encoding="utf-8")
    rows = re.findall(
        r"^\| ([a-d]) \| (\d+) \| `(.+)` \| (\w+) \| (\d+) \| (\S+) \|$", manual, re.M
    )
    totals = re.search(r"Share solved is (.+), and mean efficiency is (.+)\.", manual)
    pack = write_pack(tmp_path / "pack", **{level: (WALK, par) for level, par, *_ in rows})
    moves = {level: played for level, _, played, *_ in rows}

    spec, settings = find_game("baba"), load_settings("baba", {"pack": pack})
    plan = begin_bench(home, draft_plan(spec, settings, Agent("command"), []), "example")
    for index in range(len(rows)):
        trial = TrialRun.in_home(home, plan.trial_header(index, 1), pack)
        trial.record(Opened())
        call_tool(trial.workspace, "try_moves", {"moves": moves[trial.place.level]})
        trial.record(trial.ending())

    printed = [" ".join(line.split()) for line in cli("verify", "example").out.splitlines()]
    for level, par, _, status, steps, efficiency in rows:
        assert f"{level} {level} {par} unproven {steps} {efficiency} {status}" in printed
    assert any(line.startswith(f"all 3/4 {totals[1]} {totals[2]}") for line in printed)
