"""Arguments in the forms that clients and models really send."""

import pytest

from puzzlehand.cli.main import run
from puzzlehand.core.settings import Assist
from puzzlehand.registry import find_game
from puzzlehand.tools.dispatch import find_tool, offered_tools
from puzzlehand.tools.parameters import all_parameters
from tests.playing import JAM, WALK, Agent, agent_on, write_pack

NEEDED = {"moves": "up", "action_id": "none_yet", "run_id": "002_next"}


@pytest.mark.parametrize("game", ["baba", "snowman"])
@pytest.mark.parametrize("blank", ["", " ", [], None])
def test_a_blank_for_every_optional_argument_is_as_none(game, blank):
    agent, spec = Agent(game, locked=True, assist="solver"), find_game(game)
    for tool in offered_tools(spec, Assist.SOLVER, locked=True):
        if not tool.read_only or tool.name == "solve":
            continue
        parameters = all_parameters(spec, tool)
        needed = {name: NEEDED[name] for name, each in parameters.items() if each.required}
        answers = []
        for blanks in ({}, dict.fromkeys(parameters, blank)):
            agent.restart_level()
            answers.append(getattr(agent, tool.name)(**blanks | needed))
        assert type(answers[1].report) is type(answers[0].report), answers[1]
        assert answers[1].exit_code == answers[0].exit_code


def test_blanks_do_not_stop_a_check(tmp_path):
    spec = find_game("baba")
    blanks = dict.fromkeys(all_parameters(spec, find_tool(spec, "check_moves")), "")
    check = blanks | {"moves": "right", "expect_moved": "baba"}
    assert agent_on(tmp_path, a=WALK).check_moves(**check).report.check == "pass"


@pytest.mark.parametrize(
    "moves",
    [
        ["right", "right", "up"],
        ["right*2", "", "up"],
        ["right,right,up"],
        '["right", "right", "up"]',
        "['right', 'right', 'up']",
        "right right up",
        "right * 2; up",
    ],
)
@pytest.mark.parametrize(("game", "mover"), [("baba", "try_moves"), ("snowman", "send_keys")])
def test_moves(game, mover, moves):
    report = getattr(Agent(game), mover)(moves=moves).report
    assert getattr(report, "played", report).moves == "right*2,up"


def test_moves_that_a_shell_parted(tmp_path):
    pack = write_pack(tmp_path / "pack", a=WALK)
    assert run(["baba", "try-moves", "right", "right", "--pack", pack]) == 0
    assert Agent().turn() == 2


@pytest.mark.parametrize(
    "rules",
    ['["baba is you"]', ['["baba is you"]'], "baba is you", ["", "baba is you"], "['baba is you']"],
)
def test_a_list_in_any_form_is_really_checked(tmp_path, rules):
    report = agent_on(tmp_path, a=WALK).check_moves(moves="up", forbid_rule_present=rules).report
    assert report.missing == ["forbid_rule_present:baba is you"]


@pytest.mark.parametrize("target", [3, 3.0, "3", ["03"]])
def test_a_level_id_as_a_number(target):
    assert Agent().navigate_next(target=target).report.target.level == "03"


@pytest.mark.parametrize("at", [[4, 4], "[4, 4]", [[4, 4]], "4,4", '["4,4"]', "(4, 4)", "4 4"])
def test_a_cell(tmp_path, at):
    assert agent_on(tmp_path, a=JAM).read_state(at=at).report.cells == [(4, 4)]


@pytest.mark.parametrize(
    ("given", "shown"), [("True", True), (" yes", True), (1, True), ("no", False), ("null", False)]
)
def test_a_switch(tmp_path, given, shown):
    report = agent_on(tmp_path, a=WALK).try_moves(moves="up", show_board=given, limit=" 3 ").report
    assert (report.board is not None, report.limit) == (shown, 3)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("try_moves", {"moves": 3}),
        ("try_moves", {"moves": [["up"], ["up"]]}),
        ("try_moves", {"moves": {"up": 2}}),
        ("try_moves", {"moves": ["u", "r"]}),
        ("try_moves", {"moves": "up 2"}),
        ("try_moves", {"moves": '["up", "up"'}),
        ("try_moves", {"moves": "up", "show_board": "maybe"}),
        ("try_moves", {"moves": "up", "limit": 2.5}),
        ("navigate_next", {"target": ["a", "b"]}),
        ("navigate_next", {"target": True}),
        ("navigate_next", {"target": 1.5}),
        ("read_state", {"at": [1, 2, 3, 4]}),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, tool, arguments):
    agent = agent_on(tmp_path, a=WALK, b=WALK)
    answer = getattr(agent, tool)(**arguments)
    assert (answer.report, agent.turn()) == (None, 0)


@pytest.mark.parametrize(
    ("tool", "offered"),
    [
        ("show_score", set()),
        ("parse_rules", {"save_dir"}),
        ("read_state", {"save_dir", "timeout", "state_path"}),
        ("try_moves", {"save_dir", "timeout", "hold_ms"}),
    ],
)
def test_a_live_option_is_offered_only_where_it_acts(tool, offered):
    spec = find_game("baba")
    names = all_parameters(spec, find_tool(spec, tool)).keys()
    assert names & {"save_dir", "timeout", "hold_ms", "state_path"} == offered
