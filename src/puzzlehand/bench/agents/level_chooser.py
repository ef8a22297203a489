"""Where a built-in agent goes next in a campaign: depth first over the maps."""

from collections.abc import Mapping
from typing import Literal

from puzzlehand.backends.campaign import Achievements
from puzzlehand.backends.protocol import Place
from puzzlehand.core.actions import Command


class LevelChooser:
    def __init__(self, *, tries_again: bool) -> None:
        self._tries_again = tries_again
        self._tried: set[Place] = set()
        self._seen: set[Place] = set()
        """The maps visited since the last gain, which may have opened something on any of them."""
        self._achieved = Achievements()

    def next_from(
        self,
        here: Place,
        within_reach: Mapping[Place, bool],
        can_leave: bool,
        achieved: Achievements,
    ) -> Place | Literal[Command.LEAVE] | None:
        """`here` itself to play it, and None when nothing is left."""
        if achieved != self._achieved:
            self._achieved, self._seen = achieved, set()
        if not here.is_map and here not in self._tried:
            self._tried.add(here)
            return here
        self._seen.add(here)
        levels = [it for it, is_won in within_reach.items() if not (it.is_map or is_won)]
        maps = [it for it in within_reach if it.is_map and it not in self._seen]
        if onward := [*(it for it in levels if it not in self._tried), *maps]:
            return onward[0]
        if can_leave:
            return Command.LEAVE
        if not (self._tries_again and self._tried):
            return None
        self._tried, self._seen = set(), set()
        return self.next_from(here, within_reach, can_leave, achieved)
