import os
import select
import subprocess
import sys

from tests.bench.cards import column
from tests.needs import posix_only


def play_in_a_terminal(keys, *options):
    """Returns the exit code."""
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "puzzlehand", "bench", *options]
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, env=os.environ | {"TERM": "xterm"}, **streams) as bench:
        shown = b""
        while bench.poll() is None:
            if select.select([ours], [], [], 0.1)[0]:
                shown += os.read(ours, 65536)
            if keys and b"Enter start" in shown:
                keys = keys[os.write(ours, keys.encode()) :]
    os.close(ours)
    os.close(theirs)
    return bench.returncode


@posix_only
def test_a_person_plays_pauses_resumes_and_gives_up(cli, pack):
    options = ["--pack", pack, "--agent", "human", "--model", "Ada", "--repeats", "2"]
    assert play_in_a_terminal("\rdzdrd\x1b[Cd" + "\rddq", *options) == 3
    assert play_in_a_terminal("\rdd" + "\ran" + "\rn", "--resume") == 0
    card = cli.card("--resume")
    assert (card["agent"], card["conditions"]["assist"]) == ("human Ada", "bare")
    assert column(card, "status") == ["solved", "unsolved", "solved", "unsolved"]
    assert (column(card, "total_steps"), card["verify"]) == ([5, 1, 4, 0], "ok")


def test_a_person_needs_a_terminal(cli, home):
    assert (cli("bench", "--agent", "human").code, "needs a terminal" in cli.err) == (2, True)
    assert not (home / "runs").exists()
