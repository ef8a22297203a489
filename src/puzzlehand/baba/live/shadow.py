"""Keeping a simulator at the real game's position, and filling in what the game leaves unsaid."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from puzzlehand.baba.board import Board, Rule
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.live.level_files import LevelFiles, level_starting_at
from puzzlehand.baba.live.state import Forecast, LiveState
from puzzlehand.backends.shadow import Shadow
from puzzlehand.core.game import Outcome
from puzzlehand.core.hashing import board_hash
from puzzlehand.core.moves import Move, parse_route


class LevelShadow:
    def __init__(self, files: LevelFiles, state: LiveState, route: str, run_folder: Path) -> None:
        """`route` is what the journal has of this attempt."""
        self._files = files
        self._run_folder = run_folder
        self._is_checked = files.level is not None and not files.place.is_map
        self._has_history = False
        self.first_difference: str | None = None
        if files.level is None or not self._is_checked:
            self._adopt(state.board)
            return
        game = files.level.new_game()
        for move in parse_route(route):
            game.step(move)
        self._shadow = Shadow(files.place, game, route, run_folder)
        self._has_history = True
        if state.turn == 0 and not route:
            self.first_difference = self._shadow.compare(state.board.units, "at the start")
        agrees = game.outcome is self._outcome_seen(state.won)
        if not agrees or game.board_hash() != board_hash(state.board.units):
            self._adopt(state.board)

    @property
    def game(self) -> BabaGame:
        return self._shadow.game

    def has_nothing_to_undo(self) -> bool:
        return self._has_history and not self.game.undo_depth

    def forecast(self, move: Move) -> Forecast:
        game = self.game.clone()
        outcome = game.step(move)
        is_certain = self._can_foresee(move) and not game.used_chance
        return Forecast(
            board_hash=game.board_hash() if is_certain else None,
            changes_rules=_sentences(game) != _sentences(self.game),
            outcome=outcome,
            passes=game.level.is_passed_by(outcome),
        )

    def follow(self, move: Move, state: LiveState) -> str | None:
        """Play the move that led to `state`. Returns a line about any difference."""
        difference = None
        if self._can_foresee(move) and not state.auto_turns:
            self._shadow.step(move)
            outcome = self._outcome_seen(state.won)
            difference = self._shadow.compare(state.board.units, f"after {move}", outcome)
            if difference is None:
                return None
        self._adopt(state.board)
        return difference

    def follow_out(self, move: Move, outcome: Outcome) -> str | None:
        """Likewise for a move that left the level, so that only its outcome is known."""
        if not self._can_foresee(move):
            return None
        self._shadow.step(move)
        return self._shadow.compare(self.game.units(), f"after {move}", outcome)

    def explained(self, board: Board) -> Board:
        """No channel says which rules are cancelled, and the exporter only counts conditions."""
        simulated = self.game.board()
        ids = {(unit.name, unit.x, unit.y): unit.id for unit in board.units}
        id_of = {unit.id: ids.get((unit.name, unit.x, unit.y), 0) for unit in simulated.units}

        def explain(rule: Rule) -> Iterator[Rule]:
            alike = [each for each in simulated.rules if _wording(each) == _wording(rule)]
            if rule.unit_ids or not alike:
                cancelled = any(each.cancelled and each.text == rule.text for each in alike)
                yield msgspec.structs.replace(rule, cancelled=cancelled)
                return
            for match in alike:
                spelt_by = tuple(id_of.get(each, 0) for each in match.unit_ids)
                yield msgspec.structs.replace(match, unit_ids=spelt_by)

        order = {
            _wording(rule): index for index, rule in reversed(list(enumerate(simulated.rules)))
        }
        in_order = sorted(board.rules, key=lambda rule: order.get(_wording(rule), len(order)))
        rules = tuple(each for rule in in_order for each in explain(rule))
        return msgspec.structs.replace(board, rules=rules)

    def _can_foresee(self, move: Move) -> bool:
        beyond_history = move is Move.UNDO and not self._has_history and not self.game.undo_depth
        return self._is_checked and not beyond_history

    def _outcome_seen(self, won: bool) -> Outcome | None:
        """The game announces wins alone. Which ending a board has is the simulator's to say."""
        outcome = self.game.outcome
        if outcome in (Outcome.END, Outcome.DONE) and won == self.game.level.is_passed_by(outcome):
            return outcome
        return Outcome.WIN if won else None

    def _adopt(self, board: Board) -> None:
        """Believe the game. The level's file no longer leads here, so a case carries the board."""
        level = level_starting_at(board, self._files.level)
        start = {"width": board.width - 2, "height": board.height - 2, "units": level.units}
        self._shadow = Shadow(self._files.place, level.new_game(), "", self._run_folder, start)
        self._has_history = False


def _sentences(game: BabaGame) -> set[str]:
    return {rule.text for rule in game.rules()}


def _wording(rule: Rule) -> tuple[str, str, str, bool]:
    return rule.subject, rule.verb, rule.effect, rule.base
