import pytest

from puzzlehand.cli.main import run
from puzzlehand.core.caller import Caller, called_by
from tests.playing import JAM, WALK, Agent, agent_on, write_pack

STEP = {"moves": "right", "expect_moved_delta": ["baba:+x"]}


@pytest.mark.parametrize(
    ("assist", "arguments", "exit_code"),
    [
        ("guided", {"steps": 2}, 2),
        ("guided", {"steps": 0}, 2),
        ("guided", {"steps": -1}, 2),
        ("guided", {"steps": 2, "allow_multi_step": True}, 0),
        ("bare", {"steps": 2}, 0),
    ],
)
def test_undo_takes_one_step_at_a_time(tmp_path, assist, arguments, exit_code):
    agent = agent_on(tmp_path, assist, a=WALK)
    agent.try_moves(moves="right*2")
    answer = agent.undo_moves(**arguments)
    assert (answer.exit_code, "undo=error" in answer) == (exit_code, bool(exit_code))
    assert agent.cell_of("baba") == ((3, 3) if exit_code else (1, 3))


def test_dry_runs_change_nothing(tmp_path):
    agent = agent_on(tmp_path, a=WALK, b=WALK)
    agent.try_moves(moves="right")
    journal = (agent.run_folder() / "journal.jsonl").read_bytes()
    for tool in ("undo_moves", "restart_level", "return_to_map", "start_benchmark"):
        assert getattr(agent, tool)(dry_run=True).exit_code == 0
    assert agent.navigate_next(target="b", dry_run=True).exit_code == 0
    assert "check=planned" in agent.check_moves(**STEP, dry_run=True)
    assert (agent.run_folder() / "journal.jsonl").read_bytes() == journal


