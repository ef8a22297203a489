"""Calling the product as a user does, and reading its answers."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout

from puzzlehand.cli.main import run
from puzzlehand.core.moves import parse_route
from tests.needs import shared_data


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


def best_route(level, outcome="win"):
    lines = shared_data("baba-replays/solutions.jsonl").read_text(encoding="utf-8").splitlines()
    wanted = f"baba/{level}", outcome
    found = [each for each in map(json.loads, lines) if (each["level"], each["outcome"]) == wanted]
    return parse_route(min((each["route"] for each in found), key=len))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
