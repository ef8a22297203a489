"""Baba's board and its changes as the reports that the shared tools embed."""

from puzzlehand.baba.board import Board
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.view.board_text import render_board
from puzzlehand.baba.view.changes import Delta, render_delta
from puzzlehand.baba.view.properties import Properties
from puzzlehand.core.report import Report


def properties_on(board: Board, game: BabaGame, backend: str | None) -> Properties:
    """The real game numbers its units its own way, so there they are matched by name and cell."""
    held = game.properties()
    if backend != "live":
        return held
    by_place = {(it.name, it.x, it.y): held.get(it.id, frozenset()) for it in game.units()}
    return {it.id: by_place.get((it.name, it.x, it.y), frozenset()) for it in board.units}


class BoardView(Report, kw_only=True):
    board: Board
    properties: Properties | None
    limit: int

    def text(self) -> str:
        return render_board(self.board, self.properties, self.limit)

    def json_value(self) -> object:
        return self.board


class BoardChanges(Report, kw_only=True):
    delta: Delta
    after: Board
    focus: tuple[str, ...]
    limit: int

    def text(self) -> str:
        return render_delta(self.delta, self.after, self.focus, self.limit)

    def json_value(self) -> object:
        return self.delta.focused(self.focus)
