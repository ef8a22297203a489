"""How long replies are, in characters, along the shortest known route of each official level."""

import json
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from puzzlehand.baba.packs.folders import open_pack
from puzzlehand.baba.view.changes import delta_between
from puzzlehand.core.moves import MOVE_OF
from puzzlehand.registry import find_game
from puzzlehand.runs.workspace import Workspace
from puzzlehand.tools.dispatch import call_tool

DATA = Path(__file__).resolve().parents[2] / "shared/data"
TARGETS = {"eight moves": 300, "a check of eight moves": 400, "read_state": 1300}


def shortest_routes(world: str) -> dict[str, str]:
    lines = (DATA / "baba-replays/solutions.jsonl").read_text(encoding="utf-8").splitlines()
    rows = sorted(map(json.loads, lines), key=lambda row: -len(row["route"]))
    return {
        row["level"].removeprefix(f"{world}/"): row["route"]
        for row in rows
        if row["level"].startswith(f"{world}/")
    }


def true_expectations(game: Any, route: str) -> dict[str, object]:
    """What an agent that foresaw these moves would expect of them. Plays them on `game`."""
    before = game.board()
    game.play(route)
    delta = delta_between(before, game.board())
    return {
        "expect_rule_added": list(delta.rules_added),
        "expect_rule_removed": list(delta.rules_removed),
        "expect_position": [f"{it.after.name}@{it.after.x},{it.after.y}" for it in delta.moved[:1]],
        "allow_no_expectation": True,
    }


def measure(world: str, home: str, sizes: dict[str, list[int]]) -> tuple[int, int]:
    """Returns how many routes won through try_moves, and of how many."""
    folder = str(DATA / "baba-install/Data/Worlds" / world)
    flags = {"home": home, "pack": folder, "run_id": world, "assist": "guided"}
    workspace, pack, routes = (
        Workspace(find_game("baba"), flags),
        open_pack(folder),
        shortest_routes(world),
    )

    def call(what: str, tool: str, **arguments: object) -> Any:
        reply = call_tool(workspace, tool, arguments)
        sizes[what].append(len(reply.render()))
        return reply.report

    won = 0
    for level, route in routes.items():
        eights = [route[start : start + 8] for start in range(0, len(route), 8)]
        words = [",".join(MOVE_OF[letter] for letter in eight) for eight in eights]
        call("navigate_next", "navigate_next", target=level)
        call("read_state", "read_state")
        played = [call("eight moves", "try_moves", moves=moves) for moves in words]
        won += played[-1].after.outcome is not None and not any(it.remaining for it in played)

        call("restart_level", "restart_level")
        game = pack.load(level).new_game()
        for eight, moves in zip(eights, words, strict=True):
            expected = true_expectations(game, eight)
            check = call("a check of eight moves", "check_moves", moves=moves, **expected)
            while check.check == "paused":
                rest = {"action_id": check.result.action_id, "resume": True}
                check = call("a check of eight moves", "check_moves", **rest)
    return won, len(routes)


def main() -> None:
    for world in ("baba", "new_adv"):
        sizes: dict[str, list[int]] = defaultdict(list)
        with tempfile.TemporaryDirectory() as home:
            won, routes = measure(world, home, sizes)
        print(f"{world}: {won} of {routes} routes reach their outcome, sent eight keys at a time")
        for what, target in TARGETS.items():
            print(
                f"  {what}: median {statistics.median(sizes[what]):,.0f} (target: at most "
                f"{target:,}), longest {max(sizes[what]):,}, over {len(sizes[what]):,} replies"
            )


if __name__ == "__main__":
    main()
