"""The easiest levels, for a policy that starts from nothing: make or break one rule, then win."""

from msgspec.structs import replace

from puzzlehand.baba.level import TEXT_PREFIX, BabaLevel, Placement
from puzzlehand.baba.levels.assembly import level_of
from puzzlehand.baba.search.solver import solve
from puzzlehand.core.dice import Dice
from puzzlehand.core.solving import Budget

Point = tuple[int, int]

_SIDES = (5, 6, 6, 7)
_NOUNS = ("baba", "keke", "flag", "rock", "wall", "hedge", "key", "box", "star", "fence")
_PARS = range(5, 15)
_BUDGET = Budget(seconds=None, states=300, threads=1)


def practice_level(seed: int) -> BabaLevel:
    dice = Dice(f"baba practice {seed}")
    draw = dice.pick((_with_a_word_astray, _with_a_word_astray, _with_the_goal_fenced_in))
    while True:
        board = _Draft(dice)
        if not draw(board):
            continue
        level = board.level()
        route = solve(level.new_game(), "moves", _BUDGET).route
        if route and len(route) in _PARS:
            return replace(level, name="Practice", par=len(route), par_proven=True)


class _Draft:
    """Sentences run across; half the levels are then flipped so that they run down."""

    def __init__(self, dice: Dice) -> None:
        self.dice, self.width, self.height = dice, dice.pick(_SIDES), dice.pick(_SIDES)
        self.you, self.goal, self.fence, *_ = dice.shuffled(_NOUNS)
        self.cells: dict[Point, str] = {}
        self.rows = dice.shuffled((1, self.height))
        """The two along the edges."""
        self.write((self.you, "is", "you"), dice.pick((1, self.width - 2)), self.rows[0])

    def write(self, words: tuple[str, ...], x: int, y: int) -> None:
        self.cells |= {(x + step, y): TEXT_PREFIX + word for step, word in enumerate(words)}

    def start_of_a_sentence(self) -> Point:
        return self.dice.pick(range(1, self.width - 1)), self.dice.pick(range(2, self.height))

    def free(self) -> list[Point]:
        points = ((x, y) for x in range(1, self.width + 1) for y in range(1, self.height + 1))
        return [point for point in points if point not in self.cells]

    def scatter(self, *names: str) -> None:
        for name in names:
            self.cells[self.dice.pick(self.free())] = name

    def level(self) -> BabaLevel:
        flip = -1 if self.dice.chance(0.5) else 1
        units = [Placement(name, *point[::flip]) for point, name in self.cells.items()]
        width, height = (self.width, self.height)[::flip]
        return level_of(width, height, sorted(units, key=lambda unit: (unit.x, unit.y)))


def _with_a_word_astray(board: _Draft) -> bool:
    x, y = board.start_of_a_sentence()
    board.write((board.goal, "is", "win"), x, y)
    place = x + board.dice.pick(range(3)), y
    dx, dy = board.dice.pick(((0, 1), (0, -1), (0, 2), (0, -2), (1, 0), (-1, 0), (1, 1), (-1, -1)))
    if (astray := (place[0] + dx, y + dy)) not in board.free():
        return False
    board.cells[astray] = board.cells.pop(place)
    board.scatter(board.you, board.goal)
    return True


def _with_the_goal_fenced_in(board: _Draft) -> bool:
    board.write((board.goal, "is", "win"), board.dice.pick((1, board.width - 2)), board.rows[1])
    board.write((board.fence, "is", "stop"), *board.start_of_a_sentence())
    x, y = board.dice.pick(board.free())
    around = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
    if around & board.cells.keys():
        return False
    board.cells |= dict.fromkeys(sorted(around.intersection(board.free())), board.fence)
    board.cells[x, y] = board.goal
    board.scatter(board.you)
    return True
