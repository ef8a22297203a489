"""Speed of the Baba simulator on one thread: random arrows, reset on an outcome or after 200 turns.

Times are CPU time, the best of three runs. `--levels` also lists every level, slowest first.
"""

import random
import statistics
import sys
import time
from pathlib import Path

import msgspec

from puzzlehand.baba import _native
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.level import Placement
from puzzlehand.baba.levels.metadata import read_level_info
from puzzlehand.baba.levels.reader import read_level
from puzzlehand.core.moves import ARROWS

WORLD = Path(__file__).resolve().parents[2] / "shared/data/baba-install/Data/Worlds/baba"
EPISODE = 200


def seconds(work, *arguments):
    def once():
        start = time.process_time()
        work(*arguments)
        return time.process_time() - start

    return min(once() for _ in range(3))


def core_rate(level, turns=20_000):
    return turns / seconds(_native.play_at_random, BabaGame(level).native, turns, EPISODE, 1)


def python_rate(level, turns=200_000):
    game = BabaGame(level)
    moves = random.Random(1).choices([arrow.value for arrow in ARROWS], k=turns)

    def play():
        played = 0
        for move in moves:
            played += 1
            if game.step(move) or played == EPISODE:
                game.restart()
                played = 0

    return turns / seconds(play)


def in_mid_play(level):
    game = BabaGame(level)
    for move in random.Random(1).choices(ARROWS, k=EPISODE // 2):
        game.step(move)
    return game


def core_clone_time(level, times=5_000):
    return seconds(_native.clone_and_hash, in_mid_play(level).native, times) / times


def python_clone_time(level, times=2_000):
    game = in_mid_play(level)

    def clone_and_hash():
        for _ in range(times):
            game.clone().state_hash()

    return seconds(clone_and_hash) / times


def walled_in(level, copies):
    """The level inside a ring of walls, beside walled-in copies of all its objects but BABA."""
    ring = [
        Placement("wall", x, y)
        for x in range(level.width)
        for y in range(level.height)
        if x in (0, level.width - 1) or y in (0, level.height - 1)
    ]
    scenery = [u for u in level.units if u.name != "baba" and not u.name.startswith("text_")]
    units = [Placement(u.name, u.x + 1, u.y + 1, u.dir) for u in (*level.units, *ring)]
    for copy in range(1, copies + 1):
        left, top = 1 + copy % 5 * level.width, 1 + copy // 5 * level.height
        units += [Placement(u.name, u.x + left, u.y + top, u.dir) for u in scenery]
    return msgspec.structs.replace(
        level,
        width=2 + min(copies + 1, 5) * level.width,
        height=2 + (1 + copies // 5) * level.height,
        units=tuple(sorted(units, key=lambda unit: (unit.x, unit.y))),
    )


def report(what, figure, target=""):
    print(f"{what:<62}{figure:>14}   {target}")


def report_scenery(level):
    plain = walled_in(level, 0)
    copies = next(n for n in range(99) if len(walled_in(level, n).units) >= 10 * len(plain.units))
    for board in (plain, walled_in(level, copies)):
        size = f"{board.width}x{board.height} with {len(board.units):,} units"
        report(f"the same play of 0level, {size}", f"{core_rate(board, 400_000):,.0f}/s")


def main():
    paths = [path for path in sorted(WORLD.glob("*.l")) if not read_level_info(path).is_map]
    levels = {path.stem: read_level(path) for path in paths}
    rates = {stem: core_rate(level) for stem, level in levels.items()}
    slowest = sorted(rates, key=rates.get)
    if "--levels" in sys.argv[1:]:
        for stem in slowest:
            report(f"{stem} {levels[stem].name}", f"{rates[stem]:,.0f}/s")
    median = statistics.median(rates.values())
    report(f"turns, median of {len(levels)} levels", f"{median:,.0f}/s", "target 1,000,000")
    volcano = core_rate(levels["90level"], 400_000)
    report("turns, Volcano (90level)", f"{volcano:,.0f}/s", "target 1,300,000")
    report(f"turns, slowest ({slowest[0]})", f"{rates[slowest[0]]:,.0f}/s", "target 20,000")
    from_python = python_rate(levels["0level"])
    report("game.step() from Python, 0level", f"{from_python:,.0f}/s", "target 500,000")
    for where, timer in (("in the core", core_clone_time), ("from Python", python_clone_time)):
        nanoseconds = 1e9 * statistics.median(map(timer, levels.values()))
        report(f"clone plus hash, median level, {where}", f"{nanoseconds:,.0f} ns", "target 1,000")
    report_scenery(levels["0level"])


if __name__ == "__main__":
    main()
