"""The garden's rooms as a run knows them. A room starts on the cell where the player came in."""

import msgspec

from puzzlehand.backends.pack_levels import LevelMissing
from puzzlehand.backends.protocol import Place
from puzzlehand.snowman.board import Board, Point
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.levels.garden import Garden

_PATHS = "path"


def room_place(number: int, level: SnowmanLevel, start: Point | None = None) -> Place:
    return Place(Garden.world, str(number), level.name, level.content_hash(), start=start)


def place_at(number: int, level: SnowmanLevel, player: Point) -> Place:
    """Between rooms the save still names one of them, but no turn is counted there."""
    if level.start.contains(player):
        return room_place(number, level, player)
    return Place(_PATHS, str(number), level.name, is_map=True)


def starting_board(level: SnowmanLevel, player: Point | None) -> Board:
    return Board(level.start.cells, player or level.start.player)


def level_of(garden: Garden, place: Place) -> SnowmanLevel:
    level = garden.load(place.level)
    if level.content_hash() != place.content_hash:
        raise LevelMissing(
            f"Level {place.key} has changed since this run began. Restore the game's levels.txt, "
            "or start another run with set_current_run_id."
        )
    return msgspec.structs.replace(level, start=starting_board(level, place.start))


def ways_in(level: SnowmanLevel) -> set[Point]:
    return {level.start.player, *(cell for way in level.exits for cell in (way.at, way.stand))}
