import json
import os
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import puzzlehand
from puzzlehand.bench.agents import sandbox
from tests import needs
from tests.bench.cards import PLAIN_AGENT, ROOT, answers, column, plain_agent


@pytest.fixture
def bubblewrap():
    needs.program("bwrap")
    if not sandbox.is_available():
        needs.missing("bubblewrap may not make a sandbox here", "bwrap")


@pytest.mark.parametrize("sealed", [True, False])
def test_a_sealed_agent_sees_no_run_no_level_and_no_solver(cli, pack, home, bubblewrap, sealed):
    secrets = [
        home / "runs",
        home / "runs/n.01.1/journal.jsonl",
        Path(pack, "a.txt"),
        Path(puzzlehand.__file__),
        ROOT / "native",
        f"/proc/{os.getpid()}/root{pack}/a.txt",
    ]
    agent = plain_agent(*(f"can_read={path}" for path in secrets), "can_solve", "move=right*3")
    options = [] if sealed else ["--unsealed"]
    card = cli.card("--pack", pack, "--levels", "a", "--name", "n", *agent, *options)
    assert answers(home, card) == [not sealed] * 7
    assert (column(card, "status"), card["conditions"]["sealed"]) == (["solved"], sealed)
    assert ("--unsealed" in card["rerun"].split()) != sealed


def test_a_script_beside_the_levels_runs_and_writes(cli, pack, home, bubblewrap, monkeypatch):
    monkeypatch.chdir(pack)
    shutil.copy(PLAIN_AGENT, "agent.py")
    Path("out").mkdir()
    acts = ["can_read=a.txt", "touch=out/note", "move=right*3"]
    command = shlex.join([sys.executable, "agent.py", *acts])
    card = cli.card("--pack", ".", "--levels", "a", "--http", 0, "--agent-command", command)
    assert (column(card, "status"), answers(home, card)) == (["solved"], [False])
    assert Path("out/note").exists()


def test_another_copy_on_the_path_is_hidden(cli, pack, home, tmp_path, bubblewrap, monkeypatch):
    site, checkout = tmp_path / "env/lib/python3.12/site-packages", tmp_path / "checkout"
    origin = site / "puzzlehand-0.1.dist-info/direct_url.json"
    files = [site / "puzzlehand/solver.py", checkout / "src/puzzlehand/bench/x.py"]
    for path in [*files, origin, site / "other.py"]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"url": checkout.as_uri()}), encoding="utf-8")
    monkeypatch.setenv("PATH", str(tmp_path / "env/bin"), prepend=os.pathsep)
    agent = plain_agent(*(f"can_read={it}" for it in [*files, site / "other.py"]), "use=read_state")
    assert answers(home, cli.card("--pack", pack, "--levels", "a", *agent)) == [False, False, True]


def test_where_nothing_can_seal_it_the_score_says_so(cli, pack, monkeypatch):
    monkeypatch.setattr(sandbox, "is_available", lambda: False)
    card = cli.card("--pack", pack, "--levels", "a", *plain_agent("move=right*3"))
    assert (card["conditions"]["sealed"], card["solved"]) == (False, 1)
    assert "notice: The agent is not sealed" in cli.err


def test_a_sealed_bench_does_not_go_on_unsealed(cli, pack, bubblewrap, monkeypatch):
    cli.card("--pack", pack, "--levels", "a", *plain_agent("exit=1"), "--retries", 0, code=3)
    monkeypatch.setattr(sandbox, "is_available", lambda: False)
    assert (cli("bench", "--resume").code != 0, "here it would not be" in cli.err) == (True, True)


@pytest.mark.parametrize(
    ("command", "sealed"),
    [
        ("docker run --rm -i --init --network host -e PUZZLEHAND_MCP_URL my-agent", True),
        ("podman container run -it my-agent", True),
        ("docker run -v /:/host my-agent", False),
        ("docker run --mount=type=bind,src=/,dst=/host my-agent", False),
        ("ssh far-away agent", False),
    ],
)
def test_a_container_is_its_own_seal_unless_it_is_shown_files(command, sealed):
    words = command.split()
    assert (sandbox.runs_elsewhere(words), sandbox.why_unsealed(words) is None) == (True, sealed)


def test_a_bundle_and_the_packs_history_are_hidden(cli, pack, home, bubblewrap, monkeypatch):
    needs.program("git")
    monkeypatch.chdir(Path(pack).parent)
    who = ["-c", "user.name=a", "-c", "user.email=a@b.example"]
    for words in (["init"], ["add", pack], [*who, "commit", "-m", "Add levels"]):
        subprocess.run(["git", *words], check=True, capture_output=True)
    cli.card("--pack", pack, "--name", "base")
    cli("export", "base")
    zipfile.ZipFile("other.zip", "w").close()
    looks = (f"can_read={path}" for path in ("base.zip", ".git", "other.zip"))
    card = cli.card("--pack", pack, "--levels", "a", *plain_agent(*looks, "use=read_state"))
    assert Path("base.zip").exists() and answers(home, card) == [False, False, True]


@pytest.mark.parametrize("command", ["docker compose run agent", "docker exec -i mine agent"])
def test_a_container_that_its_command_does_not_describe_is_not_sealed(command):
    assert sandbox.why_unsealed(command.split()) is not None
