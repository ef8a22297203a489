"""search_route, as an agent uses it."""

import json

import pytest

from puzzlehand.cli.main import run
from tests.needs import shared_data
from tests.playing import MAKE_WIN, WALK, Agent, agent_on, write_pack

FENCED = """
BABA IS YOU  . # .    .
.    .  .    . # .    .
WALL IS STOP . # flag .
.    .  baba . # .    .
FLAG IS WIN  . # .    .
"""

YARD = """
BABA IS   YOU . .   .    .
.    .    .   . .   .    .
.    FLAG .   . WIN .    .
.    .    .   . .   .    .
.    baba IS  . .   flag .
.    .    .   . .   .    .
"""


def search(folder, rows, **arguments):
    """The answer, and the agent after playing the route through another tool."""
    agent = agent_on(folder, level=rows)
    answer = agent.search_route(raw_json=True, **arguments).json()
    for move in answer["moves"].split(",") if answer.get("steps") else ():
        agent.try_moves(moves=move)
    return answer, agent


def has_won(agent):
    return agent.record_pass().exit_code == 0


def test_a_backwards_sentence_is_not_a_rule(tmp_path):
    rows = """
    BABA IS  YOU .    . .
    .    .   .   .    . .
    .    WIN IS  FLAG . .
    .    .   .   .    . .
    .    .   .   .    . .
    baba flag .  .    . .
    """
    answer, agent = search(tmp_path, rows)
    assert "flag is win" not in answer["initial_rules"]
    assert answer["rules_added"] == ["flag is win"]
    assert has_won(agent)


def test_a_backwards_goal_is_refused(tmp_path):
    answer = agent_on(tmp_path, level=YARD).search_route(make_rule="win is flag")
    assert answer.exit_code == 1
    assert "not a sentence" in answer


RIVER = """
BABA  IS   YOU   # ROCK IS PUSH
WATER IS   SINK  # FLAG IS WIN
baba  {}   water . .    .  flag
.     .    water . .    .  .
"""


def test_it_does_not_walk_through_water(tmp_path):
    assert search(tmp_path, RIVER.format("."))[0]["search_status"] == "scope_exhausted"


def test_it_fills_the_water_with_a_rock(tmp_path):
    assert has_won(search(tmp_path, RIVER.format("rock"))[1])


JAMMED = """
BABA IS   YOU  WALL IS STOP
ROCK IS   PUSH FLAG IS WIN
baba rock rock #    .  flag
{}   .    .    .    .  .
"""


def test_it_does_not_walk_through_jammed_rocks(tmp_path):
    agent = agent_on(tmp_path, level=JAMMED.format("#"))
    answer = agent.search_route()
    assert answer.exit_code == 1
    assert "search_status=scope_exhausted" in answer
    assert "right:stop" in answer.report.setting.initial_forbidden_actor_moves


def test_it_walks_round_jammed_rocks(tmp_path):
    answer, agent = search(tmp_path, JAMMED.format("."), heuristic_weight=0)
    assert (answer["steps"], has_won(agent)) == (7, True)


def test_it_steers_two_you_objects(tmp_path):
    answer, agent = search(tmp_path, YARD.replace("YOU . .   .    .", "YOU . .   .    baba"))
    assert len(answer["current_you"]) == 2
    assert has_won(agent)


def test_its_json_has_the_originals_keys(tmp_path):
    answer = agent_on(tmp_path, level=MAKE_WIN).search_route(raw_json=True)
    keys = answer.json().keys()
    assert keys >= {
        *("initial_rules", "initial_rule_mobility", "current_you", "goal", "selected_text"),
        *("fixed_text_count", "freeze_you_text", "target_patterns", "target_assignments"),
        *("initial_blockers", "initial_forbidden_actor_moves", "states", "steps", "moves"),
        *("final_actor", "final_selected_text", "command"),
    }
    assert answer.report.setting.selected_text[0] == "text_flag#0:flag@(1, 2)"
    assert answer.exit_code == 0


