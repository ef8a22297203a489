"""The command line, in this process, on the current folder as the home."""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout

from puzzlehand.cli.main import run


def call(line, exit_code=0):
    """What the command printed: on stdout if it succeeded, else on both streams."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        found = run(shlex.split(line))
    assert found == exit_code, f"{line}\n{out.getvalue()}{err.getvalue()}"
    return out.getvalue() + (err.getvalue() if exit_code else "")


def answer(line):
    return json.loads(call(f"{line} --json"))


def scores_of(folder):
    if (folder / "bench.json").exists():
        return answer(f"verify {folder.name}")
    header = json.loads((folder / "journal.jsonl").read_bytes().splitlines()[0])
    return answer("{game} show-score --run-id {run_id} --backend {backend}".format(**header))
