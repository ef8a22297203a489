import json
import shlex

import pytest

from puzzlehand.baba.search import goals
from puzzlehand.cli.main import run
from puzzlehand.core.caller import Caller, called_by
from tests.needs import shared_data
from tests.playing import MAKE_WIN, WALK, Agent, agent_on

PEN = """
BABA IS   YOU  .    wall .    FLAG
.    .    .    .    wall .    IS
.    WALL IS   STOP wall .    WIN
.    baba .    .    wall flag .
KEY  .    .    .    wall .    .
"""

HAZARD = """
BABA IS    YOU .      skull FLAG
.    .     .   .      skull IS
.    SKULL IS  DEFEAT skull WIN
baba .     .   .      skull flag
"""

DOORS = """
BABA IS YOU  .    door .    FLAG
DOOR IS STOP .    door .    IS
DOOR IS SHUT .    door door WIN
KEY  IS OPEN baba door flag .
"""


def test_an_enclosure_names_the_rule_to_break(tmp_path):
    answer = agent_on(tmp_path, a=PEN).spatial_diagnostics(raw_json=True).json()
    found = answer["actor_enclosure"]
    assert (found["reachable"], found["unreachable_passable"]) == (13, 7)
    assert found["needs_break_first"]
    assert [(it["rule"], it["gain"]) for it in found["break_first_candidates"]] == [
        ("wall is stop", 12)
    ]
    key = next(it for it in answer["boundary_push_limits"] if it["unit"].startswith("text_key"))
    assert (key["boundary"], key["locks"][-1], key["geometric_push_dirs"]) == (
        "corner",
        "corner_locked",
        [],
    )


def test_a_push_that_a_wall_stops_is_not_offered(tmp_path):
    answer = agent_on(tmp_path, a=PEN).spatial_diagnostics(unit=["text_wall"])
    assert "actual_push_dirs=up,down" in answer
    assert "tail=(5,3) tail_ok=false blocked_by=wall:stop" in answer


def test_a_way_that_a_push_could_open_is_not_called_unreachable(tmp_path):
    level = PEN.replace("wall flag", "ROCK flag")
    found = agent_on(tmp_path, a=level).spatial_diagnostics(raw_json=True).json()["actor_enclosure"]
    assert (found["unreachable_passable"], found["needs_break_first"]) == (0, False)


@pytest.mark.parametrize(("last_word", "locked"), [("RED", True), ("PULL", False), ("SWAP", False)])
def test_a_word_on_the_edge_is_locked_only_if_no_rule_can_free_it(tmp_path, last_word, locked):
    level = f"BABA IS YOU\nTEXT IS {last_word}\nKEY baba .\n. . ."
    answer = agent_on(tmp_path, a=level).read_state()
    assert ("text_key@(1,3):horizontal_locked" in answer) == locked


def test_read_state_points_at_a_breakable_hazard_only_with_a_win_rule_and_only_when_guided(
    tmp_path,
):
    assert (
        "hazard_break_opportunities: skull is defeat" in agent_on(tmp_path, a=HAZARD).read_state()
    )
    agent = agent_on(tmp_path / "second", a=HAZARD.replace("WIN", "RED"))
    agent.set_current_run_id(run_id="002_x")
    assert "hazard_break_opportunities: <none>" in agent.read_state()
    agent = agent_on(tmp_path, "bare", a=HAZARD)
    agent.set_current_run_id(run_id="003_x")
    assert "hazard_break" not in agent.read_state()