def test_no_touch_win_stops_at_the_rule(tmp_path):
    answer, agent = search(tmp_path, MAKE_WIN, no_touch_win=True)
    assert answer["moves"] == "left"
    assert not has_won(agent)


def test_it_makes_the_rule_where_it_is_told_to(tmp_path):
    _, agent = search(tmp_path, YARD, target_start="4,3", target_dir="down", no_touch_win=True)
    assert (agent.cell_of("text_flag"), agent.cell_of("text_win")) == ((4, 3), (4, 5))


def test_it_makes_a_prefix(tmp_path):
    answer, agent = search(tmp_path, YARD, make_prefix="flag is", target_dir="right")
    x, y = agent.cell_of("text_flag")
    assert answer["goal_prefix"] == "flag is"
    assert f"is@({x + 1}, {y})" in answer["final_selected_text"][1]


def test_it_breaks_a_rule_and_then_reaches_a_cell(tmp_path):
    answer, agent = search(tmp_path, FENCED, break_rule="WALL IS STOP", reach="7,1")
    assert answer["rules_removed"] == ["wall is stop"]
    assert agent.cell_of("baba") == (7, 1)


@pytest.mark.parametrize("goal", [{}, {"reach": "7,1"}])
def test_text_stays_put_unless_it_is_selected(tmp_path, goal):
    assert search(tmp_path, FENCED, **goal)[0]["search_status"] == "scope_exhausted"


@pytest.mark.parametrize("selection", [{"select_text": "stop"}, {"select_text_at": "stop@3,3"}])
def test_selected_text_may_move(tmp_path, selection):
    assert has_won(search(tmp_path, FENCED, **selection)[1])


def test_it_makes_no_second_rule_on_the_way(tmp_path):
    rows = """
    BABA IS YOU  WALL IS   STOP
    ROCK IS .    PUSH .    baba
    FLAG IS WIN  #    #    rock
    ROCK IS STOP #    flag .
    #    #  #    #    #    .
    """
    answer, agent = search(tmp_path, rows, select_text="push")
    assert answer["search_status"] == "scope_exhausted"
    agent.search_route(make_rule="rock is push", execute=True, force_analysis=True)
    agent.search_route(execute=True, force_analysis=True)
    assert has_won(agent)


def test_you_text_moves_only_on_request(tmp_path):
    rows = ". . . .\nBABA IS YOU .\n. baba . ."
    agent = agent_on(tmp_path, level=rows)
    goal = {"break_rule": "baba is you", "force_analysis": True}
    assert agent.search_route(**goal).exit_code == 2
    assert "scope_exhausted" in agent.search_route(**goal, move_you_text=True)
    assert "moves=up\nfinal_actor=<none>" in agent.search_route(**goal, allow_break_you=True)


def test_it_searches_from_the_current_position_or_the_start(tmp_path):
    agent = agent_on(tmp_path, level=WALK)
    agent.try_moves(moves="right")
    assert "moves=right*2" in agent.search_route()
    from_start = agent.search_route(from_start=True, force_analysis=True)
    assert "moves=right*3" in from_start
    assert "live_state_hint=" in from_start
    assert agent.search_route(from_start=True, execute=True).exit_code == 2
    assert agent.turn() == 1


def test_it_searches_another_level_or_a_state_file(tmp_path):
    agent = agent_on(tmp_path, a=WALK, b=MAKE_WIN)
    assert "rules_added=flag is win" in agent.search_route(level="b")
    agent.try_moves(moves="right*2")
    path = tmp_path / "state.json"
    path.write_text(json.dumps(agent.snapshot()), encoding="utf-8")
    agent.try_moves(moves="left")
    assert "moves=right\n" in agent.search_route(from_live_state=True, state_path=str(path))


def test_execute_plays_the_route(tmp_path):
    agent = agent_on(tmp_path, level=YARD)
    assert "outcome=win" in agent.search_route(execute=True)
    assert has_won(agent)


