"""Keeping a simulator at the real game's position, and filling in what the game leaves unsaid."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from puzzlehand.baba.board import Board, Rule
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.live.state import LiveState
from puzzlehand.baba.live.venue import Venue, level_starting_at
from puzzlehand.backends.shadow import Shadow
from puzzlehand.core.game import Outcome
from puzzlehand.core.hashing import board_hash
from puzzlehand.core.moves import Move, parse_route


class Twin:
    def __init__(self, venue: Venue, state: LiveState, route: str, run_folder: Path) -> None:
        """`route` is what the journal has of this attempt."""
        self._venue = venue
        self._run_folder = run_folder
        self._is_checked = venue.level is not None and not venue.place.is_map
        self._has_history = False
        self.first_difference: str | None = None
        if venue.level is None or not self._is_checked:
            self._adopt(state.board)
            return
        game = venue.level.new_game()
        for move in parse_route(route):
            game.step(move)
        self._shadow = Shadow(venue.place, game, route, run_folder)
        self._has_history = True
        if state.turn == 0 and not route:
            self.first_difference = self._shadow.compare(state.board.units, "at the start")
        if game.board_hash() != board_hash(state.board.units) or self._won != state.won:
            self._adopt(state.board)

    @property
    def game(self) -> BabaGame:
        return self._shadow.game

    def has_nothing_to_undo(self) -> bool:
        return self._has_history and not self.game.undo_depth

    def follow(self, move: Move, state: LiveState) -> str | None:
        """Play the move that led to `state`. Returns a line about any difference."""
        unforeseeable = state.auto_turns or (
            move is Move.UNDO and not self._has_history and not self.game.undo_depth
        )
        difference = None
        if self._is_checked and not unforeseeable:
            self._shadow.step(move)
            difference = self._shadow.compare(state.board.units, f"after {move}", state.won)
            if difference is None:
                return None
        self._adopt(state.board)
        return difference

    def explained(self, board: Board) -> Board:
        """No channel says which rules are cancelled, and the exporter only counts conditions."""
        simulated = self.game.board()
        ids = {(unit.name, unit.x, unit.y): unit.id for unit in board.units}
        id_of = {unit.id: ids.get((unit.name, unit.x, unit.y), 0) for unit in simulated.units}

        def explain(rule: Rule) -> Iterator[Rule]:
            twins = [each for each in simulated.rules if _wording(each) == _wording(rule)]
            if rule.unit_ids or not twins:
                cancelled = any(each.cancelled and each.text == rule.text for each in twins)
                yield msgspec.structs.replace(rule, cancelled=cancelled)
                return
            for twin in twins:
                spelt_by = tuple(id_of.get(each, 0) for each in twin.unit_ids)
                yield msgspec.structs.replace(twin, unit_ids=spelt_by)

        order = {
            _wording(rule): index for index, rule in reversed(list(enumerate(simulated.rules)))
        }
        in_order = sorted(board.rules, key=lambda rule: order.get(_wording(rule), len(order)))
        rules = tuple(each for rule in in_order for each in explain(rule))
        return msgspec.structs.replace(board, rules=rules)

    @property
    def _won(self) -> bool:
        return self.game.outcome is Outcome.WIN

    def _adopt(self, board: Board) -> None:
        """Believe the game. The level's file no longer leads here, so a case carries the board."""
        level = level_starting_at(board, self._venue.level)
        start = {"width": board.width - 2, "height": board.height - 2, "units": level.units}
        self._shadow = Shadow(self._venue.place, level.new_game(), "", self._run_folder, start)
        self._has_history = False


def _wording(rule: Rule) -> tuple[str, str, str, bool]:
    return rule.subject, rule.verb, rule.effect, rule.base
