"""The simulator as a backend that plays a world."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import deepcopy
from functools import cache

import msgspec

from puzzlehand.baba.board import Board
from puzzlehand.baba.campaign.map_view import MapView, NoRoute
from puzzlehand.baba.campaign.progress import Progress
from puzzlehand.baba.campaign.world import World
from puzzlehand.baba.campaign.world_files import WorldFiles
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.levels.reader import with_warnings
from puzzlehand.backends.campaign import Achievements, Campaign, Saved
from puzzlehand.backends.pack_levels import LevelMissing
from puzzlehand.backends.protocol import Observation, Origin, Place, Position, Route, Step
from puzzlehand.core.actions import Action, Command
from puzzlehand.core.errors import InputError, MoveError
from puzzlehand.core.moves import Move, letter_of


def saved_of(progress: Progress) -> Saved:
    """As it reads back from a journal, so with lists for tuples."""
    return msgspec.json.decode(msgspec.json.encode(progress), type=Saved)


def achievements_of(progress: Progress) -> Achievements:
    return Achievements(*progress.counts, tuple(progress.endings))


def _progress_in(saved: Saved) -> Progress:
    try:
        return msgspec.convert(saved, Progress)
    except msgspec.ValidationError as error:
        raise InputError(f"The journal's progress is damaged: {error}.") from None


class WorldBackend:
    is_external = False
    actions: Collection[Action] = {*Move, Command.RESTART, Command.LEAVE, Command.ENTER}

    def __init__(self, files: WorldFiles, campaign: Campaign, seed: int) -> None:
        self._files = files
        self._campaign = campaign
        self._seed = seed
        self._places = {place.level.lower(): place for place in campaign.places}
        self._warnings = cache(lambda stem: with_warnings(files.read(stem).level).warnings)
        self._saved: Saved = {}
        self._loaded: World | None = None
        self._keys = bytearray()
        """Since the last load."""

    @property
    def game(self) -> BabaGame:
        return self._world.game

    @property
    def place(self) -> Place:
        return self._place_of(self._world.progress.stack[-1])

    @property
    def can_leave(self) -> bool:
        return self._world.can_leave

    def place_in(self, saved: Saved) -> Place:
        return self._place_of("".join(_progress_in(saved).stack[-1:]))

    def within_reach(self) -> dict[Place, bool]:
        return self._view(self._world).within_reach()

    def restore(self, saved: Saved) -> None:
        if self._loaded and self.saved() != saved:
            self._loaded = None
        self._saved = saved

    def saved(self) -> Saved:
        return saved_of(self._world.progress)

    def achieved(self) -> Achievements:
        return achievements_of(self._world.progress)

    def resume(self, position: Position | None) -> None:
        route = position.route if position else ""
        if self._loaded is None or not route.encode().startswith(self._keys):
            self._loaded = None
            self._loaded = World(self._files, _progress_in(self._saved), self._seed)
            self._keys.clear()
        if not (unplayed := route[len(self._keys) :]):
            return
        played = self.game.play(unplayed)
        self._keys[:] = route.encode()
        # Rules that have since been corrected may end it elsewhere, which must save nothing.
        is_same = position and position.board_hash == self.game.board_hash()
        if self.game.outcome and played == len(unplayed) and is_same:
            with self._loading():
                self._world.apply_outcome()

    def control(self) -> AbstractContextManager[object]:
        return nullcontext()

    def observe(self) -> Observation[BabaGame, Board]:
        return Observation(
            backend="sim",
            place=self.place,
            board=self._view(self._world).board,
            game=self.game,
            board_hash=self.game.board_hash(),
            at_start=not self._keys,
            warnings=self._warnings(self._world.progress.stack[-1]),
        )

    def origin(self) -> Origin | None:
        return None

    def act(self, action: Action) -> Step:
        if action is Command.LEAVE:
            self.leave()
            return Step(board_hash=None)
        if ending := self.game.outcome:
            raise MoveError(
                "level_ended", f"The level is over by {ending}. Restart it, or return to the map."
            )
        if action is Command.ENTER:
            self._enter(None)
            return Step(board_hash=None)
        game, move = self.game, Move(action)
        self._keys += letter_of(move).encode()
        if not (outcome := game.step(move)):
            return Step(board_hash=game.board_hash())
        passed = game.level.is_passed_by(outcome) and not self.place.is_map
        left = self.place.level
        with self._loading():
            self._world.apply_outcome()
        return Step(
            board_hash=game.board_hash(),
            outcome=outcome,
            passed=passed,
            evidence="simulator" if passed else None,
            notices=(self._news(left, game),),
        )

    def restart(self) -> None:
        with self._loading():
            self._world.restart()

    def route(self, target: str | None) -> Route:
        """From this map, or from the map of this level."""
        world = self._world
        leaves = not (self.place.is_map or world.game.board().icons)
        if leaves:
            world = World(self._files, deepcopy(world.progress), self._seed)
            world.leave()
        elif world.game.outcome:
            raise NoRoute(f"The map is over by {world.game.outcome}. Restart it, or leave it.")
        route = self._view(world).route(target, "simulator")
        return msgspec.structs.replace(route, leaves_level=leaves)

    def choose(self, target: str | None, passed: Collection[str]) -> Place | None:
        place = self.place
        names = (place.level.lower(), place.key.lower(), place.name.lower())
        stays = target.strip().lower() in names if target else place.key not in passed
        if stays and not place.is_map:
            return place
        if target is None and self.achieved().include(self._campaign.totals):
            return None
        return self.route(target).target

    def enter(self, place: Place) -> None:
        self._enter(place.level)

    def leave(self) -> None:
        with self._loading():
            self._world.leave()

    @property
    def _world(self) -> World:
        if self._loaded is None:
            raise LevelMissing("The world could not be loaded. Restore its files, and call again.")
        return self._loaded

    @contextmanager
    def _loading(self) -> Iterator[None]:
        game = self.game
        try:
            yield
        except LevelMissing:
            self._loaded = None  # half of an outcome may have been applied
            raise
        if self.game is not game:
            self._keys.clear()

    def _enter(self, level: str | None) -> None:
        try:
            with self._loading():
                entered = self._world.enter(level)
        except InputError as error:
            raise MoveError("level_unplayable", f"{error} Nothing changed.") from None
        if not entered:
            raise MoveError("nothing_to_enter", "No open level is under a cursor. Nothing changed.")

    def _view(self, world: World) -> MapView:
        stem, faults = world.progress.stack[-1], self._campaign.faults
        file, secret = self._files.read(stem), self._files.behind_unlinked_icons(stem)
        return MapView(file, world.progress, world.game, self._place_of, faults, secret)

    def _place_of(self, stem: str) -> Place:
        return self._places.get(stem) or Place(self._campaign.places[0].world, stem)

    def _news(self, left: str, ended: BabaGame) -> str:
        if self.game is ended:
            return f"{left} is over by {ended.outcome}, an ending of the game. It is no win."
        wins, clears, orbs = self._world.counts
        became = f" It became {' and '.join(ended.transformed_into)} on its map."
        return (
            f"{left} closed by {ended.outcome}.{became if ended.transformed_into else ''} "
            f"Now on {self.place.level}, with wins={wins} clears={clears} orbs={orbs}."
        )
