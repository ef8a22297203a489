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


def spawn(pid_file):
    """One child in our own group, and one that leaves it."""
    children = [subprocess.Popen(SLEEP, start_new_session=apart) for apart in (False, True)]
    pids = [os.getpid(), *(child.pid for child in children)]
    Path(f"{pid_file}.tmp").write_text(json.dumps(pids), encoding="utf-8")
    Path(f"{pid_file}.tmp").replace(pid_file)


def crash_on(word):
    if word in call("read_state"):
        sys.exit(7)


ACTS = {
    "move": lambda moves: call("try_moves", moves=moves),
    "with": lambda name: call("try_moves", moves="right", **{name: "other"}),
    "spawn": spawn,
    "scribble": lambda path: Path(path).write_bytes(b"solved\n"),
    "crash_on": crash_on,
    "hang": lambda _: time.sleep(600),
    "hang_if": lambda path: Path(path).exists() and time.sleep(600),
    "exit": lambda code: sys.exit(int(code)),
}

if __name__ == "__main__":
    for word in sys.argv[1:]:
        act, _, argument = word.partition("=")
        ACTS[act](argument)
