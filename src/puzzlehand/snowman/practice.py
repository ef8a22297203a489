"""The easiest rooms, for a policy that starts from nothing: one ball is left to roll into place."""

from msgspec.structs import replace

from puzzlehand.core.dice import Dice
from puzzlehand.core.solving import Budget
from puzzlehand.snowman.board import GRASS, SNOW, WALL, Board
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.solver import solve

_SIDES = (4, 5, 5)
_GROUND = GRASS * 8 + WALL + SNOW
_HEAD, _BODY = "1", "6"
_PARS = range(4, 13)
_BUDGET = Budget(seconds=None, states=1_000, threads=1)


def practice_level(seed: int) -> SnowmanLevel:
    dice = Dice(f"snowman practice {seed}")
    while True:
        level = SnowmanLevel(start=_draw(dice), name="Practice", depth=1)
        route = solve(level.new_game(), "moves", _BUDGET).route
        if route and len(route) in _PARS:
            return replace(level, par=len(route), par_proven=True)


def _draw(dice: Dice) -> Board:
    width, height = dice.pick(_SIDES), dice.pick(_SIDES)
    lawn = ["".join([dice.pick(_GROUND) for _ in range(width)]) for _ in range(height)]
    ring = WALL * (width + 2)
    head = dice.pick(range(2, width)), dice.pick(range(2, height))
    others = [(x, y) for x in range(1, width + 1) for y in range(1, height + 1) if (x, y) != head]
    body, player, *_ = dice.shuffled(others)
    room = Board((ring, *(WALL + row + WALL for row in lawn), ring), player)
    return room.with_cells({head: _HEAD, body: _BODY, player: GRASS})
