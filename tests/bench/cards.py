"""Reading a scorecard's JSON, and naming agents."""

import shlex
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def trials(card):
    return [trial for level in card["levels"] for trial in level["trials"]]


def column(card, key):
    return [trial[key] for trial in trials(card)]


def python_agent(*arguments):
    return ["--agent-command", shlex.join([sys.executable, *map(str, arguments)])]


def plain_agent(*acts):
    script = Path(__file__).with_name("plain_agent.py")
    return ["--assist", "bare", "--http", "0", *python_agent(script, *acts)]