@pytest.mark.parametrize(
    ("reason", "value"),
    [("max_states", 20), ("time_limit", 0), ("max_patterns", 1), ("max_target_assignments", 1)],
)
def test_a_spent_budget_exits_3_and_plays_nothing(tmp_path, reason, value):
    agent = agent_on(tmp_path, level=YARD)
    answer = agent.search_route(execute=True, **{reason: value})
    assert answer.exit_code == 3
    assert f"search_status=budget_exhausted\nreason={reason}" in answer
    assert ("partial" in answer) == answer.report.finding.has_moves()
    assert "next=a route may still exist" in answer
    assert agent.turn() == 0


def test_the_loop_guard_counts_a_search_once_it_finds_a_route(tmp_path):
    agent = agent_on(tmp_path, level=FENCED)
    assert agent.search_route(analyze=True).report.finding is None
    assert agent.search_route().report.finding.search_status == "scope_exhausted"
    assert agent.search_route(select_text="stop").report.finding.search_status == "found"
    assert agent.search_route(select_text="stop").report.loop_guard_state == "after_analyze_search"
    assert agent.search_route(select_text="stop", force_analysis=True).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"make_rule": "keke is win"}, "no word 'keke'"),
        ({"make_rule": "flag is"}, "not a sentence"),
        ({"make_rule": "flag is win and you"}, "one rule"),
        ({"make_prefix": "flag"}, "two words"),
        ({"make_rule": "flag is win", "break_rule": "baba is you"}, "only one"),
        ({"break_rule": "flag is win"}, "not in force"),
        ({"reach": "99,1"}, "off the board"),
        ({"reach": "here"}, "X,Y"),
        ({"select_text": "keke"}, "no word 'keke'"),
        ({"select_text_at": "win@1,1"}, "there is no"),
        ({"target_start": "7,6"}, "does not fit"),
        ({"heuristic_weight": 1e9}, "at most"),
        ({"from_start": True, "from_live_state": True}, "not both"),
    ],
)
def test_a_bad_request_is_explained_and_spends_no_look(tmp_path, arguments, complaint):
    agent = agent_on(tmp_path, level=YARD)
    assert complaint in agent.search_route(**arguments)
    assert agent.search_route().exit_code == 0


def test_it_is_not_there_at_assist_level_bare(tmp_path):
    assert "needs assist level guided" in agent_on(tmp_path, "bare", level=WALK).search_route()


@pytest.mark.parametrize("rule", [["flag", "is", "win"], ["flag is win"]])
def test_a_rule_needs_no_quotes_on_the_command_line(tmp_path, capsys, rule):
    pack = write_pack(tmp_path / "pack", level=MAKE_WIN)
    assert run(["baba", "search-route", "--make-rule", *rule, "--pack", pack]) == 0
    assert "goal=flag is win\n" in capsys.readouterr().out


def test_words_with_too_many_places_need_a_target_start(tmp_path):
    rows = ["BABA IS YOU .", "FLAG . IS baba", *[". . . ."] * 90]
    rows = [row + " ." * 96 for row in rows] + [" ".join(["IS"] * 100)] * 3
    agent = agent_on(tmp_path, a="\n".join(rows))
    refused = agent.search_route(make_prefix="flag is", all_is=True)
    assert (refused.exit_code, "name one place with target_start" in refused) == (2, True)
    assert "moves=left\n" in agent.search_route(make_prefix="flag is", target_start="1,2")


@pytest.mark.parametrize("goal", [{"reach": "2,3"}, {"break_rule": "flag is win"}])
def test_a_target_without_words_to_place_is_refused(tmp_path, goal):
    refused = agent_on(tmp_path, a=WALK).search_route(**goal, target_dir="down")
    assert (refused.exit_code, "Give make_rule or make_prefix" in refused) == (2, True)


def test_a_route_is_shortened():
    agent = Agent(pack=str(shared_data("baba-install/Data/Worlds/baba")))
    agent.navigate_next(target="0level")
    assert agent.search_route().report.finding.moves == "right*8"
