"""Baba's tools and words, as the shared tools need them."""

from collections.abc import Sequence
from types import MappingProxyType

from puzzlehand.baba.board import Board
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.view.changes import active_rules, in_force
from puzzlehand.baba.view.properties import has_control
from puzzlehand.backends.guide import BOARD_LOOK, Guide
from puzzlehand.core.moves import Move

_SHIFTS = {
    Move.UP: ("-y", 0, -1),
    Move.RIGHT: ("+x", 1, 0),
    Move.DOWN: ("+y", 0, 1),
    Move.LEFT: ("-x", -1, 0),
}


class BabaGuide(Guide[BabaGame, Board]):
    checker = "check_moves"
    link_status = "app_status"
    looks = MappingProxyType(
        {
            BOARD_LOOK: ("read_state",),
            "suggest": ("suggest_hypotheses", "rule_goal_scan", "spatial_diagnostics"),
            "analyze": ("search_route with analyze",),
            "search": ("search_route",),
        }
    )
    event_names = MappingProxyType(
        {
            "start": "level_start",
            "move": "effect_once",
            "undo": "undoed_after",
            "win": "level_win_after",
        }
    )

    def __init__(self) -> None:
        super().__init__("try_moves")
        self._latest_rules: tuple[object, bytes, tuple[str, ...]] = None, b"", ()

    def checks_to_try(self, game: BabaGame) -> list[dict[str, object]]:
        held = game.properties()
        players = [unit for unit in game.units() if "you" in held.get(unit.id, ())]
        checks: list[dict[str, object]] = []
        for move, (shift, dx, dy) in _SHIFTS.items():
            after = game.clone()
            after.step(move)
            cells = {unit.id: (unit.x, unit.y) for unit in after.units()}
            if names := [it.name for it in players if cells.get(it.id) == (it.x + dx, it.y + dy)]:
                checks.append({"moves": move, "expect_moved_delta": [f"{names[0]}:{shift}"]})
        return checks

    def has_control(self, game: BabaGame) -> bool:
        return has_control(game.rules(), game.properties())

    def rules_in(self, game: BabaGame) -> Sequence[str]:
        # Most moves change no rule, and spelling them out costs several times as much as a move.
        level, sentences, latest = game.level, game.native.sentences(), self._latest_rules
        if level is not latest[0] or sentences != latest[1]:
            self._latest_rules = latest = level, sentences, in_force(game.rules())
        return latest[2]

    def rules_on(self, board: Board) -> list[str]:
        return list(active_rules(board))

    def meanings(self, board: Board) -> dict[str, str]:
        from puzzlehand.baba.meanings import meanings_on

        return meanings_on(board)
