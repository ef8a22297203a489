"""The Snowman simulator and solver against their targets. About a minute of CPU."""

import resource
import sys
import time
from collections.abc import Callable
from typing import Any, TypeVar

from puzzlehand.core.solving import Budget, Measure
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.packs import BUILT_IN, open_pack
from puzzlehand.snowman.solver import solve
from tests.snowman.rooms import published_rooms

T = TypeVar("T")
Rooms = list[tuple[dict[str, Any], SnowmanLevel]]


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def cost(level: SnowmanLevel, optimal: Measure | None, budget: Budget) -> int | None:
    """The pushes of the route found, or its moves if those were asked for. It is replayed."""
    game = level.new_game()
    route = solve(game, optimal, budget).route
    if route is None or game.play(route) != len(route) or not game.outcome:
        return None
    return len(route) if optimal == "moves" else game.pushes


def simulator(rooms: Rooms) -> None:
    plays = [
        (level.new_game().native, route) for facts, level in rooms for route in facts["routes"]
    ]
    rounds = 2_000

    def replay() -> int:
        steps = 0
        for _ in range(rounds):
            for core, route in plays:
                steps += core.play(route)
                core.restart()
        return steps

    steps, seconds = timed(replay)
    print(f"simulator: {steps / seconds / 1e6:.0f} million steps a second (target 10)")


def shipped(rooms: Rooms) -> None:
    levels = {facts["id"]: level for facts, level in rooms if facts["group"] == "shipped"}
    runs = {name: timed(cost, level, "pushes", Budget(3)) for name, level in levels.items()}
    fast = {name: seconds for name, (pushes, seconds) in runs.items() if pushes and seconds < 1}
    slowest = max(fast, key=fast.__getitem__)
    print(
        f"push-optimal in under 1 CPU second: {len(fast)} of {len(levels)} (target 29), "
        f"{sum(fast.values()):.2f} s in all; the slowest is {slowest}, {fast[slowest]:.2f} s"
    )
    quick = [timed(cost, level, None, Budget()) for level in levels.values()]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    megabytes /= 1024 if sys.platform == "darwin" else 1
    print(
        f"any solution: {sum(bool(pushes) for pushes, _ in quick)} of {len(levels)} (target 30), "
        f"{sum(seconds for _, seconds in quick):.2f} s in all (target 60), "
        f"process peak so far {megabytes:.0f} MB (target 1024)"
    )


def optima(rooms: Rooms, measure: Measure) -> None:
    listed = [(level, facts[f"optimal_{measure}"]) for facts, level in rooms]
    runs = [
        (*timed(cost, level, measure, Budget()), best, level.name) for level, best in listed if best
    ]
    _, seconds, _, name = max(runs, key=lambda run: run[1])
    print(
        f"listed optima in {measure}: {sum(found == best for found, _, best, _ in runs)} of "
        f"{len(runs)} reproduced (target all); the slowest is {name}, {seconds:.1f} s"
    )


def pars(name: str) -> None:
    pack = open_pack(name)
    levels = [pack.load(level_id) for level_id in pack.level_ids()]
    runs = [(*timed(cost, level, "moves", Budget()), level.par) for level in levels]
    print(
        f"{name} pack: {sum(found == par for found, _, par in runs)} of {len(runs)} pars proven "
        f"(target all); the slowest takes {max(seconds for _, seconds, _ in runs):.2f} s"
    )


def main() -> None:
    rooms = published_rooms()
    simulator(rooms)
    shipped(rooms)
    optima(rooms, "pushes")
    optima(rooms, "moves")
    for name in BUILT_IN:
        pars(name)


if __name__ == "__main__":
    main()
