"""Reading a scorecard's JSON, and naming agents."""

import json
import shlex
import sys
from pathlib import Path

import psutil

from tests.bench.plain_agent import ANSWER

ROOT = Path(__file__).parents[2]
PLAIN_AGENT = Path(__file__).with_name("plain_agent.py")


def trials(card):
    return [trial for level in card["levels"] for trial in level["trials"]]


def column(card, key):
    return [trial[key] for trial in trials(card)]


def python_agent(*arguments):
    return ["--agent-command", shlex.join([sys.executable, *map(str, arguments)])]


def plain_agent(*acts):
    agent = python_agent("-S", PLAIN_AGENT, *acts)
    return ["--assist", "bare", "--http", "0", "--retry-seconds", "0", *agent]


def report(kind, **fields):
    """The act that prints one line of puzzlehand's own format."""
    return "say=" + json.dumps({"kind": kind} | fields)


def log_of(home, card, nth=0):
    return (home / "runs" / column(card, "run_id")[nth] / "agent.log").read_text(encoding="utf-8")


def answers(home, card, nth=0):
    lines = log_of(home, card, nth).splitlines()
    return [json.loads(line.removeprefix(ANSWER)) for line in lines if line.startswith(ANSWER)]


def still_running(mark):
    """The plain agent that was told to `spawn=mark`, and its children."""
    everything = psutil.process_iter(["cmdline"])
    return [process for process in everything if f"spawn={mark}" in (process.info["cmdline"] or ())]