@pytest.mark.parametrize(
    ("level", "kind", "delta", "title", "moves"),
    [
        (PEN, "remove_rule", "- wall is stop", "break rule: remove wall is stop", "up"),
        (
            HAZARD,
            "remove_rule",
            "- skull is defeat",
            "break rule: remove skull is defeat",
            "right,up",
        ),
        (MAKE_WIN, "add_rule", "+ flag is win", "direct win: flag is win", "left"),
        (WALK, "no_rule_change", "none", "direct win: keep the rules", None),
    ],
)
def test_the_best_suggestion_carries_a_check_that_confirms_it(
    tmp_path, level, kind, delta, title, moves
):
    agent = agent_on(tmp_path, a=level)
    goal = agent.rule_goal_scan(raw_json=True).json()["candidates"][0]
    assert (goal["kind"], goal["delta"]) == (kind, delta)
    assert f"1. score={goal['score']} {title}" in agent.suggest_hypotheses(ignore_loop_guard=True)
    check = json.loads(goal["action_check_expect"])
    assert agent.check_moves(**{"moves": moves} | check).report.check == "pass"
    agent.restart_level(force=True)
    with called_by(Caller(in_shell=True)):
        flags = shlex.split(agent.rule_goal_scan().report.candidates[0]["action_check_expect"])
    assert run(["baba", "check-moves", *([moves] if moves else []), *flags]) == 0


def test_with_nothing_to_move_the_scan_says_so(tmp_path):
    answer = agent_on(tmp_path, a="BABA IS WIN\nbaba . .").rule_goal_scan()
    assert "kind=not_applicable" in answer


def test_an_unknown_actor_is_refused(tmp_path):
    assert "Give one of: baba, flag, text" in agent_on(tmp_path, a=WALK).spatial_diagnostics(
        actor="keke"
    )


def test_the_door_before_the_flag_ranks_first(tmp_path):
    agent = agent_on(tmp_path, a=DOORS)
    first, *rest = agent.rank_breakout_targets(raw_json=True).json()["breakout_targets"]
    assert (first["unit"]["x"], first["unit"]["y"], first["win_dist"]) == (5, 4, 2)
    assert (first["active_shut"], first["gate"], first["external_gain"]) == (True, True, 2)
    assert [it["gate"] for it in rest] == [True, True, False]
    assert "breakout_targets: <none>" in agent.rank_breakout_targets(subject="wall")


@pytest.mark.parametrize("tool", ["spatial_diagnostics", "rule_goal_scan", "suggest_hypotheses"])
def test_one_suggestion_is_allowed_between_checks(tmp_path, tool):
    agent = agent_on(tmp_path, a=PEN)
    agent.read_state()
    assert getattr(agent, tool)().exit_code == 0
    assert getattr(agent, tool)().report.loop_guard_state == "after_read_suggest"
    assert getattr(agent, tool)(raw_json=True).exit_code == 2
    assert agent.read_state().exit_code == 2


def test_a_state_file_can_be_analysed(tmp_path):
    agent = agent_on(tmp_path, a=PEN)
    (tmp_path / "state.json").write_text(agent.read_state(raw_json=True).text, encoding="utf-8")
    assert "- wall is stop" in agent.rule_goal_scan(path=str(tmp_path / "state.json"))


@pytest.mark.parametrize(("word", "setup_dist"), [("SHUT", 2), ("RED", None)])
def test_a_setup_search_counts_the_moves_that_make_a_target_shut(tmp_path, word, setup_dist):
    level = f"BABA IS YOU . . door\nDOOR IS STOP . . door\nDOOR IS . {word} baba door"
    answer = agent_on(tmp_path, a=level).rank_breakout_targets(setup_search=True, raw_json=True)
    targets = {it["unit"]["y"]: it for it in answer.json()["breakout_targets"]}
    assert targets[2]["setup_dist"] == setup_dist


def test_a_goal_is_tried_on_the_simulator(tmp_path):
    found = agent_on(tmp_path, a=MAKE_WIN).rule_goal_scan(raw_json=True).json()["candidates"]
    assert found[0]["evidence"] == "the simulator does it in 1 move"


CORRIDOR = """
BABA IS   YOU  wall FLAG IS   WIN
ROCK IS   PUSH wall WALL IS   STOP
.    .    baba rock .    .    .
.    .    .    wall .    .    flag
"""


