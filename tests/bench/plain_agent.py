"""An agent with nothing but a URL and a token. Each argument is one thing to do, in order."""

import http.client
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

SLEEP = [sys.executable, "-c", "import time; time.sleep(600)"]
ANSWER = "answer: "


def call(tool, **arguments):
    url = urlsplit(os.environ["PUZZLEHAND_MCP_URL"])
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    request["params"] = {"name": tool, "arguments": arguments}
    headers = {
        "Authorization": f"Bearer {os.environ['PUZZLEHAND_MCP_TOKEN']}",
        "Content-Type": "application/json",
        "Accept": "application/json, text/event-stream",
    }
    connection = http.client.HTTPConnection(url.netloc)
    connection.request("POST", url.path, json.dumps(request), headers)
    text = json.load(connection.getresponse())["result"]["content"][0]["text"]
    print(text, flush=True)
    return text


def spawn(mark):
    """One child in our own group, and one that leaves it. All three have `mark` in their words."""
    for apart in (False, True):
        subprocess.Popen([*SLEEP, f"spawn={mark}"], start_new_session=apart)
    Path(mark).touch()


def use(words):
    tool, *pairs = words.split()
    call(tool, **dict(pair.split("=") for pair in pairs))


def answer(value):
    print(ANSWER + json.dumps(value), flush=True)


def can_read(path):
    try:
        return bool(list(Path(path).iterdir()) if Path(path).is_dir() else Path(path).read_bytes())
    except OSError:
        return False


def can_solve(_):
    solve = [sys.executable, "-m", "puzzlehand", "solve", "baba:starter/01"]
    answer(subprocess.run(solve, capture_output=True).returncode == 0)


def once(path):
    """Skip the next act, unless this is the first agent to get here."""
    if Path(path).exists():
        del WORDS[0]
    Path(path).touch()


def wait_for(path):
    while not Path(path).exists():
        time.sleep(0.02)


def wait_for_error(transcript):
    while b'"kind":"error"' not in Path(transcript).read_bytes():
        time.sleep(0.02)


def crash_on(word):
    if word in call("read_state"):
        sys.exit(7)


ACTS = {
    "move": lambda moves: call("try_moves", moves=moves),
    "with": lambda name: call("try_moves", moves="right", **{name: "other"}),
    "use": use,
    "spawn": spawn,
    "once": once,
    "wait_for": wait_for,
    "wait_for_error": wait_for_error,
    "touch": lambda path: Path(path).touch(),
    "say": lambda text: print(os.path.expandvars(text), flush=True),
    "replay": lambda path: print(Path(path).read_text(encoding="utf-8"), flush=True),
    "can_read": lambda path: answer(can_read(path)),
    "can_solve": can_solve,
    "prompt": lambda _: answer(sys.stdin.read()),
    "sleep": lambda seconds: time.sleep(float(seconds)),
    "scribble": lambda path: Path(path).write_bytes(b"solved\n"),
    "crash_on": crash_on,
    "hang": lambda _: time.sleep(600),
    "hang_if": lambda path: Path(path).exists() and time.sleep(600),
    "exit": lambda code: sys.exit(int(code)),
}

if __name__ == "__main__":
    WORDS = sys.argv[1:]
    while WORDS:
        act, _, argument = WORDS.pop(0).partition("=")
        ACTS[act](argument)
