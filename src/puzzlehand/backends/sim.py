"""The built-in simulator as a backend, playing the levels of a pack."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Generic

import msgspec

from puzzlehand.backends.pack_levels import LevelSource
from puzzlehand.backends.protocol import (
    BoardT,
    GameT,
    Observation,
    Origin,
    Place,
    Position,
    Route,
    Step,
)
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.actions import Action, Command
from puzzlehand.core.errors import Error, InputError, MoveError
from puzzlehand.core.game import Level
from puzzlehand.core.moves import Move, letter_of


class _Play(msgspec.Struct, Generic[GameT, BoardT]):
    place: Place
    level: Level[GameT]
    game: GameT
    route: bytearray
    seen: Observation[GameT, BoardT] | None = None
    """Kept until the next move, as each call starts by looking at where the last one ended."""


class SimBackend(Generic[GameT, BoardT]):
    is_external = False

    def __init__(
        self,
        spec: GameSpec[GameT, BoardT],
        levels: LevelSource,
        places: Sequence[Place],
        left_out: Mapping[str, Error],
        seed: int,
    ) -> None:
        self.actions: Collection[Action] = {*spec.moves, Command.RESTART, Command.LEAVE}
        self._spec = spec
        self._levels = levels
        self._places = places
        self._left_out = left_out
        self._seed = seed
        self._play: _Play[GameT, BoardT] | None = None

    def resume(self, position: Position | None) -> None:
        if position is None:
            self._play = None
            return
        route = position.route.encode()
        play = self._play
        if play is None or play.place != position.place or not route.startswith(play.route):
            self.enter(position.place)
            play = self._current()
        unplayed = position.route[len(play.route) :]
        while unplayed:
            play.seen = None
            # play() stops at an outcome, which the route may go on to undo.
            unplayed = unplayed[max(1, play.game.play(unplayed[:_REPLAY_CHUNK])) :]
        play.route[:] = route

    def control(self) -> AbstractContextManager[object]:
        return nullcontext()

    def observe(self) -> Observation[GameT, BoardT] | None:
        if (play := self._play) is None:
            return None
        play.seen = play.seen or Observation(
            backend="sim",
            place=play.place,
            board=self._spec.board_of(play.game, play.place),
            game=play.game,
            board_hash=play.game.board_hash(),
            at_start=not play.route,
            warnings=play.level.warnings,
        )
        return play.seen

    def act(self, action: Action) -> Step:
        play = self._current()
        if (ended := play.game.outcome) and play.level.is_passed_by(ended):
            raise MoveError(
                "level_already_complete",
                f"{play.place.level} is already passed. Call record_pass, then navigate_next.",
            )
        if ended and action != Move.UNDO:
            raise MoveError(
                "level_ended", f"The level ended by {ended}, which is no pass. Undo or restart."
            )
        play.seen = None
        outcome = play.game.step(action)
        play.route += letter_of(action).encode()
        passed = outcome is not None and play.level.is_passed_by(outcome)
        return Step(
            board_hash=play.game.board_hash(),
            outcome=outcome,
            passed=passed,
            evidence="simulator" if passed else None,
        )

    def restart(self) -> None:
        play = self._current()
        self._play = _Play(play.place, play.level, play.level.new_game(self._seed), bytearray())

    def origin(self) -> Origin | None:
        return None

    def route(self, target: str | None) -> Route | None:
        return None

    def choose(self, target: str | None, passed: Collection[str]) -> Place | None:
        if target is None:
            return next((place for place in self._places if place.key not in passed), None)
        wanted = _loosely(target)
        for matches in (
            [place for place in self._places if target in (place.level, place.key)],
            [place for place in self._places if wanted == _loosely(place.level)],
            [place for place in self._places if wanted == _loosely(place.name)],
        ):
            if len(matches) == 1:
                return matches[0]
        if cause := self._left_out.get(target):
            raise type(cause)(f"{target} is left out of this run. {cause}")
        unpassed = [place.level for place in self._places if place.key not in passed]
        raise InputError(
            f"This run has no level {target[:80]!r}. Nothing changed. "
            f"Not yet passed: {', '.join(unpassed[:12]) or 'none'}."
        )

    def enter(self, place: Place) -> None:
        level = self._levels(place)
        self._play = _Play(place, level, level.new_game(self._seed), bytearray())

    def leave(self) -> None:
        self._play = None

    def _current(self) -> _Play[GameT, BoardT]:
        if self._play is None:
            raise MoveError("no_level", "No level is open. Call navigate_next to enter one.")
        return self._play


_REPLAY_CHUNK = 5_000


def _loosely(name: str) -> str:
    """So that `3` finds `03`, and `Lucy` finds `lucy`."""
    return name.strip().lower().lstrip("0") if name.strip().isdigit() else name.strip().lower()
