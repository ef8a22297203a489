"""Watches a segment key by key, to say exactly what blocked it and how to take it back."""

from collections.abc import Sequence

from puzzlehand.baba.board import Blockage, Board
from puzzlehand.baba.game import BabaGame
from puzzlehand.backends.protocol import Observation
from puzzlehand.core.actions import Action
from puzzlehand.core.moves import Move


class Trail:
    def __init__(self, actions: Sequence[Action], undos: int | None = 0) -> None:
        self.blockages: list[tuple[int, Blockage]] = []
        """With the number of the key, from 1."""
        self.undos = undos
        """How many undos return to the start. None once the segment has gone behind it."""
        self._actions = actions
        self._latest: tuple[int, int, int] | None = None

    def note(self, played: int, seen: Observation[BabaGame, Board]) -> None:
        """Call before each key and after the last, with the number of keys played."""
        depth, board = seen.game.undo_depth, seen.board_hash
        if self._latest:
            played_before, depth_before, board_before = self._latest
            if played == played_before:
                return
            self._count(
                self._actions[played_before], depth != depth_before or board != board_before
            )
        self._latest = played, depth, board
        if played < len(self._actions) and not seen.game.outcome:
            action = self._actions[played]
            if isinstance(action, Move) and action not in (Move.WAIT, Move.UNDO):
                self.blockages += [(played + 1, it) for it in seen.game.explain_block(action)]

    def _count(self, action: Action, changed: bool) -> None:
        if self.undos is None or not changed:
            return
        self.undos += -1 if action is Move.UNDO else 1
        if self.undos < 0 or not isinstance(action, Move):
            self.undos = None
