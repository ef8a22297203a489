"""A room in play as a backend sees it, whether in the simulator or in the real game's save."""

from typing import Self

import msgspec

from puzzlehand.backends.protocol import Place
from puzzlehand.snowman.blueprint import Blueprint
from puzzlehand.snowman.board import BALL_NAMES, SNOWMAN, Ball, Board
from puzzlehand.snowman.game import SnowmanGame
from puzzlehand.snowman.levels.garden import WORLD
from puzzlehand.snowman.save.progress import (
    SNOWMAN_PARTS,
    Entity,
    Progress,
    SavedRoom,
    SavedSnowman,
)
from puzzlehand.snowman.save.reconstruction import reconstruct


def room_id(place: Place) -> int | str:
    """The real game's rooms are numbered; those of other packs go by their ids."""
    return int(place.level) if place.world == WORLD and place.level.isdecimal() else place.level


class Room(msgspec.Struct, frozen=True, kw_only=True):
    id: int | str
    level: Blueprint
    boards: tuple[Board, ...]
    """More than one if the save fits several, the likeliest first."""
    saved: SavedRoom
    """Its entry in the save. The simulator makes one up, which lists every ball."""
    save: Progress | None = None
    warnings: tuple[str, ...] = ()
    frontmost: str | None = None
    """The program that was in front when keys were last sent to the real game."""

    @classmethod
    def of_game(cls, game: SnowmanGame, place: Place) -> Self:
        board = game.board()
        things = [("player", board.player)] + [
            ((SNOWMAN_PARTS if board.at(at) == SNOWMAN else BALL_NAMES)[size], at)
            for at, size in game.balls()
        ]
        snowmen = [at for kind, at in things if kind == "snowman"]
        saved = SavedRoom(
            game.outcome is not None,
            *game.level.start.player,
            {str(key): Entity(kind, *at) for key, (kind, at) in enumerate(things, start=1)},
            [SavedSnowman(index=index, x=x, y=y) for index, (x, y) in enumerate(snowmen)],
        )
        return cls(id=room_id(place), level=game.level, boards=(board,), saved=saved)

    @classmethod
    def of_save(cls, level: Blueprint, save: Progress, number: int) -> Self:
        saved = save.room(number)
        found = reconstruct(level, saved)
        boards, warnings = found.boards, found.warnings
        return cls(id=number, level=level, boards=boards, saved=saved, save=save, warnings=warnings)

    @property
    def board(self) -> Board:
        return self.boards[0]

    @property
    def completed(self) -> bool:
        return self.saved.completed or self.board.completed

    def untouched_balls(self) -> list[Ball]:
        """Those on the board that the save does not list."""
        listed = set(self.saved.balls())
        return [ball for ball in self.board.balls() if ball not in listed]
