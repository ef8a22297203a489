"""Baba's board and its changes as the reports that the shared tools embed."""


from puzzlehand.baba.board import Board
from puzzlehand.baba.view.board_text import render_board
from puzzlehand.baba.view.delta import Delta, render_delta
from puzzlehand.baba.view.properties import Properties
from puzzlehand.core.report import Report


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
    focus: tuple[str, ...]
    limit: int

    def text(self) -> str:
        return render_delta(self.delta, self.focus, self.limit)

    def json_value(self) -> object:
        return self.delta.focused(self.focus)
