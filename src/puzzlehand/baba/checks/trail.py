"""Watches a segment key by key, to say exactly what blocked it and how to take it back."""

from puzzlehand.baba.board import Blockage, Board
from puzzlehand.baba.game import BabaGame
from puzzlehand.core.actions import Action
from puzzlehand.core.moves import Move
from puzzlehand.tools.segment import Segment

BabaSegment = Segment[BabaGame, Board]


class Trail:
    def __init__(self, undos: int | None = 0) -> None:
        self.blockages: list[tuple[int, Blockage]] = []
        """With the number of the key, from 1."""
        self.undos = undos
        """How many undos return to the start. None once the segment has gone behind it."""
        self._latest: tuple[int, int, int | None] | None = None

    def note(self, segment: BabaSegment) -> None:
        """Call before each key and after the last."""
        played, game = len(segment.keys), segment.game
        now = played, game.undo_depth, segment.board_hash
        if self._latest:
            if played == self._latest[0]:
                return
            self._count(segment.actions[played - 1], changed=now[1:] != self._latest[1:])
        self._latest = now
        if played < len(segment.actions) and not game.outcome:
            action = segment.actions[played]
            if isinstance(action, Move) and action not in (Move.WAIT, Move.UNDO):
                self.blockages += [(played + 1, it) for it in game.explain_block(action)]

    def _count(self, action: Action, *, changed: bool) -> None:
        if self.undos is None or not changed:
            return
        self.undos += -1 if action is Move.UNDO else 1
        if self.undos < 0 or not isinstance(action, Move):
            self.undos = None
