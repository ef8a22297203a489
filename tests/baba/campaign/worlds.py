"""Small worlds written in place, and the way through the built-in one."""

import json
from functools import cache

from puzzlehand.baba.packs.folders import open_pack
from tests.generate.depths import shortest_route

WIN = "BABA IS YOU\nFLAG IS WIN\nbaba flag ."
"""Passed by R."""


def becomes(sentence):
    """R completes `LEVEL <sentence>`, and D passes the level."""
    rows = [["BABA", "IS", "YOU"], ["baba", "LEVEL", ".", *sentence.split()], ["flag"]]
    rows.append(["FLAG", "IS", "WIN"])
    return "\n".join(" ".join(row + ["."] * (len(rows[1]) - len(row))) for row in rows)


def write_world(folder, first_level="", **files):
    """It starts on `top`."""
    folder.mkdir(parents=True, exist_ok=True)
    manifest = {"format": 1, "game": "baba", "start": "top", "first_level": first_level}
    (folder / "pack.json").write_text(json.dumps(manifest))
    for stem, text in files.items():
        (folder / f"{stem}.txt").write_text(f"puzzlehand baba 1\n{text}\n")
    return str(folder)


@cache
def shortest(level_id):
    game = open_pack("isles").load(level_id).new_game()
    return shortest_route("baba", game)


def through_the_isles():
    """Each step is where to go, if anywhere, and the route to play there, if any."""
    for level in ("01", "02", "03", "04", "05", "06", "07", "08"):
        yield level, shortest(level)
    yield "09", "RDUURRRRRDD"  # by way of the orb
    yield "10", shortest("10")
    yield "cove", None
    for level in ("c1", "c2", "c3", "c4", "c5", "c6"):
        yield level, shortest(level)
    yield "map", None
    yield "11", shortest("11")
    yield "11", "DDRURDURRD"  # LEVEL IS BABA
    yield None, "ULUUURR"  # who then walks to the map's flag
    for level in ("s1", "s2", "s3"):
        yield level, shortest(level)
