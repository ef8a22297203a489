import csv

import pytest
from PIL import Image

from puzzlehand.cli.main import run
from puzzlehand.viewer import gif
from tests.viewer.sample_runs import HOSTILE, benched, campaign_played, played, small_pack


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def frame_count(path):
    with Image.open(path) as image:
        return image.n_frames


def test_run_ids_level_names_and_notes_stay_text_in_the_csv(home, tmp_path):
    played(home, "one", pack=small_pack(home, HOSTILE)).record_pass(note="@SUM(1),\n2")
    (home / "runs" / "one").rename(home / "runs" / "=2+2")
    assert run(["view", "--csv", "scores.csv"]) == 0
    with (tmp_path / "scores.csv").open(encoding="utf-8", newline="") as file:
        won, unplayed = csv.DictReader(file)
    assert (won["run_id"], won["name"], won["notes"]) == ("'=2+2", f"'{HOSTILE}", "'@SUM(1),\n2")
    assert (won["total_steps"], won["efficiency"], won["marks"]) == ("3", "1.0", "unproctored")
    assert unplayed["status"] == "unplayed"


def test_a_campaign_is_one_row_of_counts_and_its_gif_shows_its_levels(home, tmp_path):
    campaign_played(home)
    assert run(["view", "--csv", "scores.csv", "--gif", "one.gif"]) == 0
    with (tmp_path / "scores.csv").open(encoding="utf-8", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["wins"], row["total_wins"], row["total_steps"]) == ("1", "3", "2")
    assert frame_count("one.gif") == 4


def test_a_gif_has_a_frame_for_each_move(home):
    agent = played(home, "one")
    agent.navigate_next()
    agent.try_moves(moves="left")
    assert run(["view", "--gif", "all.gif"]) == 0
    assert run(["view", "one", "--gif", "b.gif", "--level", "b", "--theme", "dark"]) == 0
    assert (frame_count("all.gif"), frame_count("b.gif")) == (6, 2)


def test_a_bench_gives_one_gif_of_its_trials():
    benched("best", "solver")
    assert run(["view", "best", "--gif", "bench.gif", "--level", "01"]) == 0
    assert run(["view", "best.01.1", "--gif", "trial.gif"]) == 0
    assert frame_count("bench.gif") == frame_count("trial.gif") == 4


def test_a_long_gif_skips_moves_and_says_so(home, monkeypatch, capsys):
    monkeypatch.setattr(gif, "MOST_FRAMES", 4)
    played(home, "one", "RL" * 20)
    assert run(["view", "--gif", "one.gif"]) == 0
    assert "one move in 10" in capsys.readouterr().out
    assert frame_count("one.gif") == 5


def test_a_saved_page_holds_only_the_runs_named(home, tmp_path):
    played(home, "shown")
    played(home, "secret")
    assert run(["view", "shown", "--out", "page.html"]) == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert '"shown"' in page
    assert "secret" not in page
    assert str(tmp_path) not in page


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["absent", "--out", "x.html"], 1, "Runs there: one, two"),
        (["--out", "level.txt"], 2, "should end in .html"),
        (["--out", ""], 2, "should end in .html"),
        (["--gif", "x.gif"], 2, "A GIF shows one run"),
        (["one", "--gif", "x.gif", "--level", "b"], 1, "It played: a"),
        (["--level", "a"], 2, "go with --gif"),
        (["--out", "x.html", "--port", "0"], 2, "go with no file"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(home, tmp_path, capsys, arguments, code, message):
    played(home, "one")
    played(home, "two")
    assert run(["view", *arguments]) == code
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not any(path.is_file() for path in tmp_path.iterdir())


def test_a_gif_without_the_pack_says_why(home, capsys):
    played(home, "one")
    (home.parent / "pack").rename(home.parent / "moved")
    assert run(["view", "--gif", "x.gif"]) == 1
    assert "no board to draw" in capsys.readouterr().err
