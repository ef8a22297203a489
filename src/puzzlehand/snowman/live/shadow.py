"""The simulator beside the real game: what a key should do, and whether it did."""

from pathlib import Path

import msgspec

from puzzlehand.backends.protocol import Place
from puzzlehand.backends.shadow import CASES_FOLDER, Shadow
from puzzlehand.core.files import replace_file
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.moves import ARROWS, OFFSETS, Move, parse_route
from puzzlehand.snowman.blueprint import Blueprint
from puzzlehand.snowman.board import GRASS, SNOW, WALL, Board, Point
from puzzlehand.snowman.game import Effect, SnowmanGame
from puzzlehand.snowman.levels.reader import GRID_SUFFIX


class Forecast(msgspec.Struct, frozen=True, kw_only=True):
    board: Board | None = None
    """None if the key should change nothing, or if we cannot tell what it will change."""
    idle: str | None = None
    """Why the key may change nothing. None if it must change something."""
    simulated: bool = False
    """Whether the simulator's rules cover the key. They end at a room's gates and at its win."""


def step_from(point: Point, move: Move) -> Point:
    dx, dy = OFFSETS[ARROWS.index(move)]
    return point[0] + dx, point[1] + dy


class LevelShadow:
    def __init__(
        self, place: Place, level: Blueprint, start: Board, run_folder: Path, route: str = ""
    ) -> None:
        self.game = SnowmanGame(level, _within_the_grid(start))
        for move in parse_route(route):
            self.game.step(move)
        self.board = self.game.board() if route else start
        self._level = level
        self._grid = "\n".join(start.rows()) + "\n"
        self._grid_file = run_folder / CASES_FOLDER / f"{content_hash(self._grid)}{GRID_SUFFIX}"
        case_fields = {"level_file": str(self._grid_file)}
        self._shadow = Shadow(place, self.game, route, run_folder, case_fields)

    def forecast(self, move: Move) -> Forecast:
        if move is Move.UNDO:
            if not self.game.route:  # the real game may remember further back than we do
                return Forecast(idle="nothing to undo")
            return Forecast(board=self._after(move), simulated=True)
        board, ahead = self.board, step_from(self.board.player, move)
        if any(ahead == way.at for way in self._level.exits):
            return Forecast(idle=None if board.completed else "the way out is closed")
        if board.at(board.player) == board.at(ahead) == WALL:
            # In a gate or on a path, where no file says what lies ahead.
            return Forecast(idle="a wall is in the way, or the key only ended a lean")
        if board.completed:
            if board.at(ahead) in (GRASS, SNOW):
                return Forecast(board=Board(board.cells, ahead))
            effect = Effect.WALL_AHEAD if board.at(ahead) == WALL else Effect.SNOWMAN_AHEAD
            return Forecast(idle=effect.why_blocked)
        idle = self.game.preview(move).why_blocked
        return Forecast(board=None if idle else self._after(move), idle=idle, simulated=True)

    def follow(self, move: Move, seen: Board) -> str | None:
        """Play `move`. If the game shows another board, save the case and describe it."""
        self._shadow.step(move)
        self.board = self.game.board()
        difference = self._shadow.compare(seen.units(), f"after {move}")
        if difference:
            replace_file(self._grid_file, self._grid.encode())
        return difference

    def stray_key(self, move: Move, seen: Board) -> Move | None:
        """A key of someone else's, beside `move` or in its place, that would give this board."""
        for other in (*ARROWS, Move.UNDO):
            orders = [(other, move), (move, other), (other,)]
            if any(self._after(*moves) == seen for moves in orders):
                return other
        return None

    def _after(self, *moves: Move) -> Board:
        game = self.game.clone()
        for move in moves:
            game.step(move)
        return game.board()


def _within_the_grid(board: Board) -> Board:
    """The simulator has no paths, so there a player who is on one stands in the nearest hedge."""
    x, y = board.player
    return Board(board.cells, (min(max(x, 0), board.width - 1), min(max(y, 0), board.height - 1)))
