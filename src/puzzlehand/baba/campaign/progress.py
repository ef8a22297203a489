"""All that outlives a load: what the game keeps in a save. Stems are in lower case."""

from typing import NamedTuple

import msgspec

from puzzlehand.baba.blueprint import Surroundings
from puzzlehand.baba.levels.metadata import Gate


class Counts(NamedTuple):
    wins: int
    clears: int
    orbs: int


class Progress(msgspec.Struct):
    """Journals store its changes: add fields, rename none, and never remove a key from a dict."""

    stack: list[str] = []
    """From the outermost map to what is being played."""
    previous: str = ""
    """Where the cursor goes: the level last entered or left."""
    surroundings: Surroundings = Surroundings()
    statuses: dict[str, int] = {}
    """Of levels and maps by their stem, and of paths by `path_key`. They never fall."""
    wins: int = 0
    wins_on: dict[str, int] = {}
    """By map."""
    cleared: list[str] = []
    orbs: int = 0
    orbs_from: list[str] = []
    transforms: dict[str, list[str]] = {}
    """By `transform_key`, the units that an icon has become. None once it has reverted."""
    endings: list[str] = []
    """`end`, `done`, and `win` for the win that ends a world."""

    @property
    def counts(self) -> Counts:
        return Counts(self.wins, len(self.cleared), self.orbs)

    def count_for(self, gate: int, map_stem: str) -> int:
        """How many the player has of what this kind of gate asks for."""
        counts: dict[int, int] = {
            Gate.LEVELS_WON: self.wins,
            Gate.MAPS_CLEARED: len(self.cleared),
            Gate.BONUSES: self.orbs,
            Gate.WINS_ON_THIS_MAP: self.wins_on.get(map_stem, 0),
        }
        return counts.get(gate, 0)

    def raise_status(self, key: str, status: int) -> None:
        self.statuses[key] = max(int(status), self.statuses.get(key, 0))


def path_key(map_stem: str, x: int, y: int) -> str:
    return f"{map_stem},{x},{y}"


def transform_key(map_stem: str, stem: str) -> str:
    return f"{map_stem}/{stem}"
