import json

from tests.playing import WALK, Agent, agent_on, write_pack

STEP = {"moves": "right", "expect_moved_delta": ["baba:+x"]}


def text_of(agent, name):
    return (agent.run_folder() / f"baba_{name}").read_text(encoding="utf-8")


def routes_of(agent):
    return json.loads(text_of(agent, "known_routes.json"))["routes"]


def test_a_pass_fills_the_folder(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.start_benchmark()
    assert json.loads(text_of(agent, "benchmark_active.json"))["level"] == "a"
    agent.check_moves(moves="right*3", expect_completion=True)
    agent.record_pass(note="walk\n## to it")
    assert (
        " action_check\n\n- moves: `right*3`\n- expanded_moves: `right,right,right`\n"
        in text_of(agent, "route_plan.md")
    )
    log = text_of(agent, "benchmark_log.md")
    assert log.startswith("# Baba Benchmark Log")
    assert "- result: pass\n- score_steps: 3" in log
    assert "## Benchmark Record: a /" in text_of(agent, "level_notes.md")
    assert "## Benchmark Evidence: a /" in text_of(agent, "learned_rules.md")
    assert "- note: walk ## to it" in text_of(agent, "growth_diary.md")
    assert not (agent.run_folder() / "baba_benchmark_active.json").exists()


def test_an_agents_notes_stay_and_a_lost_file_is_rebuilt(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.check_moves(**STEP)
    plan = agent.run_folder() / "baba_route_plan.md"
    before = plan.read_bytes() + "我的计划".encode()
    plan.write_bytes(before)
    agent.check_moves(**STEP)
    assert plan.read_bytes().startswith(before)
    assert plan.read_bytes().count(b"action_check") == 2
    plan.unlink()
    agent.check_moves(**STEP)
    assert plan.read_bytes().count(b"action_check") == 3


def test_a_template_in_the_runs_folder_is_used(tmp_path, home):
    (home / "runs").mkdir(parents=True)
    (home / "runs" / "baba_level_notes.template.md").write_text("# Mine\n", encoding="utf-8")
    agent = agent_on(tmp_path, a=WALK)
    agent.start_benchmark()
    assert text_of(agent, "level_notes.md") == "# Mine\n"


def test_known_routes_keep_the_best(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    for moves in ("wait,RRR", "RRR", "wait*2,RRR"):
        agent.restart_level()
        agent.try_moves(moves=moves)
        agent.record_pass()
    entry = routes_of(agent)["a"]
    assert (entry["moves"], entry["best_score_steps"]) == ("right*3", 3)
    assert (entry["last_score_steps"], entry["attempts"]) == (5, 3)


def test_a_routes_file_of_another_schema_is_left_alone(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.try_moves(moves="RRR")
    (agent.run_folder() / "baba_known_routes.json").write_text('{"mine": 1}', encoding="utf-8")
    answer = agent.record_pass()
    assert "recorded_pass" in answer
    assert "left as it is" in answer
    assert text_of(agent, "known_routes.json") == '{"mine": 1}'


def test_the_route_plan_is_a_cross_check(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.check_moves(**STEP)
    agent.check_moves(moves="right", expect_moved=["flag"])
    agent.check_moves(**STEP)
    plan = str(agent.run_folder() / "baba_route_plan.md")
    for source in ({}, {"route_plan": plan}):
        whole = agent.record_pass(from_route_plan=True, **source)
        assert "route_source=route_plan_all_checks route_plan_blocks=3 skipped_failed=0" in whole
        assert "mismatch" not in whole
    partial = agent.record_pass(from_route_plan=True, passed_only=True)
    assert "route_plan_blocks=2 skipped_failed=1\nmismatch=" in partial


def test_a_folder_of_the_original_goes_on_with_its_scores_unverified(tmp_path, home):
    folder = home / "runs" / "007_old"
    folder.mkdir(parents=True)
    old = {"moves": "banana", "best_score_steps": 1, "last_score_steps": 9, "attempts": 2, "x": 1}
    files = {
        "known_routes.json": json.dumps(
            {"schema": "codex-baba-known-routes-v1", "routes": {"a": old}}
        ),
        "benchmark_active.json": json.dumps({"start_time": 1e9, "world": "pack", "level": "a"}),
        "benchmark_log.md": "# Baba Benchmark Log\n\nold entry\n",
    }
    for name, text in files.items():
        (folder / f"baba_{name}").write_text(text, encoding="utf-8")
    agent = Agent(pack=write_pack(tmp_path / "pack", a=WALK), run_id="007_old")
    assert "active_attempt" in agent.start_benchmark()
    assert "earlier_level=a score_steps=1 unverified\nsolved=0/1" in agent.show_score()
    agent.try_moves(moves="RRR")
    agent.record_pass()
    entry = routes_of(agent)["a"]
    assert (entry["moves"], entry["attempts"], entry["x"]) == ("right*3", 3, 1)
    assert (entry["best_verified"], entry["last_verified"]) == (False, True)
    assert text_of(agent, "benchmark_log.md").startswith(files["benchmark_log.md"])


def stored_route(tmp_path):
    path = tmp_path / "routes.json"
    routes = {"a": {"name": "Walk", "moves": "right*3", "best_score_steps": 3}}
    path.write_text(json.dumps({"schema": "baba-agent-known-routes-v1", "routes": routes}), "utf-8")
    return str(path)


def test_a_replayed_route_is_marked_in_the_score(tmp_path):
    agent, routes = agent_on(tmp_path, "solver", a=WALK, b=WALK), stored_route(tmp_path)
    assert "a: Walk -> right*3 best_score=3 steps" in agent.play_known_route(
        routes=routes, list_routes=True
    )
    assert "moves=right*3 expanded_steps=3" in agent.play_known_route(routes=routes)
    assert agent.play_known_route(routes=routes, level="b").exit_code == 1
    agent.try_moves(moves="right")
    assert "call restart_level" in agent.play_known_route(routes=routes, execute=True)
    agent.restart_level()
    assert "outcome=win" in agent.play_known_route(routes=routes, execute=True)
    assert " replayed" in agent.record_pass()
    assert " replayed" in agent.show_score()


def test_below_solver_stored_routes_are_closed_during_a_scored_attempt(tmp_path):
    agent, routes = agent_on(tmp_path, a=WALK), stored_route(tmp_path)
    assert agent.play_known_route(routes=routes, list_routes=True).exit_code == 0
    assert agent.play_known_route(routes=routes, execute=True).exit_code == 2
    agent.start_benchmark()
    assert agent.play_known_route(routes=routes).exit_code == 2
    agent.try_moves(moves="RRR")
    agent.record_pass()
    assert agent.play_known_route().exit_code == 0
