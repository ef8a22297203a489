"""Faults at random moments. FAULT_KILLS and FAULT_CALLS make the runs longer."""

import errno
import os
import random
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from puzzlehand.cli.main import run
from puzzlehand.runs.run import Run
from puzzlehand.runs.store import RunStore
from tests.playing import Agent, agent_on

PEN = """
BABA IS YOU  .    .    .
WALL IS STOP .    .    .
ROCK IS PUSH .    .    .
wall wall wall wall wall wall
.    rock .    .    .    .
.    .    baba .    rock .
"""


def route_in(folder):
    stored = Run(RunStore(folder))
    stored.catch_up()
    return stored.state.attempt.route


@pytest.fixture
def agent(tmp_path):
    agent = agent_on(tmp_path, "bare", a=PEN)
    agent.start_benchmark()
    return agent


def test_every_acknowledged_move_survives_a_kill(agent):
    chance, folder, route = random.Random(1), agent.run_folder(), ""
    for kill in range(int(os.environ.get("FAULT_KILLS", "6"))):
        command = [sys.executable, "-m", "tests.faults.player", str(kill)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]
        ) as player:
            assert player.stdout.readline() == "ready\n"
            time.sleep(chance.uniform(0, 0.15))
            assert player.poll() is None
            player.kill()
            acknowledged = route + "".join(player.stdout.read().split())
        route = route_in(folder)
        assert route.startswith(acknowledged)
        assert len(route) - len(acknowledged) <= 40  # at most the call that was in flight
    assert route
    assert agent.turn() == len(route)
    assert run(["verify", folder.name]) == 0


def test_eight_processes_and_a_server_lose_and_double_nothing(agent):
    calls = int(os.environ.get("FAULT_CALLS", "2"))
    batches = ["UD", "DU", "LR", "RL", "UL", "LU", "DR", "RD"]

    def command_line(batch):
        command = [sys.executable, "-m", "puzzlehand", "baba", "try-moves", batch]
        for _ in range(calls):
            subprocess.run(command, check=True, capture_output=True)

    with ThreadPoolExecutor(8) as pool:
        others = [pool.submit(command_line, batch) for batch in batches]
        served = 0
        while not all(other.done() for other in others):
            assert agent.try_moves(moves="WW").exit_code == 0
            served += 1
            time.sleep(0.01)
        for other in others:
            other.result()
    route = route_in(agent.run_folder())
    played = Counter(route[index : index + 2] for index in range(0, len(route), 2))
    assert played == dict.fromkeys(batches, calls) | {"WW": served}
    assert run(["verify", agent.run_folder().name]) == 0


def test_processes_that_start_together_make_up_one_run(home):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: Agent().try_moves(moves="wait"), range(4)))
    assert [path.name for path in (home / "runs").glob("0*")] == ["001_baba"]
    assert Agent().turn() == 4


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_disk_that_fills_mid_write_refuses_the_move(agent):
    import resource

    journal = agent.run_folder() / "journal.jsonl"
    before = journal.read_bytes()
    room = len(before) + 150
    done = subprocess.run(
        [sys.executable, "-B", "-m", "puzzlehand", "baba", "try-moves", "left*5"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "The move was refused" in done.stderr
    assert journal.read_bytes() == before


@pytest.mark.parametrize("code", [errno.EROFS, errno.EACCES, errno.ENOSPC])
def test_a_home_that_cannot_be_written_refuses_moves_and_can_still_be_read(
    agent, monkeypatch, code
):
    agent.try_moves(moves="left")
    open_file = Path.open

    def read_only(path, mode="r", *arguments, **options):
        if set(mode) & set("wa+"):
            raise OSError(code, os.strerror(code))
        return open_file(path, mode, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", read_only)
        refused = agent.try_moves(moves="right*2")
        assert (refused.exit_code, os.strerror(code) in refused) == (1, True)
        assert "moves will be refused" in agent.read_state()
        assert agent.cell_of("baba") == (2, 6)
    agent.try_moves(moves="left")
    assert route_in(agent.run_folder()) == "LL"
    assert run(["verify", agent.run_folder().name]) == 0
