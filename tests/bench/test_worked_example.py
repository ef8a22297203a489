import re

from puzzlehand.bench.planning import begin_bench, draft_plan
from puzzlehand.bench.runner import play_bench
from puzzlehand.core.settings import load_settings
from puzzlehand.registry import find_game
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

    def player(sitting):
        call_tool(sitting.workspace, "try_moves", {"moves": moves[sitting.place.level]})
        return sitting.ending()

    spec, settings = find_game("baba"), load_settings("baba", {"pack": pack})
    plan = begin_bench(home, draft_plan(spec, settings, Agent("command"), []), "example")
    play_bench(spec, home, plan, player, jobs=1, on_trial=lambda trial: None)

    printed = [" ".join(line.split()) for line in cli("verify", "example").out.splitlines()]
    for level, par, _, status, steps, efficiency in rows:
        assert f"{level} {level} {par} {steps} {efficiency} {status}" in printed
    assert f"all 3/4 {totals[1]} {totals[2]}" in printed
