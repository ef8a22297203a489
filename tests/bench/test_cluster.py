"""Against a Dask cluster of this process's own, on loopback."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import distributed
import pytest

from puzzlehand.bench import cluster
from puzzlehand.runs import events
from puzzlehand.runs.journal import Journal
from puzzlehand.runs.transcript import read_transcript
from tests.bench.cards import column, plain_agent, report, still_running
from tests.needs import posix_only
from tests.standins.waiting import wait_until

LOOPBACK = "127.0.0.1"


@pytest.fixture
def start_cluster(monkeypatch, tmp_path):
    # Dask would otherwise learn its own address by routing a socket towards a public one.
    monkeypatch.setattr(distributed.utils, "_get_ip", lambda *_, **__: LOOPBACK)
    return lambda workers: distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        processes=False,
        protocol="tcp://",
        host=LOOPBACK,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
        local_directory=str(tmp_path / "dask"),
    )


def test_workers_need_neither_the_pack_nor_the_home(cli, pack, home, start_cluster, monkeypatch):
    here = cli.card("--pack", pack, "--agent", "random")
    play = cluster.play_to_the_end

    def play_apart(playthrough):
        assert home not in playthrough.trial.folder.parents
        moved = Path(pack).rename(f"{pack} gone")
        play(playthrough)
        moved.rename(pack)

    monkeypatch.setattr(cluster, "play_to_the_end", play_apart)
    with start_cluster(1) as local:
        where = ["--dask", local.scheduler_address, "--jobs", 1]
        there = cli.card("--pack", pack, "--agent", "random", *where)
        assert cli.card("--game", "snowman", "--levels", "01", *where)["solved"] == 1
    assert column(there, "total_steps") == column(here, "total_steps")
    assert (there["verify"], there["conditions"]["proctored"]) == ("ok", True)


def test_a_trial_that_failed_on_a_worker_goes_on_from_its_position(cli, pack, start_cluster):
    with start_cluster(1) as local:
        where = ["--dask", local.scheduler_address, "--retries", 0]
        agent = plain_agent("move=right*2", "exit=1")
        assert cli.card("--pack", pack, *agent, *where, code=3)["statuses"] == {"crashed": 2}
        assert column(cli.card("--resume", *where), "total_steps") == [3, 4]


@posix_only
def test_a_worker_killed_in_mid_trial_loses_and_doubles_nothing(
    cli, pack, home, tmp_path, start_cluster
):
    mark, spend = tmp_path / "mark", report("usage", input_tokens=10, output_tokens=1)
    acts = ["move=right", f"spawn={mark}", f"once={tmp_path / 'x'}", "hang", "move=right*3", spend]
    with start_cluster(0) as local:
        address = local.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        command += ["--host", LOOPBACK, "--nthreads", "1", "--no-dashboard"]
        command += ["--dashboard-address", f"{LOOPBACK}:0", "--local-directory", tmp_path / "dask"]
        apart = os.environ | {"PUZZLEHAND_HOME": "none", "TMPDIR": str(tmp_path)}
        with subprocess.Popen(command, env=apart, stderr=subprocess.DEVNULL) as doomed:

            def replace_the_worker():
                wait_until((tmp_path / "x").exists)
                doomed.send_signal(signal.SIGKILL)
                local.scale(1)

            try:
                local.wait_for_workers(1)
                threading.Thread(target=replace_the_worker, daemon=True).start()
                card = cli.card(
                    "--pack", pack, "--name", "n", "--dask", address, *plain_agent(*acts)
                )
            finally:
                doomed.kill()
    assert (column(card, "status"), column(card, "total_steps")) == (["solved"] * 2, [3, 4])
    assert (card["trial_count"], card["usage"]["input_tokens"]) == (2, 20)
    folder = home / "runs/n.01.1"
    assert sum(isinstance(event, events.Opened) for event, _ in Journal(folder).read()) == 1
    assert [entry.kind for entry in read_transcript(folder)[0]] == ["prompt"]
    wait_until(lambda: not still_running(mark))


@posix_only
def test_ctrl_c_ends_the_agents_on_the_workers(cli, pack, tmp_path, start_cluster):
    mark = tmp_path / "mark"

    def press_ctrl_c():
        wait_until(mark.exists)
        os.kill(os.getpid(), signal.SIGINT)

    with start_cluster(1) as local:
        threading.Thread(target=press_ctrl_c, daemon=True).start()
        agent = plain_agent("move=right", f"spawn={mark}", "hang")
        assert cli("bench", "--pack", pack, "--dask", local.scheduler_address, *agent).code == 130
        wait_until(lambda: not still_running(mark))
