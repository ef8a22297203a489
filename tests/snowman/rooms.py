"""Rooms for tests: written in place, or from the shared data."""

import json

from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.levels.grid import parse_grid
from puzzlehand.snowman.levels.reader import read_level
from tests.needs import shared_data


def room(grid):
    """Rows are separated by white space."""
    return SnowmanLevel(start=parse_grid(grid.split(), "room"), name="room")


def published_rooms():
    """Each room's published facts, with its level."""
    folder = shared_data("snowman")
    lines = (folder / "rooms.jsonl").read_text(encoding="utf-8").splitlines()
    rooms = [json.loads(line) for line in lines]
    return [(facts, read_level(folder / "rooms" / f"{facts['id']}.lvl")) for facts in rooms]
