"""Plays the runs that a release is held to: `python -m tests.release.record stored/VERSION`.

The folder is a home that already holds `packs/`, and any runs from the live backend's stand-ins.
A released one is never recorded again.
"""

import json
import os
import shutil
import sys
from pathlib import Path
from unittest.mock import patch

from tests.release.calls import call, scores_of

# Each run passes its first level after an undo and a restart, and stops inside its second.
PLAY = """
baba set-current-run-id baba_starter --pack starter
baba start-benchmark
baba check-moves right*2 --expect-moved-delta baba:+x
baba undo-moves
baba restart-level --force
baba try-moves right*5,up*2,left
baba record-pass --note 'Go round the wall. 绕过墙'
baba navigate-next
baba start-benchmark
baba try-moves right,up,right

baba set-current-run-id baba_folder --pack packs/baba --assist solver --seed 7
baba start-benchmark
baba check-moves left --expect-rule-added 'flag is win'
baba try-moves wait,undo
baba restart-level --force
baba try-moves left
baba try-moves right,down
baba record-pass --note 'Finish the sentence first.'
baba return-to-map
baba navigate-next
baba try-moves right

snowman set-current-run-id snowman_starter --pack starter
snowman start-benchmark
snowman send-keys up,right*2
snowman undo-moves
snowman restart-level
snowman send-keys right*3
snowman record-pass --note 'Small goes on top.'
snowman navigate-next
snowman start-benchmark
snowman send-keys right*4

snowman set-current-run-id snowman_folder --pack packs/snowman
snowman start-benchmark
snowman send-keys right,undo,reset
snowman send-keys RRDRRRRULL
snowman record-pass --note 'Snow makes it grow.'
snowman navigate-next
snowman send-keys right

bench --name finished --game baba --levels 01,02
bench --name halted --game snowman --levels 01,02 --agent random --max-steps 20 --repeats 2
"""


def record(home):
    os.chdir(home)
    os.environ["PUZZLEHAND_HOME"] = str(home)
    # A run names its pack by an absolute path, which would tie the fixture to one machine.
    with patch("puzzlehand.runs.header.pack_reference", lambda spec, name: name):
        for line in filter(None, PLAY.splitlines()):
            call(line)
    runs = home / "runs"
    shutil.rmtree(runs / "halted.02.2")
    folders = sorted(path for path in runs.iterdir() if "." not in path.name)
    scores = json.dumps({folder.name: scores_of(folder) for folder in folders}, indent=1)
    (home / "scores.json").write_text(scores + "\n", encoding="utf-8")
    for lock in list(runs.rglob("*.lock")):
        lock.unlink()
    for action in runs.glob("*/actions/*.json"):
        action.write_bytes(action.read_bytes().replace(bytes(home), b"."))


if __name__ == "__main__":
    home = Path(__file__).parent.resolve() / sys.argv[1]
    if (home / "scores.json").exists():
        sys.exit(f"{home} is recorded already. Give a new release's folder.")
    record(home)
