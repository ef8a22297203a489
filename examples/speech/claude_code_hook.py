#!/usr/bin/env python3
"""A Claude Code `Stop` hook that speaks each finished reply. Its arguments go to `puzzlehand say`.

It never exits with status 2, which would tell Claude Code to keep going.
"""

import json
import subprocess
import sys


def main() -> None:
    reply = json.load(sys.stdin.buffer).get("last_assistant_message")
    if reply:
        command = ["puzzlehand", "say", "--background", "--no-echo", *sys.argv[1:]]
        subprocess.run(command, input=reply.encode(errors="replace"))


if __name__ == "__main__":
    main()
