"""The next step that a reply names is the right one, and one that its reader can take."""

import re

import pytest

from puzzlehand.core.settings import Assist
from puzzlehand.registry import find_game
from puzzlehand.tools.dispatch import find_tool
from puzzlehand.tools.parameters import all_parameters
from puzzlehand.tools.schemas import tool_schemas
from tests.playing import JAM, MAKE_WIN, WALK, Agent, agent_on

POND = """
BABA  IS YOU
WATER IS SINK
baba water .
"""


def test_with_nothing_you_the_advice_is_to_go_back(tmp_path):
    agent = agent_on(tmp_path, a=POND)
    agent.start_benchmark()
    advice = "undo_moves or restart_level, as nothing is YOU"
    assert agent.try_moves(moves="right").report.next == advice
    assert agent.suggest_next_action().report.next_mcp_tool == "undo_moves"
    agent.undo_moves()
    assert agent.suggest_next_action().report.next_mcp_tool == "check_moves"
    check = agent.check_moves(moves="right", expect_disappeared="water").report
    assert (check.check, check.next) == ("pass", advice)
    assert agent.restart_level().exit_code == 0


def test_a_paused_check_is_suggested_until_play_moves_on(tmp_path):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    agent.start_benchmark()
    for goes_on in (True, False):
        paused = agent.check_moves(moves="left,down", expect_position="baba@4,3").report
        call = agent.suggest_next_action().report.suggested_check_1
        assert paused.next.endswith(call)
        if goes_on:
            assert agent.follow(call).report.check == "pass"
        else:
            agent.try_moves(moves="right")
        assert "resume" not in agent.suggest_next_action()
        agent.restart_level(force=True)


def test_a_failed_check_whose_keys_all_acted_gives_the_way_back(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    check = agent.check_moves(moves="right*2", expect_position="baba@5,3").report
    assert "undo_expanded_steps_unsafe" not in check.hints
    assert "restart_level" in check.hints["allowed_next"]
    agent.follow(check.next.partition(": ")[2])
    assert agent.cell_of("baba") == (1, 3)


def test_a_failed_check_that_changed_nothing_advises_no_undo(tmp_path):
    agent = agent_on(tmp_path, a=JAM)
    agent.try_moves(moves="right*2")
    check = agent.check_moves(moves="right", expect_moved_delta="baba:+x").report
    assert check.next == "read_state; these moves left nothing to undo"


@pytest.mark.parametrize(
    ("moves", "following", "arguments"),
    [
        ("", "start_benchmark", {}),
        ("right", "start_benchmark with force_new", {"force_new": True}),
    ],
)
def test_only_an_attempt_with_moves_needs_force_new(tmp_path, moves, following, arguments):
    agent = agent_on(tmp_path, a=WALK, b=WALK)
    agent.start_benchmark()
    agent.try_moves(moves=moves)
    assert agent.navigate_next(target="b").report.next == following
    assert ("force_new" in agent.suggest_next_action()) == bool(arguments)
    assert agent.start_benchmark(**arguments).report.status == "started_attempt"


def test_a_pass_recorded_from_the_next_level_leads_to_its_start(tmp_path):
    agent = agent_on(tmp_path, a=WALK, b=WALK)
    agent.start_benchmark()
    agent.try_moves(moves="right*3")
    assert agent.navigate_next().report.next == "record_pass"
    assert agent.record_pass().report.next == "start_benchmark"


def test_a_board_shown_on_entering_by_keys_is_not_shown_again():
    agent = Agent(campaign=True)
    agent.return_to_map()
    moves = agent.map_route().report.moves
    assert "Grid" in agent.try_moves(moves=moves, show_board=True)
    assert agent.start_benchmark().report.just_shown


def test_replies_name_no_shell_command_and_no_argument_that_is_not_advertised(tmp_path):
    agent = agent_on(tmp_path, a=JAM, **{f"b{number}": WALK for number in range(31)})
    replies = [
        agent.start_benchmark(),
        agent.list_levels(),
        agent.try_moves(moves="undo*2"),
        agent.try_moves(moves="left,wait," * 30 + "left"),
        agent.check_moves(moves="right"),
        agent.check_moves(moves="right*9"),
        agent.check_moves(moves="right*2", expect_moved="rock"),
        agent.search_route(break_rule="baba is you"),
        agent.search_route(break_rule="wall is stop"),
        agent.search_route(reach="2,2"),
        agent.suggest_hypotheses(),
        agent.suggest_next_action(),
        agent.undo_moves(dry_run=True),
        agent.restart_level(dry_run=True),
        agent.return_to_map(dry_run=True),
        agent.no_such_thing(),
    ]
    campaign = Agent(campaign=True, run_id="002_world")
    replies += [campaign.map_route(), campaign.map_route(execute=True)]
    assert replies[-1].report.next_command == "start_benchmark"

    spec = find_game("baba")
    schemas = tool_schemas(spec, Assist.GUIDED, locked=False)
    advertised = {name for it in schemas for name in it["parameters"]["properties"]}
    taken = {name for it in schemas for name in all_parameters(spec, find_tool(spec, it["name"]))}
    hidden = {name for name in taken - advertised - {"dry_run"} if "_" in name}
    for reply in replies:
        assert not re.search("puzzlehand baba|limit=0", reply.text)
        assert hidden.isdisjoint(re.findall(r"\w+", reply.text)), reply
    (mover,) = (it for it in schemas if it["name"] == "try_moves")
    assert mover["parameters"]["properties"].keys() >= {"force", "allow_multi_step"}
