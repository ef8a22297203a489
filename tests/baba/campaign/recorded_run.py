"""The players' run of the whole game, and a copy of the world in which all of it can be played.

The test data lacks 50 of the levels. Each gets a file here whose moves give the recorded outcomes,
so the product needs no way to grant one.
"""

import gzip
import json
import shutil
from collections import defaultdict

from puzzlehand.baba.levels.slots import read_slots
from puzzlehand.baba.vocabulary import WORDS
from puzzlehand.core.actions import compact
from puzzlehand.core.moves import parse_route
from tests.baba.levels.game_folder import layer, level_bytes
from tests.needs import shared_data
from tests.playing import Agent


def recorded_steps():
    with gzip.open(shared_data("baba-replays/world-route.jsonl.gz")) as lines:
        return [json.loads(line) for line in lines]


def whole_world(root):
    """Returns the world's folder, and the steps with a route for each."""
    data = shared_data("baba-install/Data")
    folder = root / "copy"
    shutil.copytree(data / "Worlds/baba", folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    shutil.copyfile(data / "values.lua", root / "values.lua")
    steps, absent = recorded_steps(), defaultdict(list)
    for step in steps:
        if step["do"] == "play" and step["route"] is None:
            absent[step["at"]].append(step)
    for stem, plays in absent.items():
        _write(folder, stem, _rows(plays), read_slots(root / "values.lua"))
    return folder, steps


def _rows(plays):
    """Baba walks down to the sentence for a step, and pushes its first word into place."""
    rows = [["text_baba", "text_is", "text_you"], ["baba"]]
    for step in plays:
        words = ["is", step["outcome"]]
        if step["outcome"] == "transform":
            (product,) = step["into"]
            words = ["write" if product.startswith("text_") else "is", product.split("_")[-1]]
        if step.get("bonus"):
            rows += [["orb", "text_orb", "text_is", "text_bonus"], []]
        rows += [[], [None, "text_level", None, *(f"text_{word}" for word in words)]]
        step["route"] = "D" * (len(rows) - 2) + "R"
    return rows


def _write(folder, stem, rows, slots):
    cells = {(x, y): it for y, row in enumerate(rows, 1) for x, it in enumerate(row, 1) if it}
    keys = dict(zip(sorted({*cells.values(), "me"}), slots, strict=False))
    tiles = f"changed={','.join(keys.values())},\n"
    for name, key in keys.items():
        word = WORDS[name.removeprefix("text_")]
        tiles += f"{key}_name={name}\n{key}_type={int(word.type)}\n{key}_argtype=0,2\n"
        tiles += f"{key}_unittype={'text' if name.startswith('text_') else 'object'}\n"
    codes = {cell: slots[keys[name]].code for cell, name in cells.items()}
    (folder / f"{stem}.l").write_bytes(level_bytes(layer(8, len(rows) + 2, codes)))
    (folder / f"{stem}.ld").write_text(f"[general]\nname={stem}\n[tiles]\n{tiles}")


def take(world, step):
    if step["do"] == "play":
        assert world.play(step["route"]) == len(step["route"]), step
    else:
        getattr(world, step["do"])()


def seeds(steps):
    """A seed counts from the load before the step that needs it."""
    return [step.get("seed", 0) for step in (*steps[1:], {})]


def play_as_a_run(folder, steps):
    """One tool call for each step. A run has one seed, and only one step needs it."""
    agent = Agent(pack=str(folder), campaign=True, assist="bare", seed=max(seeds(steps)))
    for step in steps:
        moves = compact(parse_route(step["route"])) if step["do"] == "play" else step["do"]
        answer = agent.try_moves(moves=moves)
        assert answer.exit_code == 0, (step, answer)
    return agent