def test_a_restart_after_a_passed_check_needs_force(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.check_moves(**STEP)
    for answer in (agent.restart_level(), agent.restart_level(dry_run=True)):
        assert answer.exit_code == 2
        assert "restart_guard=preserved_progress" in answer
    assert agent.restart_level(force=True).exit_code == 0
    assert agent.turn() == 0


def test_a_failed_check_or_one_on_another_level_does_not_guard_a_restart(tmp_path):
    agent = agent_on(tmp_path, a=WALK, b=JAM)
    agent.check_moves(**STEP)
    agent.navigate_next(target="b")
    assert agent.restart_level().exit_code == 0
    agent.check_moves(**STEP)
    assert "check=fail" in agent.check_moves(**STEP)
    assert agent.restart_level().exit_code == 0


def test_attempts_resume_go_stale_and_can_be_abandoned(tmp_path):
    agent = agent_on(tmp_path, a=WALK, b=JAM)
    assert "started_attempt world=pack level=a" in agent.start_benchmark()
    assert "active_attempt" in agent.start_benchmark()
    agent.try_moves(moves="right")
    agent.navigate_next(target="b")
    stale = agent.start_benchmark()
    assert (stale.exit_code, "active_state_mismatch=true" in stale) == (2, True)
    forced = agent.start_benchmark(force_new=True)
    assert "force_new_abandons_active=true" in forced
    assert "previous_active=pack/a" in forced


def test_at_bare_a_stale_attempt_is_simply_replaced(tmp_path):
    agent = agent_on(tmp_path, "bare", a=WALK, b=JAM)
    agent.start_benchmark()
    agent.navigate_next(target="b")
    assert "started_attempt world=pack level=b" in agent.start_benchmark()


def test_a_passed_attempt_asks_to_be_recorded_and_a_map_starts_none(tmp_path):
    agent = agent_on(tmp_path, a=WALK, b=JAM)
    agent.start_benchmark()
    agent.try_moves(moves="RRR")
    assert "active_level_complete=true" in agent.start_benchmark()
    agent.record_pass()
    agent.return_to_map()
    assert "== Map detected ==" in agent.start_benchmark()
    assert "started_attempt world=pack level=b" in agent.start_benchmark(enter_next=True)


def test_start_benchmark_can_leave_out_the_primer_and_the_board(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    whole, short = agent.start_benchmark(), agent.start_benchmark(skip_primer=True, no_inspect=True)
    assert [part in whole for part in ("Goal:", "Grid")] == [True, True]
    assert [part in short for part in ("Goal:", "Grid")] == [False, False]


def test_the_first_read_is_the_agents_own_and_the_second_is_blocked(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.start_benchmark()
    assert agent.read_state().exit_code == 0
    for blocked in (agent.read_state(), agent.inspect_state()):
        assert blocked.exit_code == 2
        assert blocked.report.loop_guard_state == "after_read"
    assert agent.read_state(raw_json=True).json()["loop_guard"] == "action_required"
    assert "Grid" not in agent.start_benchmark()
    assert len(agent.read_state(at=["1,3"], raw_json=True).json()["units"]) == 1
    assert agent.read_state(ignore_loop_guard=True).exit_code == 0


@pytest.mark.parametrize(
    ("tool", "arguments", "reopens"),
    [
        ("check_moves", STEP, True),
        ("check_moves", {**STEP, "moves": "left"}, True),
        ("check_moves", {**STEP, "dry_run": True}, False),
        ("check_moves", {"moves": "right"}, False),
        ("restart_level", {}, True),
        ("try_moves", {"moves": "right"}, False),
        ("undo_moves", {}, False),
    ],
)
def test_what_reopens_the_loop_guard(tmp_path, tool, arguments, reopens):
    agent = agent_on(tmp_path, a=WALK)
    agent.read_state()
    getattr(agent, tool)(**arguments)
    assert (agent.read_state().exit_code == 0) == reopens


def test_there_is_no_loop_guard_at_bare(tmp_path):
    agent = agent_on(tmp_path, "bare", a=WALK)
    assert [agent.read_state().exit_code for _ in range(3)] == [0, 0, 0]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("start_benchmark", {}),
        ("start_benchmark", {"run_id": "002_x"}),
        ("check_moves", STEP),
        ("navigate_next", {}),
        ("restart_level", {}),
    ],
)
def test_a_dry_run_begins_no_run(tmp_path, home, tool, arguments):
    agent = agent_on(tmp_path, a=WALK)
    assert getattr(agent, tool)(dry_run=True, **arguments).exit_code == 0
    assert not home.exists()
    assert "started_attempt" in agent.start_benchmark(dry_run="false", seed=7)
    assert (agent.run_folder() / "baba_benchmark_active.json").exists()


def test_a_picture_is_a_whole_read_even_with_at(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.read_state()
    assert agent.read_state(at=["1,1"]).exit_code == 0
    assert "loop_guard=action_required" in agent.read_state(at=["1,1"], image=True)


def test_a_restart_does_not_open_the_stored_routes(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.try_moves(moves="right,restart")
    assert "needs assist level solver" in agent.play_known_route(list_routes=True)


def test_no_attempt_is_opened_on_a_level_that_stands_won(tmp_path):
    agent = agent_on(tmp_path, a=WALK, b=WALK)
    agent.try_moves(moves="right*3")
    assert "level_passed level=pack/a\nnext_mcp_tool=record_pass" in agent.start_benchmark()
    agent.record_pass()
    assert "next_mcp_tool=navigate_next" in agent.start_benchmark(force_new=True)
    entered = agent.start_benchmark(enter_next=True)
    assert (entered.exit_code, "started_attempt world=pack level=b" in entered) == (0, True)
    agent.try_moves(moves="right*3")
    assert "active_level_complete=true" in agent.start_benchmark(force_new=True)


def test_the_command_of_a_dry_run_gets_past_the_same_guard(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.check_moves(moves="right*2", expect_moved_delta=["baba:+x"])
    with called_by(Caller(in_shell=True)):
        plans = (
            agent.undo_moves(steps=2, allow_multi_step=True, dry_run=True, raw_json=True),
            agent.restart_level(force=True, dry_run=True, raw_json=True),
        )
    for planned in plans:
        assert run(planned.json()["command"].split()[1:]) == 0


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("try_moves", {}),
        ("check_moves", {"allow_no_expectation": True}),
        ("step", {}),
        ("send_keys", {}),
    ],
)
@pytest.mark.parametrize(
    ("moves", "way_through"),
    [
        ("up,restart", "force"),
        ("r,down,enter", "force"),
        ("undo*2", "allow_multi_step"),
        ("ZWZ", "allow_multi_step"),
    ],
)
def test_a_move_list_is_under_the_same_guards(tmp_path, tool, arguments, moves, way_through):
    agent = agent_on(tmp_path, a=WALK)
    agent.check_moves(**STEP)
    assert getattr(agent, tool)(moves=moves, **arguments).exit_code == 2
    assert (agent.turn(), agent.cell_of("baba")) == (1, (2, 3))
    assert getattr(agent, tool)(moves=moves, **arguments, **{way_through: True}).exit_code == 0
    assert agent.cell_of("baba") == (1, 3)


def test_snowmans_move_list_is_under_the_undo_guard_when_guided():
    assert Agent("snowman", assist="guided").send_keys(moves="undo*2").exit_code == 2


LOOKS = [
    ("read_state", {}),
    ("suggest_hypotheses", {}),
    ("search_route", {"analyze": True}),
    ("search_route", {}),
]


@pytest.mark.parametrize("looks", [LOOKS, LOOKS[::-1]])
def test_each_look_is_allowed_once_in_any_order(tmp_path, looks):
    agent = agent_on(tmp_path, a=WALK)
    codes = [getattr(agent, tool)(**arguments).exit_code for tool, arguments in looks * 2]
    assert codes == [0] * 4 + [2] * 4


def test_the_guard_offers_only_tools_that_the_agent_has(tmp_path):
    agent = Agent(locked=True, pack=write_pack(tmp_path / "pack", a=WALK))
    agent.rule_goal_scan()
    assert agent.rule_goal_scan().report.allowed_next == ["check_moves", "read_state"]
