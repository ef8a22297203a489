"""Fresh rooms with a proven par. Rooms are drawn at random until the solver finds one a puzzle.

The same arguments give the same room on any machine: searches are limited by states, not time.
"""

import msgspec

from puzzlehand.core.dice import Dice
from puzzlehand.core.errors import InputError
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.moves import OFFSETS
from puzzlehand.core.packs import Difficulty, LevelFile, NewLevel
from puzzlehand.core.solving import Budget
from puzzlehand.snowman.board import GRASS, SNOW, WALL, Board, Point, distances
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.levels.reader import write_text_level
from puzzlehand.snowman.solver import solve


class _Band(msgspec.Struct, frozen=True, kw_only=True):
    sizes: tuple[Point, ...]
    """Inside the wall ring."""
    floor_cells: range
    snowmen: int
    pushes: range
    """The fewest that finish the room."""
    search_states: range
    """What it takes to prove that. A room that takes few is one where the plain idea works."""


_BANDS = {
    "easy": _Band(
        sizes=((5, 3), (4, 4), (5, 4), (6, 3), (6, 4)),
        floor_cells=range(13, 22),
        snowmen=1,
        pushes=range(5, 10),
        search_states=range(15, 150),
    ),
    "medium": _Band(
        sizes=((5, 5), (6, 4), (7, 4), (6, 5), (7, 5)),
        floor_cells=range(18, 29),
        snowmen=1,
        pushes=range(11, 21),
        search_states=range(300, 5_000),
    ),
    "hard": _Band(
        sizes=((5, 5), (7, 4), (6, 5), (7, 5)),
        floor_cells=range(20, 27),
        snowmen=2,
        pushes=range(18, 41),
        search_states=range(1_500, 15_000),
    ),
}
_PAR_BUDGET = Budget(seconds=None, states=250_000)
# The piles that one snowman may start as; those written twice come twice as often.
_STARTS = ("111", "111", "111", "112", "112", "114", "114", "122", "124", "13", "34", "25", "15")


def new_level(seed: int, index: int, difficulty: Difficulty) -> NewLevel:
    level = generate_level(seed, index, difficulty)
    return NewLevel(LevelFile(write_text_level(level)), _fingerprint(level.start))


def generate_level(seed: int, index: int, difficulty: Difficulty) -> SnowmanLevel:
    if difficulty not in _BANDS:
        raise InputError(f"There is no difficulty {difficulty!r}. Use one of: {', '.join(_BANDS)}.")
    band, dice = _BANDS[difficulty], Dice(f"snowman {seed} {index} {difficulty}")
    while True:
        if (start := _draw_room(band, dice)) and (par := _par_if_a_puzzle(start, band)):
            return SnowmanLevel(
                start=start,
                name=f"{difficulty.capitalize()} {seed}-{index}",
                par=par,
                band=difficulty,
                origin=f"generated (seed {seed}, index {index})",
            )


def _fingerprint(start: Board) -> str:
    """The same for a room that is turned or mirrored, or entered at another cell."""
    columns = tuple(map("".join, zip(*start.cells, strict=True)))
    views = [
        [row[::across] for row in rows[::down]]
        for rows in (start.cells, columns)
        for across in (1, -1)
        for down in (1, -1)
    ]
    return content_hash(min(views))


def _par_if_a_puzzle(start: Board, band: _Band) -> int | None:
    game = SnowmanLevel(start=start).new_game()
    best = solve(game, "pushes", Budget(seconds=None, states=band.search_states.stop))
    if best.route is None or best.states not in band.search_states:
        return None
    game.play(best.route)
    if game.pushes not in band.pushes:
        return None
    game.restart()
    route = solve(game, "moves", _PAR_BUDGET).route
    return len(route) if route else None


def _draw_room(band: _Band, dice: Dice) -> Board | None:
    ground = _draw_ground(band, dice)
    floor = list(ground.find(GRASS + SNOW))
    if len(floor) not in band.floor_cells:
        return None
    if len(distances(ground, floor[0], over=GRASS + SNOW)) < len(floor):
        return None

    piles: dict[Point, str] = {}
    for pile in "".join(dice.pick(_STARTS) for _ in range(band.snowmen)):
        # Of two cells, the one with more ways to push: a ball against a wall rarely gets away.
        free = [point for point in floor if point not in piles]
        piles[max(dice.pick(free), dice.pick(free), key=lambda at: _openness(ground, at))] = pile
    player = dice.pick([point for point in floor if point not in piles])
    return Board(ground.with_cells(piles).cells, player)


def _draw_ground(band: _Band, dice: Dice) -> Board:
    """A lawn with some drifts and hedges, often the same on its left and its right."""
    width, height = dice.pick(band.sizes)
    ring = WALL * (width + 2)
    lawn = Board((ring, *[WALL + GRASS * width + WALL] * height, ring), (0, 0))
    inside = list(lawn.find(GRASS))
    corners = [(x, y) for x in (1, width) for y in (1, height)]
    mirrored = dice.chance(0.5)
    drawn: dict[Point, str] = {}

    def draw(letter: str, centre: Point, reach: Point) -> None:
        for x, y in inside:
            if abs(x - centre[0]) <= reach[0] and abs(y - centre[1]) <= reach[1]:
                drawn[x, y] = drawn[width + 1 - x if mirrored else x, y] = letter

    for _ in range(dice.pick(range(1, 3 + band.snowmen))):
        draw(SNOW, dice.pick(inside), dice.pick([(0, 1), (1, 0), (1, 1), (1, 1), (2, 1), (1, 2)]))
    for _ in range(dice.pick(range(3))):
        draw(WALL, dice.pick(corners), dice.pick([(0, 0), (0, 0), (1, 0), (0, 1), (1, 1)]))
    for _ in range(dice.pick(range(1, 4))):
        draw(WALL, dice.pick(inside), (0, 0))
    return lawn.with_cells(drawn)


def _openness(ground: Board, point: Point) -> int:
    return sum(ground.at((point[0] + dx, point[1] + dy)) != WALL for dx, dy in OFFSETS)
