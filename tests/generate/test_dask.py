"""Against a cluster of this process's own, on loopback."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import distributed
import pytest

import puzzlehand
from puzzlehand.cli.main import run
from puzzlehand.core.executors import dask_cluster
from puzzlehand.generate.levels import generate_levels

LOOPBACK = "127.0.0.1"


@pytest.fixture
def start_cluster(monkeypatch, tmp_path):
    # Dask would otherwise learn its own address by routing a socket towards a public one.
    monkeypatch.setattr(distributed.utils, "_get_ip", lambda *_, **__: LOOPBACK)

    def start(workers):
        return distributed.LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=False,
            protocol="tcp://",
            host=LOOPBACK,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
            local_directory=str(tmp_path / "dask"),
        )

    return start


@pytest.mark.parametrize(("option", "kind"), [("--difficulty=easy", "easy"), ("--depth=3", [3])])
def test_a_cluster_makes_the_same_levels(start_cluster, tmp_path, option, kind):
    with start_cluster(2) as cluster:
        settings = ["--seed", "8", "--count", "5", option]
        where = ["--dask", cluster.scheduler_address, "--out", str(tmp_path / "pack")]
        assert run(["generate", "baba", *settings, *where]) == 0
    with ThreadPoolExecutor(1) as executor:
        local = [file.text.encode() for file in generate_levels("baba", 8, 5, kind, executor)]
    assert [path.read_bytes() for path in sorted(tmp_path.glob("pack/*.txt"))] == local


def test_a_cluster_without_workers_is_not_waited_on_for_ever(start_cluster, monkeypatch):
    wait = distributed.Client.wait_for_workers

    def hurried(client, workers, timeout):
        wait(client, workers, timeout / 100)

    monkeypatch.setattr(distributed.Client, "wait_for_workers", hurried)
    with start_cluster(0) as cluster, pytest.raises(puzzlehand.Error, match="has no workers"):
        dask_cluster(cluster.scheduler_address).__enter__()


def test_an_address_where_no_scheduler_listens_is_named():
    with socket.socket() as reserved:
        reserved.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{reserved.getsockname()[1]}"
        with pytest.raises(puzzlehand.Error, match=f"No Dask scheduler answers at {address}"):
            dask_cluster(address, patience=0.2).__enter__()


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(puzzlehand.Error, match=r'pip install "\.\[dask\]"'):
        dask_cluster(f"tcp://{LOOPBACK}:0").__enter__()
