"""Drawing a room at random: its ground, its balls and the player."""

from puzzlehand.core.dice import Dice
from puzzlehand.core.moves import OFFSETS
from puzzlehand.snowman.board import GRASS, SNOW, WALL, Board, Point, distances
from puzzlehand.snowman.generator.bands import Band

# The piles that one snowman may start as; those written twice come twice as often.
_STARTS = ("111", "111", "111", "112", "112", "114", "114", "122", "124", "13", "34", "25", "15")


def draw_room(band: Band, dice: Dice) -> Board | None:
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


def _draw_ground(band: Band, dice: Dice) -> Board:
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
