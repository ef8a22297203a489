"""A simulator that steps beside the real game, to notice where the two differ."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Generic

import msgspec

from puzzlehand.backends.protocol import GameT, Place
from puzzlehand.core.files import write_json
from puzzlehand.core.game import Outcome, Unit
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.moves import Move, letter_of

CASES_FOLDER = "differences"


class Difference(msgspec.Struct):
    """Replayable: `puzzlehand replay LEVEL ROUTE` reaches the simulator's side of it."""

    format: int
    place: Place
    route: str
    only_in_game: list[str]
    only_in_simulator: list[str]


class Shadow(Generic[GameT]):
    def __init__(
        self,
        place: Place,
        game: GameT,
        route: str,
        run_folder: Path,
        start: Mapping[str, object] | None = None,
    ) -> None:
        """`game` stands where `route` leads from the start of `place`, or else from `start`:
        the fields of a JSON level, which make a saved case its own level file."""
        self.place = place
        self.game = game
        self.route = route
        self._cases = run_folder / CASES_FOLDER
        self._start = start or {}

    def step(self, move: Move) -> None:
        self.game.step(move)
        self.route += letter_of(move)

    def compare(
        self,
        seen: Iterable[Unit],
        when: str,
        outcome: Outcome | msgspec.UnsetType | None = msgspec.UNSET,
    ) -> str | None:
        """Save any difference as a case, and describe it. `outcome` is the game's, if known."""
        real, simulated = _tally(seen), _tally(self.game.units())
        if outcome is not msgspec.UNSET:
            real[f"outcome={outcome}"] += bool(outcome)
            simulated[f"outcome={self.game.outcome}"] += bool(self.game.outcome)
        if real == simulated:
            return None
        case = Difference(
            format=1,
            place=self.place,
            route=self.route,
            only_in_game=sorted((real - simulated).elements()),
            only_in_simulator=sorted((simulated - real).elements()),
        )
        path = self._cases / f"{content_hash(case)}.json"
        write_json(path, {**msgspec.structs.asdict(case), **self._start})
        return (
            f"simulator_differs {when}: the game has {_some(case.only_in_game)} where the "
            f"simulator has {_some(case.only_in_simulator)}. The game is believed. Saved {path}"
        )


def _tally(units: Iterable[Unit]) -> Counter[str]:
    return Counter(f"{unit.name},{unit.x},{unit.y},{unit.dir}" for unit in units)


def _some(entries: list[str]) -> str:
    return " ".join(entries[:3]) + (" ..." if entries[3:] else "") or "nothing"
