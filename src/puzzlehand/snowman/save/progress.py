"""`progress.json` as the real game writes it. Unknown keys and entity types are ignored."""

from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.core.files import decode_text, parse_json
from puzzlehand.desktop.watch import WatchedFile
from puzzlehand.snowman.board import BALL_NAMES, LARGE, MEDIUM, SMALL, Ball, Point

SNOWMAN_PARTS = {LARGE: "snowman", MEDIUM: "snowman_middle", SMALL: "snowman_head"}
RETRY_SECONDS = 0.5
"""How long a save may be missing, empty or cut off, as it is while the game rewrites it."""


class Entity(msgspec.Struct, frozen=True):
    type: str = ""
    x: int | None = None
    y: int | None = None
    views: Any = None

    @property
    def kind(self) -> str:
        return self.type.strip().lower()

    @property
    def point(self) -> Point | None:
        return None if self.x is None or self.y is None else (self.x, self.y)


class SavedSnowman(msgspec.Struct, frozen=True, kw_only=True):
    """The types of `index` and `hugged` are not known for sure, and they are only shown."""

    index: Any = 0
    x: int
    y: int
    hugged: Any = False


class SavedRoom(msgspec.Struct, frozen=True, rename="camel"):
    """How a room differs from `levels.txt`: a ball that was never touched may be missing."""

    completed: bool = False
    reset_x: int | None = None
    reset_y: int | None = None
    entities: dict[str, Entity] = {}
    snowmen: list[SavedSnowman] = []

    @property
    def reset_spawn(self) -> Point | None:
        return (
            None if self.reset_x is None or self.reset_y is None else (self.reset_x, self.reset_y)
        )

    def points_of(self, *kinds: str) -> list[Point]:
        return [e.point for e in self.entities.values() if e.kind in kinds and e.point]

    def balls(self) -> list[Ball]:
        """Those that are listed. Any sign of a snowman stands for its three balls."""
        snowmen = {*self.points_of(*SNOWMAN_PARTS.values()), *((s.x, s.y) for s in self.snowmen)}
        loose = [(at, size) for size, name in BALL_NAMES.items() for at in self.points_of(name)]
        built = [(at, size) for at in sorted(snowmen) for size in SNOWMAN_PARTS]
        return built + [(at, size) for at, size in loose if at not in snowmen]

    def ball_ids(self) -> dict[Ball, str]:
        sizes = {
            name: size for names in (BALL_NAMES, SNOWMAN_PARTS) for size, name in names.items()
        }
        entities = self.entities.items()
        return {(e.point, sizes[e.kind]): key for key, e in entities if e.point and e.kind in sizes}


class Progress(msgspec.Struct, frozen=True, rename="camel"):
    level: int
    """The number of the room that the player is in."""
    levels: dict[str, SavedRoom] = {}
    """By room number. Rooms never visited are missing."""
    version: int | None = None
    timestamp: int | float | None = None
    """It can change when nothing else does, and stay when something does."""
    has_been_prompted_to_undo: bool | None = None
    has_been_prompted_to_reset: bool | None = None
    has_been_prompted_to_swipe_stack: bool | None = None
    has_been_prompted_to_swipe_multiple: bool | None = None

    def room(self, number: int) -> SavedRoom:
        return self.levels.get(str(number), SavedRoom())

    def completed_rooms(self) -> list[int]:
        done = (key for key, room in self.levels.items() if room.completed)
        return sorted(int(key) for key in done if key.isdecimal() and len(key) < 10)

    def prompt_history(self) -> dict[str, bool]:
        """The tutorial hints that the game has shown, under the save's own keys."""
        names = zip(self.__struct_fields__, self.__struct_encode_fields__, strict=True)
        shown = {key: getattr(self, name) for name, key in names if "Prompted" in key}
        return {key: value for key, value in shown.items() if value is not None}


def parse_progress(data: bytes, path: Path) -> Progress:
    shapes = Progress, SavedRoom, SavedSnowman, Entity
    return parse_json(decode_text(data, path), path, Progress, any_case=shapes)


def read_progress(path: Path) -> Progress:
    return WatchedFile(path, lambda data: parse_progress(data, path)).read(RETRY_SECONDS)
