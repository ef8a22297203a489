import json

import pytest

from puzzlehand.baba.game import BabaGame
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
    first, second = answer.report.keys
    assert (first.blocked, len(second.blocked)) == ([], 1)
    assert answer.text.splitlines()[1:] == [
        "blocked=key 2 right: baba#4 at (2,4) pushing rock#8 is blocked by wall#13 (stop) at (4,4)",
        "moved=baba#4:(1, 4)->(2, 4); rock#8:(2, 4)->(3, 4)",
        "phase=completed confirmed_steps=2 turn=2 completion_status=a=2",
    ]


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


@pytest.mark.parametrize("assist", ["guided", "bare"])
def test_all_moves_are_played_and_each_rule_change_has_its_turn(tmp_path, assist):
    agent = agent_on(tmp_path, assist, a=MAKE_WIN)
    answer = agent.try_moves(moves="wait,left,undo,left,down")
    assert (answer.exit_code, answer.report.remaining, agent.cell_of("baba")) == (0, "", (4, 3))
    assert [line for line in answer.text.splitlines() if line.startswith("rules_")] == [
        "rules_added=flag is win at_turn=2",
        "rules_removed=flag is win at_turn=2",
        "rules_added=flag is win at_turn=3",
    ]
    assert not (agent.run_folder() / "actions").exists()


def test_a_long_reply_sums_up_what_it_cuts(tmp_path):
    agent = agent_on(tmp_path, "bare", a=MAKE_WIN)
    answer = agent.try_moves(moves="left,undo," * 50 + "left,up," + "up*2,wait," * 50, limit=3)
    assert (len(answer.report.rule_changes), len(answer.text) < 1200) == (101, True)
    assert "rules_added=flag is win at_turn=50 (the sum of 99 changes up to that turn)" in answer
    assert "blocked_keys_omitted=94" in answer


def test_summed_up_changes_that_cancel_out_say_so(tmp_path):
    answer = agent_on(tmp_path, "bare", a=MAKE_WIN).try_moves(moves="left,undo," * 2, limit=3)
    assert "\nat_turn=1 (the sum of 2 changes to rules, which cancel out)\n" in answer


@pytest.mark.parametrize("assist", ["guided", "bare"])
def test_many_moves_make_one_board(tmp_path, monkeypatch, assist):
    agent, made, board = agent_on(tmp_path, assist, a=MAKE_WIN), [], BabaGame.board
    agent.read_state()
    monkeypatch.setattr(BabaGame, "board", lambda game: made.append(1) or board(game))
    played = agent.try_moves(moves="left,undo," * 1000, allow_multi_step=True).report
    assert (played.confirmed_steps, len(made)) == (2000, 1)


@pytest.mark.parametrize("moves", [{}, {"moves": " , "}])
def test_with_no_moves_the_rules_and_the_status_are_given(tmp_path, moves):
    report = agent_on(tmp_path, a=WALK).try_moves(**moves).report
    assert ("flag is win" in report.active_rules, report.completion_status) == (True, 2)
    assert report.now.turn == 0


def test_a_mover_adds_the_board_on_request(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.read_state()
    assert agent.try_moves(moves="right").report.board is None
    assert agent.try_moves(moves="left", show_board=True).report.board.moment.turn == 2
    assert "Grid:" in agent.undo_moves(steps=2, allow_multi_step=True, show_board=True)
    assert "Grid:" not in agent.undo_moves(show_board=True)
    assert "Grid:" in agent.check_moves(moves="right", expect_moved="baba", show_board=True)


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
    assert agent.return_to_map().report.now.unpassed == ["a", "b", "c"]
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
    tool, arguments = suggested()["suggested_check_1"].split(" ", 1)
    assert getattr(agent, tool)(**json.loads(arguments)).report.check == "pass"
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


def test_a_state_file_keeps_the_last_player_and_the_layers(tmp_path):
    state = agent_on(tmp_path, a=WALK).snapshot()
    state["meta"]["last_player"] = 2
    state["units"] = [unit | {"zlayer": unit["id"] + 10} for unit in state["units"]]
    (tmp_path / "state.json").write_text(json.dumps(state), encoding="utf-8")
    read = Agent().read_state(path=str(tmp_path / "state.json"), raw_json=True).json()
    assert (read["meta"]["last_player"], read["units"]) == (2, state["units"])
