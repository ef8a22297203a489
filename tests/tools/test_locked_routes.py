"""A locked run's score is the agent's own: below `solver`, nothing hands it a route."""

import re

import pytest

from puzzlehand.baba.packs.folders import open_pack
from puzzlehand.server.app import list_tools
from tests.playing import MAKE_WIN, WALK, Agent, write_pack

MOVE = r"(?:up|down|left|right|wait)(?:\*\d+)?"
MOVE_LIST = re.compile(rf"(?<![\w:]){MOVE}(?:,{MOVE})*(?![\w:])")
LIFTED = {"ignore_loop_guard": True, "raw_json": True}


def follow_the_tools(agent):
    """With no model: ask for a search toward each hint, and play any moves that a reply holds."""
    hints = agent.rule_goal_scan(top=2, show_search=True, **LIFTED).json()["candidates"]
    goals = [
        {"make_rule" if found[1] == "+" else "break_rule": found[2]}
        for hint in hints
        if (found := re.match(r"([+-]) (\w+ is \w+)", hint["delta"]))
    ]
    for goal in [{}, *goals, {}]:
        agent.search_route(execute=True, force_analysis=True, max_states=3000, **goal, **LIFTED)
    offers = [hint["action_check_expect"] for hint in hints]
    offers.append(agent.suggest_next_action(raw_json=True).json()["suggested_check_1"])
    for moves in filter(None, map(MOVE_LIST.search, offers)):
        agent.check_moves(moves=moves[0], allow_long=True, allow_no_expectation=True)


def passes(agent, levels):
    for level in levels:
        agent.navigate_next(target=level)
        follow_the_tools(agent)
    with agent.workspace.session(agent.workspace.settings(), []) as session:
        return len(session.state.passed_keys())


def test_a_script_with_no_model_passes_next_to_nothing_in_a_locked_run():
    levels = open_pack("standard").level_ids()
    assert len(levels) == 60
    assert passes(Agent(locked=True, pack="standard", assist="guided"), levels) <= 2


def test_the_same_script_passes_levels_where_it_may_search():
    levels = open_pack("standard").level_ids()[:6]
    assert passes(Agent(pack="standard", assist="guided"), levels) > 2


@pytest.mark.parametrize(
    ("locked", "assist", "allowed"),
    [(True, "guided", False), (True, "solver", True), (False, "guided", True)],
)
def test_who_gets_routes(tmp_path, locked, assist, allowed):
    agent = Agent(locked=locked, assist=assist, pack=write_pack(tmp_path / "p", a=WALK, b=MAKE_WIN))
    assert ("search_route" in [tool.name for tool in list_tools(agent.workspace)]) == allowed
    assert agent.search_route().exit_code == (0 if allowed else 2)
    assert agent.rank_breakout_targets(setup_search=True).exit_code == (0 if allowed else 2)
    agent.restart_level()
    walk = agent.rule_goal_scan(raw_json=True).json()["candidates"]
    assert ("right*3" in str(walk)) == allowed
    agent.navigate_next(target="b")
    rule = agent.rule_goal_scan(raw_json=True).json()["candidates"][0]
    assert rule["evidence"] == "the simulator does it" + " in 1 move" * allowed


def test_no_argument_lifts_the_loop_guard_of_a_locked_run(tmp_path):
    agent = Agent(locked=True, assist="solver", pack=write_pack(tmp_path / "p", a=WALK))
    for tool, lift in (
        (agent.read_state, {"ignore_loop_guard": True}),
        (agent.rule_goal_scan, {"ignore_loop_guard": True}),
        (agent.search_route, {"analyze": True, "force_analysis": True, "ignore_loop_guard": True}),
    ):
        assert [tool(**lift).exit_code for _ in range(2)] == [0, 2]


@pytest.mark.parametrize(
    ("tool", "arguments", "marked"),
    [
        ("search_route", {}, ["a"]),
        ("search_route", {"level": "b"}, ["b"]),
        ("search_route", {"analyze": True}, []),
        ("suggest_hypotheses", {}, ["a"]),
        ("spatial_diagnostics", {}, []),
    ],
)
def test_a_pass_after_a_route_was_given_is_marked(tmp_path, tool, arguments, marked):
    agent = Agent(pack=write_pack(tmp_path / "p", a=WALK, b=WALK))
    assert getattr(agent, tool)(**arguments).exit_code == 0
    marks = {}
    for level in "ab":
        agent.navigate_next(target=level)
        agent.try_moves(moves="RRR")
        marks[level] = agent.record_pass().report.marks
    assert marks == {level: ["searched"] * (level in marked) for level in "ab"}