def test_a_win_that_needs_only_a_push_comes_first(tmp_path):
    best = agent_on(tmp_path, a=CORRIDOR).rule_goal_scan(raw_json=True).json()["candidates"][0]
    assert best["kind"] == "no_rule_change"
    assert json.loads(best["action_check_expect"]) == {"expect_completion": True}
    assert "right" not in str(best)


def test_a_crowded_board_is_searched_without_weighing_every_tile(tmp_path, monkeypatch):
    rows = ["BABA IS YOU . . .", "FLAG IS . WIN baba .", ". . flag . . ."]
    rows = [row + " ." * 54 for row in rows] + [" ".join(["."] * 60)] * 50
    aims, problem_of = [], goals.problem_of
    monkeypatch.setattr(
        goals, "problem_of", lambda *given: aims.append(given[1].lines) or problem_of(*given)
    )
    agent = agent_on(tmp_path, a="\n".join([*rows, " ".join(["IS"] * 60)]))
    best = agent.rule_goal_scan(raw_json=True).json()["candidates"][0]
    assert (best["delta"], best["evidence"]) == ("+ flag is win", "the simulator does it in 1 move")
    assert set(aims) == {()}


def test_a_won_level_gets_no_moves_suggested(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.try_moves(moves="right*3")
    (only,) = agent.rule_goal_scan(raw_json=True).json()["candidates"]
    assert (only["kind"], only["evidence"]) == ("not_applicable", "it is passed")


def test_a_suggested_search_is_one_that_the_guard_allows(tmp_path):
    with called_by(Caller(in_shell=True)):
        scan = agent_on(tmp_path, a=MAKE_WIN).rule_goal_scan(show_search=True)
    command = scan.report.candidates[0]["search_next"]
    assert command == "puzzlehand baba search-route --make-rule 'flag is win' --no-touch-win"
    assert run(shlex.split(command)[1:]) == 0


def test_a_suggested_search_may_move_the_you_text_that_it_needs(tmp_path):
    agent = agent_on(
        tmp_path, a=". . . . .\n. BABA IS YOU .\n. . . . .\nROCK IS . . .\nrock . baba . ."
    )
    scan = agent.rule_goal_scan(show_search=True, raw_json=True, ignore_loop_guard=True).json()
    (command,) = (it["search_next"] for it in scan["candidates"] if "+ rock is baba" in it["delta"])
    assert command == 'search_route {"make_rule":"rock is baba","any_text":true}'


def test_a_unit_that_is_not_there_is_named(tmp_path):
    assert "No unit here is 'rokc'" in agent_on(tmp_path, a=WALK).spatial_diagnostics(unit=["rokc"])


JAMMED = """
BABA IS  YOU   .     SKULL IS   DEFEAT
.    .   .     skull .     .    .
baba .   .     skull .     flag .
.    .   .     skull FLAG  IS   WIN
"""

SEALED = """
BABA IS YOU  wall .     .    .      .
WALL IS STOP wall SKULL IS   DEFEAT .
baba .  .    wall .     .    .      .
.    .  .    wall wall  wall wall   wall
.    .  .    .    .     skull flag  .
FLAG IS WIN  .    .     skull .     .
"""


@pytest.mark.parametrize("level", [JAMMED, SEALED])
def test_no_hint_points_at_a_rule_that_is_jammed_or_sealed_away(tmp_path, level):
    agent = agent_on(tmp_path, a=level)
    assert agent.read_state().report.advice.hazards == []
    deltas = [each["delta"] for each in agent.rule_goal_scan(top=0).report.candidates]
    assert [delta for delta in deltas if "skull" in delta] == []


@pytest.mark.parametrize(("level", "stuck"), [("20level", "- jelly is"), ("146level", "+ text is")])
def test_nor_on_official_levels(level, stuck):
    agent = Agent(pack=str(shared_data("baba-install/Data/Worlds/baba")))
    agent.navigate_next(target=level)
    deltas = [each["delta"] for each in agent.rule_goal_scan(top=0).report.candidates]
    assert deltas and [delta for delta in deltas if stuck in delta] == []
