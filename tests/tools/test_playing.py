import json

import pytest

from tests.playing import JAM, MAKE_WIN, WALK, Agent, agent_on, write_pack


def test_with_no_config_a_run_is_made_up_reported_and_remembered(home):
    first = Agent().read_state()
    assert "current_run_id=001_baba" in first
    assert "backend=sim level=starter/01" in first
    config = json.loads((home / "baba_config.json").read_text(encoding="utf-8"))
    assert config == {"backend": "sim", "current_run_id": "001_baba"}
    assert "notice=" not in Agent().try_moves(moves="wait")


def test_a_move_says_what_changed_and_what_blocked_it(tmp_path):
    answer = agent_on(tmp_path, a=JAM).try_moves(moves="right*2")
    assert answer.exit_code == 0
    assert "(2, 4)->(3, 4)" in answer
    first, second = (line for line in answer.text.splitlines() if line.startswith("sent="))
    assert "blocked" not in first
    assert "pushing rock#" in second
    assert "blocked by wall#" in second


def test_a_bad_move_stops_the_whole_list(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    answer = agent.try_moves(moves="right,banana,left")
    assert answer.exit_code == 1
    assert "'banana'" in answer
    assert "up, down, left, right, wait" in answer
    assert agent.turn() == 0


def test_a_lone_escape_is_refused_before_any_key(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    assert agent.try_moves(moves="right,esc").exit_code == 2
    assert agent.turn() == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"moves": "up", "fokus": "baba"}, "Did you mean 'focus'"),
        ({"moves": 3}, "Expected `str`"),
        ({"moves": "up", "limit": -1}, "out of range"),
        ({"moves": " , "}, "No moves"),
    ],
)
def test_bad_arguments_are_refused(tmp_path, arguments, cause):
    agent = agent_on(tmp_path, a=WALK)
    answer = agent.try_moves(**arguments)
    assert (answer.exit_code, cause in answer, agent.turn()) == (2, True, 0)


