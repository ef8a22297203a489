import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import puzzlehand
from puzzlehand import registry
from puzzlehand.cli.main import run
from puzzlehand.core.executors import local_processes
from puzzlehand.core.packs import LevelFile, NewLevel
from puzzlehand.generate import levels
from puzzlehand.generate.levels import generate_levels
from puzzlehand.generate.writing import write_pack
from tests.needs import posix_only
from tests.standins.waiting import wait_until

COMMAND = [sys.executable, "-m", "puzzlehand", "generate"]
FEW = ["--seed", "3", "--count", "4", "--difficulty", "easy"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("game", ["baba", "snowman"])
def test_the_bytes_depend_on_neither_workers_nor_hash_order_nor_count(game, tmp_path):
    done = subprocess.run(
        [*COMMAND, game, *FEW, "--jobs", "2", "--out", tmp_path / "new" / "pack", "--json"],
        env={**os.environ, "PYTHONHASHSEED": "12345"},
        capture_output=True,
        check=True,
    )
    assert (json.loads(done.stdout)["levels"], done.stderr) == (4, b"")
    written = contents(tmp_path / "new" / "pack")
    assert sorted(written) == ["01.txt", "02.txt", "03.txt", "04.txt", "pack.json"]
    with ThreadPoolExecutor(1) as executor:
        more = list(generate_levels(game, 3, 6, "easy", executor))
    assert [written[f"0{n}.txt"] for n in range(1, 5)] == [it.text.encode() for it in more[:4]]


def test_a_repeated_puzzle_is_passed_over(monkeypatch):
    def generate(seed, index, difficulty):
        return NewLevel(LevelFile(str(index)), fingerprint="aabacd"[index])

    monkeypatch.setattr(registry.find_game("baba").generator, "new_level", generate)
    with ThreadPoolExecutor(3) as executor:
        texts = [file.text for file in generate_levels("baba", 0, 4, "easy", executor)]
    assert texts == ["0", "2", "4", "5"]


def test_a_worker_of_another_version_is_refused(monkeypatch):
    monkeypatch.setattr(levels, "VERSION", "0.0.0")
    with pytest.raises(puzzlehand.Error, match="same version"), local_processes(1) as executor:
        list(generate_levels("baba", 0, 1, "easy", executor))


def test_a_worker_that_dies_is_reported():
    with pytest.raises(puzzlehand.Error, match="worker process died"), local_processes(1) as pool:
        pool.submit(os._exit, 1).result()


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_an_interruption_leaves_no_pack_and_no_worker(tmp_path, name):
    arguments = ["baba", "--count", "500", "--difficulty", "hard", "--jobs", "1"]
    with subprocess.Popen(
        [*COMMAND, *arguments, "--out", tmp_path / "pack"], stderr=subprocess.PIPE
    ) as command:
        try:
            family = psutil.Process(command.pid)
            wait_until(lambda: any(it.num_threads() > 1 for it in family.children()))
            children = family.children()
            command.send_signal(getattr(signal, name))
            _, errors = command.communicate(timeout=60)
        finally:
            command.kill()
    wait_until(lambda: not any(map(is_alive, children)))
    assert b"Traceback" not in errors
    assert not (tmp_path / "pack").exists()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("out", [".", "notes.txt", "notes.txt/pack"])
def test_what_is_there_is_never_touched(tmp_path, capsys, out):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    assert run(["generate", "baba", *FEW, "--out", str(tmp_path / out)]) == 2
    assert "Nothing was written" in capsys.readouterr().err
    assert contents(tmp_path) == {"notes.txt": b"mine"}


def test_a_pack_that_cannot_be_finished_leaves_no_level(tmp_path, monkeypatch):
    real_open = Path.open

    def open_until_full(path, *arguments):
        if path.name == "03.txt":
            raise OSError(28, "No space left on device")
        return real_open(path, *arguments)

    monkeypatch.setattr(Path, "open", open_until_full)
    with pytest.raises(puzzlehand.Error, match="No space left"):
        write_pack(tmp_path, "baba", "", [LevelFile("level")] * 4)
    assert list(tmp_path.iterdir()) == []


def test_a_disguised_pack_can_be_played(tmp_path, capsys):
    assert run(["generate", "baba", "--disguise", "starter", "--out", str(tmp_path)]) == 0
    assert "levels=12" in capsys.readouterr().out
    assert run(["replay", str(tmp_path / "01.txt"), "RRRRRUUL", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["outcome"] == "win"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chess", "no game 'chess'"),
        ("baba --count 0", "--count"),
        ("baba --seed -1", "The seed is -1"),
        ("baba --difficulty fiendish", "'easy', 'medium', 'hard'"),
        ("baba --disguise starter --count 3", "--count does not go with --disguise"),
        ("baba --depth 0", "Give 1 to 50"),
        ("baba --depth 4,deep", "such as 10,20,30"),
        ("snowman --depth 100,500", "Give 1 to 120"),
        ("baba --depth 5 --difficulty easy", "--difficulty does not go with --depth"),
        ("baba --disguise nowhere", "no Baba pack 'nowhere'"),
        ("snowman --disguise starter", "no nouns to permute"),
    ],
)
def test_bad_usage_is_one_line_and_writes_nothing(tmp_path, capsys, arguments, message):
    assert run(["generate", *arguments.split(), "--out", str(tmp_path / "pack")]) in (1, 2)
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not (tmp_path / "pack").exists()
