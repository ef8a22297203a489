"""What a game offers if a pack can be a world: played from its start, by way of its maps."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol

import msgspec

from puzzlehand.backends.protocol import Backend, BoardT, GameT, Place
from puzzlehand.core.actions import Grammar
from puzzlehand.core.errors import Error
from puzzlehand.core.game import Level

Saved = dict[str, Any]
"""A game's own record of progress, as JSON. Keys are added and changed, but never removed."""


class Achievements(msgspec.Struct, frozen=True, omit_defaults=True):
    wins: int = 0
    clears: int = 0
    orbs: int = 0
    endings: tuple[str, ...] = ()

    def include(self, other: "Achievements") -> bool:
        counts = (self.wins, other.wins), (self.clears, other.clears), (self.orbs, other.orbs)
        return all(ours >= theirs for ours, theirs in counts) and {*self.endings} >= {
            *other.endings
        }

    def less(self, other: "Achievements") -> "Achievements":
        return Achievements(
            max(0, self.wins - other.wins),
            max(0, self.clears - other.clears),
            max(0, self.orbs - other.orbs),
            tuple(ending for ending in self.endings if ending not in other.endings),
        )


class Campaign(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a run fixes of its world when it begins."""

    places: list[Place]
    """Each level and map that the links lead to, the first map first."""
    first_level: str = ""
    """Where a new game begins, if not on the first map."""
    faults: dict[str, str] = {}
    """The links that cannot be entered, each `missing`, `unreadable` or `unsupported`."""
    totals: Achievements
    saved: Saved = {}
    """Empty for a new game."""
    save_file: str = ""
    """Where that was copied from."""
    achieved_in_save: Achievements = Achievements()


class CampaignBackend(Backend[GameT, BoardT], Protocol):
    """An outcome moves it on at once. `enter` only goes into a level under the cursor."""

    @property
    def game(self) -> GameT: ...

    @property
    def place(self) -> Place: ...

    @property
    def can_leave(self) -> bool: ...

    def place_in(self, saved: Saved) -> Place:
        """Where that progress has play."""

    def within_reach(self) -> dict[Place, bool]:
        """What the cursor can enter besides the maps beneath, and whether each is completed."""

    def restore(self, saved: Saved) -> None:
        """Give the progress for the next `resume`."""

    def saved(self) -> Saved: ...

    def achieved(self) -> Achievements: ...


class Worlds(Protocol[GameT, BoardT]):
    default_pack: str
    primer: str
    """What an agent must know besides the game's own primer."""
    grammar: Grammar

    def begin(
        self, pack: str, save: Path | None, why_unscored: Callable[[Level[GameT]], str | None]
    ) -> tuple[Campaign, dict[str, Error]]:
        """Also gives the cause of each of the campaign's faults."""

    def open(self, pack: str, campaign: Campaign, seed: int) -> CampaignBackend[GameT, BoardT]:
        """It raises LevelMissing when it needs a file that is no longer the same."""

    def files(self, pack: str, campaign: Campaign) -> list[Path] | None:
        """Checks every file as `open` would. None if any may be a game's own."""


def changes_between(before: Mapping[str, Any], after: Mapping[str, Any]) -> Saved:
    return {
        key: changes_between(before.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in after.items()
        if before.get(key) != value
    }


def with_changes(saved: Mapping[str, Any], changes: Mapping[str, Any]) -> Saved:
    merged = dict(saved)
    for key, value in changes.items():
        is_table = isinstance(value, dict) and isinstance(saved.get(key), dict)
        merged[key] = with_changes(saved[key], value) if is_table else value
    return merged