def test_play_stops_at_a_win_and_the_level_then_takes_no_moves(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    assert "outcome=win" in agent.try_moves(moves="right*4")
    assert agent.turn() == 3
    for answer in (agent.try_moves(moves="left"), agent.undo_moves()):
        assert answer.exit_code == 1
        assert "reason=level_already_complete" in answer


@pytest.mark.parametrize(("assist", "turns"), [("guided", 1), ("bare", 2)])
def test_a_guided_segment_pauses_at_a_rule_change(tmp_path, assist, turns):
    agent = agent_on(tmp_path, assist, a=MAKE_WIN)
    answer = agent.try_moves(moves="left,down")
    assert ("phase=checkpoint confirmed_steps=1 remaining_steps=1" in answer) == (turns == 1)
    assert (answer.exit_code, agent.turn()) == (0, turns)


def test_a_long_reply_says_what_it_cut(tmp_path):
    answer = agent_on(tmp_path, a=WALK).try_moves(moves="left*500")
    assert "sent_lines_omitted=480 blocked_keys=500" in answer
    assert len(answer.text) < 4000


def test_separate_processes_continue_the_same_game(tmp_path):
    pack = write_pack(tmp_path / "pack", a=JAM)
    server = Agent(pack=pack)
    server.try_moves(moves="right")
    Agent().try_moves(moves="down")
    server.undo_moves()
    Agent().undo_moves()
    assert server.cell_of("rock") == (2, 4)
    assert server.turn() == 2


@pytest.mark.parametrize(
    "setting", [{"assist": "solver"}, {"seed": 4}, {"pack": "starter"}, {"backend": "live"}]
)
def test_a_setting_that_conflicts_with_the_run_is_refused(tmp_path, setting):
    agent = agent_on(tmp_path, a=WALK)
    agent.start_benchmark()
    answer = Agent().try_moves(moves="right", **setting)
    assert answer.exit_code == 2
    assert f"fixed to {next(iter(setting))}=" in answer


def test_a_new_run_id_starts_afresh_and_keeps_its_flags(tmp_path):
    Agent().try_moves(moves="wait")
    pack = write_pack(tmp_path / "pack", a=WALK)
    assert "current_run_id=002_x" in Agent().set_current_run_id(run_id="002_x", pack=pack)
    assert Agent().snapshot()["meta"]["level"] == "a"
    Agent().set_current_run_id(run_id="001_baba")
    assert Agent().turn() == 1


def test_a_level_edited_during_a_run_is_refused(tmp_path):
    agent_on(tmp_path, a=JAM).try_moves(moves="right")
    write_pack(tmp_path / "pack", a=WALK)
    assert "has changed since this run began" in Agent().try_moves(moves="right")


def test_an_unreadable_level_is_left_out_by_name(tmp_path):
    answer = agent_on(tmp_path, a=WALK, b="BABA IS\nbaba").start_benchmark()
    assert answer.exit_code == 0
    assert "Left out of the pack" in answer
    assert "b.txt" in answer


def test_navigation(tmp_path):
    agent = agent_on(tmp_path, a=WALK, b=JAM, c=WALK)
    agent.try_moves(moves="right")
    assert "entered=False" in agent.navigate_next()
    assert agent.turn() == 1
    assert "level=pack/c" in agent.navigate_next(target="C")
    assert "Not yet passed: a, b, c" in agent.navigate_next(target="z")
    assert "unpassed=a; b; c" in agent.return_to_map()
    assert "reason=no_level" in agent.try_moves(moves="up")
    assert "level=pack/a" in agent.navigate_next()
    agent.try_moves(moves="RRR")
    assert "level=pack/b" in agent.navigate_next()


def test_the_menu_sequences_are_one_action_each(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.try_moves(moves="right,r,down,enter")
    assert (agent.turn(), agent.cell_of("baba")) == (0, (1, 3))
    agent.try_moves(moves="esc,down,enter")
    assert "context=map" in agent.read_state()


def test_reading_cells_rules_and_a_state_file(tmp_path):
    agent = agent_on(tmp_path, "bare", a=JAM)
    assert "movement_risk=wall:stop" in agent.read_state(at=["4,4"])
    assert "Give a cell as X,Y" in agent.read_state(at=["4"])
    assert "H (1,2): rock is push" in agent.parse_rules()
    assert "Positions:" in agent.parse_rules(rules_only=False)
    assert "== parse_rules ==" in agent.inspect_state()
    (tmp_path / "state.json").write_text(agent.read_state(raw_json=True).text, encoding="utf-8")
    assert "wall is stop" in Agent().read_state(path=str(tmp_path / "state.json"))


def test_suggestions_lead_through_a_pack(tmp_path):
    agent = agent_on(tmp_path, a=WALK, b=WALK)

    def suggested():
        return agent.suggest_next_action(raw_json=True).json()

    assert suggested()["next_mcp_tool"] == "start_benchmark"
    agent.start_benchmark()
    assert suggested()["next_mcp_tool"] == "check_moves"
    assert suggested()["suggested_check_1"].endswith("right --expect-moved-delta baba:+x")
    agent.try_moves(moves="RRR")
    assert suggested()["next_mcp_tool"] == "record_pass"
    agent.record_pass()
    assert (suggested()["next_mcp_tool"], suggested()["route_target"]) == ("navigate_next", "b")
    agent.navigate_next()
    agent.try_moves(moves="RRR")
    agent.record_pass()
    assert suggested()["next_mcp_tool"] == "show_score"
    assert "solved=2/2" in agent.navigate_next()


def test_a_locked_workspace_refuses_runs_configs_and_paths(tmp_path):
    agent = Agent(locked=True, pack=write_pack(tmp_path / "pack", a=WALK))
    for answer in (
        agent.set_current_run_id(run_id="002_x"),
        agent.start_benchmark(run_id="002_x"),
        agent.read_state(path="x.json"),
        agent.read_state(config="x.json"),
        agent.try_moves(moves="up", assist="solver"),
        agent.config_status(create=True),
    ):
        assert answer.exit_code == 2
        assert "locked" in answer
    assert "unproctored" not in agent.show_score()
    assert "unproctored" not in Agent().show_score()
    assert "unproctored" not in agent.show_score()
    Agent().read_state()
    assert "unproctored" in agent.show_score()


@pytest.mark.parametrize(
    ("assist", "tool"), [("bare", "check_moves"), ("bare", "solve"), ("guided", "solve")]
)
def test_a_tool_above_the_assist_level_is_refused(tmp_path, assist, tool):
    agent = agent_on(tmp_path, assist, a=WALK)
    agent.start_benchmark()
    answer = getattr(Agent(), tool)(assist="solver")
    assert answer.exit_code == 2
    assert f"fixed to {assist}" in answer


@pytest.mark.parametrize("assist", ["solver", ""])
def test_a_call_cannot_lift_the_servers_assist_level_in_another_run(assist):
    agent = Agent(assist="bare")
    assert agent.solve(run_id="scout", assist=assist).exit_code == 2
    agent.set_current_run_id(run_id="scout", assist=assist)
    assert "assist=bare" in agent.show_score(assist="bare")
