"""A score outlives changes to its pack, to the rules and to the package."""

import json
import shutil
from pathlib import Path

import pytest

from puzzlehand.baba import plugin
from puzzlehand.baba.plugin import BABA
from puzzlehand.results.standings import Standings
from puzzlehand.runs import events
from puzzlehand.runs.journal import Journal
from tests.bench.cards import column
from tests.playing import JAM, MAKE_WIN, WALK, Agent, write_pack
from tests.release.calls import answer, call
from tests.runs.test_verify import changing, forge

FARTHER = WALK.replace("flag .", ". flag")


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "pack", a=(WALK, 3), b=(FARTHER, 4), c=(MAKE_WIN, 9))


@pytest.fixture
def agent(pack):
    agent = Agent(pack=pack, run_id="r", assist="bare")
    agent.try_moves(moves="right*3")
    agent.navigate_next()
    return Agent(run_id="r")


def journalled(folder, kind):
    return [event for event, _ in Journal(folder).read() if isinstance(event, kind)]


def test_only_the_levels_played_must_be_unchanged_and_par_is_the_runs(agent, pack):
    write_pack(Path(pack), a=(WALK, 2), b=JAM, c=(MAKE_WIN, 3), d=JAM)
    verdict = answer("verify r")
    assert (verdict["verify"], verdict["score"]["levels"][0]["efficiency"]) == ("ok", 1)


def test_a_run_goes_on_in_a_pack_that_grew_moved_and_was_renamed(agent, pack, tmp_path):
    shutil.rmtree(pack)
    new = write_pack(tmp_path / "new", w=JAM, x=WALK, y=FARTHER, z=MAKE_WIN)
    assert agent.try_moves(moves="right").exit_code == 1
    assert agent.try_moves(moves="right", pack=new).exit_code == 0
    assert agent.try_moves(moves="right*2").exit_code == 0
    assert agent.try_moves(moves="right", pack=pack).exit_code == 0  # as an old config would say
    assert answer("verify r")["score"]["solved"] == 2
    assert agent.config_status(raw_json=True).json()["pack"] == new


def test_another_pack_is_refused(agent):
    assert agent.try_moves(moves="right", pack="starter").exit_code == 2
    assert not journalled(agent.run_folder(), events.PackMoved)


def test_a_bench_goes_on_in_a_moved_pack_and_with_more_repeats(pack, home, tmp_path):
    call(f"bench --name n --pack {pack} --levels a,b")
    shutil.rmtree(home / "runs/n.02.1")
    new = Path(pack).rename(tmp_path / "new")
    write_pack(new, aa=JAM)
    call("bench --resume n", exit_code=2)
    card = answer(f"bench --resume n --pack {new} --repeats 2")
    assert (card["solved"], card["repeats"], card["verify"]) == (4, 2, "ok")
    assert answer("verify n")["solved"] == 4
    assert answer("verify n.01.1")["verify"] == "ok"
    call("bench --resume n --repeats 1", exit_code=2)


def fix_the_rules(monkeypatch, *folders):
    """As if the release that played these had moved units wrongly, and a later one does not."""
    for folder in folders:
        forge(folder, changing(events.Moved, state="0" * 16))
    monkeypatch.setattr(plugin, "RULES_VERSION", plugin.RULES_VERSION + 1)


def test_a_pass_from_older_rules_gets_one_answer_everywhere(agent, home, monkeypatch):
    fix_the_rules(monkeypatch, home / "runs/r")
    verdict = answer("verify r")
    card = Standings(home).card("r")
    assert (verdict["verify"], verdict["score"]["solved"], card.solved) == ("unconfirmed", 1, 1)
    assert f"puzzlehand {card.conditions.version} played it" in verdict["unconfirmed"][0]
    assert card.trials[0].marks == ["unconfirmed", "unproctored"]
    assert agent.show_score(raw_json=True).json() == verdict["score"]


def test_a_bench_from_older_rules_keeps_its_score(pack, home, monkeypatch):
    call(f"bench --name n --pack {pack} --levels a,b")
    call(f"bench --name same --pack {pack} --levels a,b")
    fix_the_rules(monkeypatch, *home.glob("runs/n.*"))
    call(f"bench --name new --pack {pack} --levels a,b")
    card = answer("verify n")
    assert (card["solved"], card["verify"]) == (2, "unconfirmed")
    assert column(card, "marks") == [["unconfirmed"]] * 2
    old, same, new = (Standings(home).card(name).ranking_group() for name in ("n", "same", "new"))
    assert old != same == new


def test_a_run_that_goes_on_under_new_rules_says_so_and_is_held_to_them(agent, home, monkeypatch):
    folder = home / "runs/r"
    agent.try_moves(moves="right")
    fix_the_rules(monkeypatch, folder)
    assert "restarted" in Agent(run_id="r").try_moves(moves="right*4")
    (upgrade,) = journalled(folder, events.Upgraded)
    assert upgrade.release.rules_version == plugin.RULES_VERSION
    second = answer("verify r")["score"]["levels"][1]
    assert (second["solved"], second["total_steps"], second["marks"]) == (True, 5, [])
    forge(folder, changing(events.Moved, state="0" * 16))
    call("verify r", exit_code=1)


