"""Levels right at the limits, and commands to run on them. benchmarks/limits.py times them."""

import random

from puzzlehand.baba.game import TOO_COMPLEX
from puzzlehand.core.limits import MAX_MOVES, MAX_SIDE, MAX_UNITS

_START = ["BABA IS YOU", "FLAG IS WIN", "ROCK IS PUSH", "WALL IS STOP", "baba . ."]
_THINGS = ["KEY", "DOOR", "IS", "OPEN", "SHUT", "#", "#", "rock", "door", "key"]


def _baba(units):
    """The player has the first columns to itself, and things are strewn over the rest."""
    rows = [line.split() + ["."] * (MAX_SIDE - 3) for line in _START]
    rows += [["."] * MAX_SIDE for _ in range(MAX_SIDE - len(rows))]
    rows[-1][0] = "flag"
    room = units - sum(cell != "." for row in rows for cell in row)
    chance = random.Random(0)
    free = [(x, y) for y in range(MAX_SIDE) for x in range(4, MAX_SIDE)]
    for x, y in chance.sample(free, room):
        rows[y][x] = chance.choice(_THINGS)
    return "puzzlehand baba 1\n" + "\n".join(map(" ".join, rows))


def _snowman(balls):
    chance = random.Random(0)
    rows = [chance.choices(".'", k=MAX_SIDE) for _ in range(MAX_SIDE)]
    rows[0][0] = "q"
    free = [(x, y) for y in range(2, MAX_SIDE - 1) for x in range(2, MAX_SIDE - 1)]
    for (x, y), ball in zip(chance.sample(free, balls), "112" * (balls // 3), strict=True):
        rows[y][x] = ball
    hedge = "#" * (MAX_SIDE + 2)
    return "\n".join(["puzzlehand snowman 1", hedge, *(f"#{''.join(row)}#" for row in rows), hedge])


LARGEST = {
    "most playable units": ("baba", lambda: _baba(TOO_COMPLEX - 1)),
    "most units": ("baba", lambda: _baba(MAX_UNITS)),
    "three balls": ("snowman", lambda: _snowman(3)),
    "many balls": ("snowman", lambda: _snowman(MAX_UNITS // 3 * 3)),
}
"""By name: the game, and the level's text."""

_PACING = "DU" * (MAX_MOVES // 2)
_RUN = "--pack @/pack --run-id big --assist solver"
_TOOLS = {
    "baba": [
        "start-benchmark",
        "read-state --json",
        "read-state --image @/board.png --ignore-loop-guard",
        "parse-rules --no-rules-only",
        "spatial-diagnostics --ignore-loop-guard",
        "rank-breakout-targets --ignore-loop-guard",
        "rule-goal-scan --ignore-loop-guard",
        "suggest-hypotheses --ignore-loop-guard",
        "suggest-next-action",
        "search-route --make-rule rock is win --ignore-loop-guard",
        "check-moves down --expect-moved-delta baba:+y",
        f"try-moves {_PACING}",
        "read-state",
        f"undo-moves --allow-multi-step --steps {MAX_MOVES}",
    ],
    "snowman": [
        "start-benchmark",
        "read-state --json",
        "read-state --image @/board.png",
        f"send-keys {_PACING}",
        "read-state",
        f"undo-moves --allow-multi-step --steps {MAX_MOVES}",
    ],
}
COMMANDS = {
    game: [
        f"replay @/pack/big.txt {_PACING}",
        "solve @/pack/big.txt --seconds 1",
        "solve @/pack/big.txt --seconds 1 --optimal moves",
        *(f"{game} {tool} {_RUN}" for tool in tools),
        "verify big",
        "view big --out @/page.html",
    ]
    for game, tools in _TOOLS.items()
}


def write_largest(case, folder):
    (folder / "pack").mkdir()
    (folder / "pack" / "big.txt").write_text(LARGEST[case][1](), encoding="utf-8")
