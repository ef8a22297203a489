"""Calling the product as a user does, and reading its answers."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout

from puzzlehand.cli.main import run


def cli(*words, code=0):
    output = io.StringIO()
    with redirect_stdout(output), redirect_stderr(output):
        found = run([str(word) for word in words])
    assert found == code, output.getvalue()
    return output.getvalue()


def baba(*words, code=0):
    return cli("baba", *words, code=code)


def baba_json(*words, code=0):
    return json.loads(baba(*words, "--json", code=code))


def journal(home, kind):
    text = (home / "runs" / "001_test" / "journal.jsonl").read_text(encoding="utf-8")
    return [event for event in map(json.loads, text.splitlines()) if event["type"] == kind]


def cell_of(name):
    (unit,) = (
        unit
        for unit in baba_json("read-state", "--ignore-loop-guard")["units"]
        if unit["name"] == name
    )
    return unit["x"], unit["y"]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
