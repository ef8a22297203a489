"""Plays a run's attempts again, to get the game and the board at any frame."""

from typing import Any

from puzzlehand.backends.campaign import CampaignBackend
from puzzlehand.backends.pack_levels import LevelSource
from puzzlehand.backends.protocol import Position
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.game import Game
from puzzlehand.core.moves import parse_route
from puzzlehand.viewer.timeline import Frame


class LevelReplayer:
    """For a run whose attempts each start from a level's file."""

    game: Game

    def __init__(self, spec: GameSpec[Any, Any], levels: LevelSource, seed: int) -> None:
        self._spec, self._levels, self._seed = spec, levels, seed
        self._frame: Frame | None = None

    def go_to(self, frame: Frame) -> None:
        before, self._frame = self._frame, None
        if before and before.attempt is frame.attempt and before.keys <= frame.keys:
            played = before.keys
        else:
            self.game, played = self._levels(frame.attempt.place).new_game(self._seed), 0
        for move in parse_route(frame.attempt.keys[played : frame.keys].decode(), self._spec.moves):
            self.game.step(move)
        self._frame = frame

    def board(self) -> object:
        assert self._frame is not None
        return self._spec.board_of(self.game, self._frame.attempt.place)


class WorldReplayer:
    """For a campaign, where a map or a level also depends on the progress so far."""

    def __init__(self, world: CampaignBackend[Any, Any]) -> None:
        self._world = world
        self._frame: Frame | None = None

    @property
    def game(self) -> Game:
        game: Game = self._world.game
        return game

    def go_to(self, frame: Frame) -> None:
        before, self._frame = self._frame, None
        if before is None or before.attempt is not frame.attempt:
            self._world.restore(frame.saved)
        # With no board hash, the world stays on a winning move and does not go back to the map.
        self._world.resume(Position(frame.attempt.place, frame.attempt.keys[: frame.keys].decode()))
        self._frame = frame

    def board(self) -> object:
        seen = self._world.observe()
        assert seen is not None
        return seen.board
