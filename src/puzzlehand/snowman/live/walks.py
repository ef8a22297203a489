"""Walks to other rooms: over the floors of complete rooms, and through their gates."""

from collections import deque

from puzzlehand.core.moves import ARROWS, Move
from puzzlehand.snowman.blueprint import Blueprint
from puzzlehand.snowman.board import GRASS, SNOW, Point
from puzzlehand.snowman.levels.garden import Garden
from puzzlehand.snowman.live.shadow import step_from
from puzzlehand.snowman.save.progress import Progress
from puzzlehand.snowman.save.reconstruction import reconstruct


def walks_to_rooms(garden: Garden, progress: Progress) -> dict[int, list[Move]]:
    """The shortest walk onto the floor of each other room within reach, nearest room first."""
    here = garden.load(str(progress.level))
    if here.layout_coord is None:
        return {}
    floors, passable = _survey(garden, progress)
    player = reconstruct(here, progress.room(progress.level)).boards[0].player
    start = _in_garden(here, player)
    ways: dict[Point, list[Move]] = {start: []}
    walks: dict[int, list[Move]] = {}
    queue = deque([start] if start in passable else [])
    while queue:
        cell = queue.popleft()
        for move in ARROWS:
            if (ahead := step_from(cell, move)) in ways:
                continue
            ways[ahead] = [*ways[cell], move]
            if floors.get(ahead, progress.level) != progress.level:
                walks.setdefault(floors[ahead], ways[ahead])
            if ahead in passable:
                queue.append(ahead)
    return walks


def _survey(garden: Garden, progress: Progress) -> tuple[dict[Point, int], set[Point]]:
    """The room of each free floor cell, and the cells that a walk may pass through."""
    floors: dict[Point, int] = {}
    passable: set[Point] = set()
    for number, level in garden.readable_rooms().items():
        board = reconstruct(level, progress.room(number)).boards[0]
        free = [_in_garden(level, cell) for cell in board.find(GRASS + SNOW)]
        floors |= dict.fromkeys(free, number)
        if board.completed:
            passable.update(free, (_in_garden(level, way.at) for way in level.exits))
    return floors, passable


def _in_garden(level: Blueprint, cell: Point) -> Point:
    x, y = level.layout_coord or (0, 0)
    return x + cell[0], y + cell[1]
