"""Run ids, homes, locales and pipes that are not what a command hopes for."""

import os
import subprocess
import sys

import pytest

from tests.inputs.samples import READERS, answer_to, arguments, write_samples
from tests.needs import posix_only
from tests.playing import Agent

COMMAND = [sys.executable, "-m", "puzzlehand"]
TAKING_AN_ID = [
    "baba try-moves right --run-id",
    "baba start-benchmark --run-id",
    "baba set-current-run-id",
    "snowman config-status --set-current-run-id",
    "mcp baba --list-tools --run-id",
    "verify",
    "view --csv @/scores.csv",
    "bench --levels 01 --name",
    "bench --resume",
]
USING_THE_HOME = [
    "baba try-moves right",
    "snowman read-state",
    "baba set-current-run-id one",
    "verify one",
    "view --csv @/scores.csv",
    "bench --levels 01",
    "bench --resume",
]


def written_in(folder):
    return [path for path in folder.rglob("*") if path.is_file() and path.name != ".lock"]


@pytest.mark.parametrize("command", TAKING_AN_ID)
def test_an_id_cannot_leave_the_runs_folder(command, tmp_path):
    for run_id in ("..", "../out", "..\\out", str(tmp_path / "out"), "~", "C:out", "NUL", "con.1"):
        answer = answer_to([*arguments(command, tmp_path), run_id])
        assert answer.exit_code != 0
        assert "cannot name a run" in answer or "There is no run" in answer
    assert not written_in(tmp_path)


def test_nor_can_one_from_the_environment_or_a_config(home, tmp_path, monkeypatch):
    config = tmp_path / "config.json"
    config.write_text('{"current_run_id": "../../out"}', encoding="utf-8")
    assert "cannot name a run" in Agent(config=str(config)).try_moves(moves="right")
    monkeypatch.setenv("BABA_RUN_ID", "../../out")
    assert "cannot name a run" in Agent().try_moves(moves="right")
    assert written_in(tmp_path) == [config]


@pytest.mark.parametrize("command", USING_THE_HOME)
def test_a_home_that_is_a_file_is_named_and_left_alone(command, home, tmp_path):
    home.write_bytes(b"mine")
    answer = answer_to(arguments(command, tmp_path))
    assert (answer.exit_code, f"{home} is a file" in answer) == (1, True), answer
    assert home.read_bytes() == b"mine"


@posix_only
@pytest.mark.parametrize("name", ["baba_config.json", "progress.json"])
def test_chinese_paths_work_in_an_ascii_locale(name, tmp_path):
    folder = write_samples(tmp_path / "我的 游戏")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [*COMMAND, *arguments(READERS[name], folder)],
        env=os.environ | locale | {"PUZZLEHAND_HOME": str(folder / "家")},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")


@posix_only
def test_a_move_is_kept_when_nobody_reads_the_answer():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "baba", "try-moves", "right", "--run-id", "one"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
    assert Agent(run_id="one").turn() == 1