def test_every_call_is_journalled_with_its_reply(agent, home):
    before = len(journalled(home / "runs/r", events.Called))
    answers = [
        agent.read_state(),
        agent.config_status(),
        agent.solve(),
        agent.no_such_tool(x=1),
        agent.try_moves(moves="sideways"),
        agent.try_moves(moves="right", speed="\udc80"),
    ]
    calls = journalled(home / "runs/r", events.Called)[before:]
    assert [(it.reply, it.exit_code) for it in calls] == [(it.text, it.exit_code) for it in answers]
    assert (calls[3].tool, calls[3].arguments) == ("no_such_tool", {"x": 1})


@pytest.mark.parametrize("tool", ["restart_level", "undo_moves", "start_benchmark", "record_pass"])
def test_a_dry_run_changes_nothing(pack, home, tool):
    Agent(locked=True, pack=pack, run_id="r").try_moves(moves="right*3")
    before = (home / "runs/r/journal.jsonl").read_bytes()
    getattr(Agent(run_id="r"), tool)(dry_run=True)
    assert (home / "runs/r/journal.jsonl").read_bytes() == before


def test_a_benchs_trials_come_from_its_plan_and_not_from_names(pack):
    for name in ("v1", "v1.0.5", "m-4.1", "m-4"):
        call(f"bench --name {name} --pack {pack} --levels a,b")
    for name in ("v1", "m-4"):
        card = answer(f"verify {name}")
        assert (card["solved"], card["trial_count"]) == (2, 2)
    call(f"bench --name v1.01.2 --pack {pack}", exit_code=2)
    assert Agent(run_id="v1.02.2").read_state().exit_code == 2


def test_a_run_from_release_0_1_shows_no_seed(tmp_path, home):
    pack = write_pack(tmp_path / "seed-98765", a="name: Hard 98765-0\n" + WALK)
    Agent(locked=True, pack=pack, run_id="r").read_state()
    forge(home / "runs/r", changing(events.Header, tools_version=1))
    agent = Agent(locked=True, run_id="r")
    for tool in ("start_benchmark", "read_state", "show_score", "navigate_next", "config_status"):
        for as_json in (False, True):
            assert "98765" not in getattr(agent, tool)(raw_json=as_json)


def test_a_level_that_cannot_be_read_is_listed_as_left_out(pack):
    (Path(pack) / "d.txt").write_text("puzzlehand baba 1\nBABA IS YUO\n", encoding="utf-8")
    card = answer(f"bench --pack {pack}")
    assert ([it["level"] for it in card["left_out"]], card["trial_count"]) == (["d"], 3)
    assert "left_out=d" in call("bench --resume")
    assert "unknown word 'yuo'" in call(f"bench --pack {pack} --levels d", exit_code=2)


@pytest.mark.parametrize("form", ["", "--json", "--csv"])
def test_no_escape_code_reaches_the_terminal(tmp_path, monkeypatch, form):
    monkeypatch.setattr("click.utils.should_strip_ansi", lambda *_: False)
    name = "a\x1b]0;x\x07\x1b[2J\x9b1m\u202eb"
    pack = write_pack(tmp_path / "p", a=(f"name: {name}\nband: {name}\n{WALK}", 3))
    printed = call(f"bench --pack {pack} {form}")
    if form == "--json":
        assert json.loads(printed)["levels"][0]["name"] == name
    printed += call(f"baba start-benchmark --pack {pack}") + call("baba show-score")
    assert printed.replace("\n", "").isprintable()


def test_notes_stay_text_in_the_markdown_files(agent, home):
    agent.record_pass(level="a", note="<img src=x> [a](b) `c` &lt;", name="<script>")
    written = "".join(path.read_text(encoding="utf-8") for path in home.glob("runs/r/*.md"))
    assert "&lt;img src=x> [a&#93;(b) &#96;c&#96; &amp;lt;" in written
    assert "<script" not in written and "<img" not in written


def test_a_planned_level_that_cannot_be_scored_is_played_no_further(tmp_path, monkeypatch):
    """Release 0.1 planned such levels."""
    pack = write_pack(tmp_path / "pack", a=(WALK, 3), b=(WALK.replace("baba", "baba+tile"), 3))
    call(f"bench --name n --pack {pack}")
    monkeypatch.setattr(type(BABA), "why_unscored", lambda _, it: "Odd." * (it.name == "b"))
    card = answer("bench --resume n --repeats 2")
    assert [trial["status"] for trial in card["levels"][1]["trials"]] == ["solved", "skipped"]
    assert ([it["level"] for it in card["left_out"]], card["finished"]) == (["b"], True)
    call(f"export n --out {tmp_path}/n.zip")
    assert answer(f"verify {tmp_path}/n.zip")["statuses"] == card["statuses"]
