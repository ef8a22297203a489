import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.bench.cards import ROOT, column, log_of, plain_agent, python_agent, still_running
from tests.needs import posix_only
from tests.standins.waiting import wait_until

ONCE = ["--retries", "0"]


@pytest.mark.parametrize("transport", [[], ["--http", "0"]], ids=["stdio", "http"])
def test_an_mcp_client_plays_a_proctored_trial(cli, pack, home, monkeypatch, transport):
    monkeypatch.setenv("PUZZLEHAND_ASSIST", "solver")  # the flag wins, in the server too
    script = ROOT / "examples" / "bench" / "scripted_agent.py"
    agent = python_agent(script, "{mcp_config}", "left,right*3")
    card = cli.card("--pack", pack, "--levels", "a", "--assist", "bare", *agent, *transport)
    assert (column(card, "status"), column(card, "total_steps")) == (["solved"], [4])
    assert (card["mean_efficiency"], card["conditions"]["proctored"]) == (0.75, True)
    assert "The prompt: Play one level of Baba Is You" in log_of(home, card)
    assert cli("verify", card["conditions"]["run_id"]).code == 0


def test_a_wrong_answer_is_no_fault(cli, pack):
    card = cli.card("--pack", pack, "--jobs", 2, *plain_agent("move=right*3"))
    assert column(card, "status") == ["solved", "unsolved"]


def test_a_damaged_journal_costs_that_level_only(cli, pack, home):
    agent = plain_agent("move=right*3", f"scribble={home / 'runs/n.01.1/journal.jsonl'}")
    card = cli.card("--pack", pack, "--name", "n", "--unsealed", *agent, code=1)
    assert column(card, "status") == ["invalid", "unsolved"]


def test_a_win_stands_if_the_agent_then_crashes(cli, pack):
    card = cli.card("--pack", pack, "--levels", "a", *plain_agent("move=right*3", "exit=1"))
    assert column(card, "status") == ["solved"]


@pytest.mark.parametrize("sealing", [[], ["--unsealed"]])
def test_a_hang_is_ended_with_its_children(cli, pack, tmp_path, time_runs_out, sealing):
    mark = tmp_path / "mark"
    time_runs_out(mark.exists)
    agent = plain_agent("move=right", f"spawn={mark}", "hang")
    card = cli.card("--pack", pack, "--levels", "a", *agent, *sealing)
    assert (column(card, "status"), column(card, "total_steps")) == (["timed_out"], [1])
    assert still_running(mark) == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands us an orphan")
def test_children_do_not_outlive_a_crash(cli, pack, tmp_path):
    mark = tmp_path / "mark"
    agent = [*plain_agent(f"spawn={mark}", "exit=3"), "--retries", 0, "--unsealed"]
    assert column(cli.card("--pack", pack, "--levels", "a", *agent, code=3), "status") == [
        "crashed"
    ]
    assert still_running(mark) == []


def test_the_step_limit_stops_a_list_of_moves_midway(cli, pack, home):
    agent = plain_agent("move=left*2,right*3", "move=right")
    card = cli.card("--pack", pack, "--levels", "a", "--max-steps", 4, *agent)
    assert (column(card, "status"), column(card, "total_steps")) == (["out_of_steps"], [4])
    assert "the level's 4 steps are spent" in log_of(home, card)


def test_the_agent_cannot_choose_another_run(cli, pack, home):
    agent = plain_agent("with=run_id", "with=config", "with=pack", "with=assist")
    card = cli.card("--pack", pack, "--levels", "a", *agent)
    assert (column(card, "status"), column(card, "total_steps")) == (["unsolved"], [0])
    assert log_of(home, card).count("locked to its run") == 4


@posix_only
@pytest.mark.parametrize(("way", "exit_code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_bench_leaves_no_agent_and_resumes(cli, pack, tmp_path, way, exit_code):
    mark, stall = tmp_path / "mark", tmp_path / "stall"
    stall.touch()
    agent = plain_agent("move=right*2", f"spawn={mark}", f"hang_if={stall}")
    with subprocess.Popen(
        [sys.executable, "-m", "puzzlehand", "bench", "--pack", pack, *agent],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        # A shell makes its background jobs ignore SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as bench:
        try:
            wait_until(mark.exists)
            assert len(still_running(mark)) >= 3 and list(tmp_path.glob("puzzlehand-*/trial-*"))
            assert "Another call is using bench" in cli("bench", "--resume").err
        finally:
            bench.send_signal(getattr(signal, way))
        said = bench.communicate()[1]
    assert bench.returncode == exit_code
    assert ("--resume 001_baba_command" in said) == (way == "SIGINT")
    wait_until(lambda: not still_running(mark))
    wait_until(lambda: not list(tmp_path.glob("puzzlehand-*/trial-*")))
    assert "unfinished" in cli("verify", "001_baba_command").out

    stall.unlink()
    card = cli.card("--resume")
    assert " --http 0 " in card["rerun"]
    assert column(card, "status") == ["solved", "unsolved"]
    assert column(card, "total_steps") == [3, 2]  # the first two steps stayed played


@posix_only
def test_a_resumed_command_runs_where_it_began(cli, pack, home, tmp_path, monkeypatch):
    script = tmp_path / "agent"
    script.write_text("#!/bin/sh\npwd -P\n", encoding="utf-8")
    script.chmod(0o755)
    monkeypatch.chdir(tmp_path)
    cli(
        "bench", "--pack", pack, "--levels", "a", "--name", "n", "--agent-command", "./agent", *ONCE
    )
    shutil.rmtree(home / "runs/n.01.1")
    monkeypatch.chdir(pack)
    assert log_of(home, cli.card("--resume", *ONCE, code=3)) == f"{tmp_path.resolve()}\n"


def test_the_prompt_and_paths_arrive_as_plain_arguments(cli, pack, tmp_path, monkeypatch):
    home = tmp_path / "a b; 'c' {prompt} `d`"
    monkeypatch.setenv("PUZZLEHAND_HOME", str(home))
    show = "import json, sys; print(json.dumps([*sys.argv[1:], open(sys.argv[2]).read()]))"
    agent = python_agent("-c", show, "--say={prompt}", "{mcp_config}", "$HOME;x")
    card = cli.card("--pack", pack, "--levels", "a", *agent, *ONCE, code=3)
    prompt, _, untouched, config = json.loads(log_of(home, card))
    assert prompt.startswith("--say=Play one level") and "`rock`" in prompt
    assert untouched == "$HOME;x"
    assert json.loads(config)["mcpServers"]["puzzlehand"]["command"] == sys.executable


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("no-such-agent-program", "not on PATH"),
        ("", "is empty"),
        ("agent 'open", "No closing quotation"),
        (python_agent("-c", "print('{prompt}')")[1], "an argument of its own"),
        (python_agent("{mcp_url}")[1], "add --http"),
    ],
)
def test_a_command_that_could_play_nothing_is_refused(cli, home, command, message):
    cli("bench", "--agent-command", command)
    assert (cli.code, message in cli.err) == (2, True)
    assert not (home / "runs").exists()


def test_jobs_that_would_run_out_of_ports_are_refused(cli, home):
    cli("bench", "--http", "65535", "--jobs", "2", *python_agent("-V"))
    assert (cli.code, "ports beyond 65535" in cli.err) == (2, True)
    assert not (home / "runs").exists()
