"""One position, with the facts that every analysis starts from."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cached_property

import msgspec

from puzzlehand.baba.analysis.reach import outer_bound
from puzzlehand.baba.analysis.rule_effects import RuleEffects
from puzzlehand.baba.analysis.stuck import StuckWords
from puzzlehand.baba.analysis.terrain import Terrain, cell_of, neighbours
from puzzlehand.baba.board import Board, Rule, Unit
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.search.goals import Goal, Wording, find_route
from puzzlehand.baba.search.solver import solve
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import Properties
from puzzlehand.core.caller import stop_if_cancelled
from puzzlehand.core.errors import InputError
from puzzlehand.core.solving import Budget, Solution

_MOST_GUESSWORK = 50_000
"""Far less than search_route spends: these searches are many, and have no clock."""


class Survey:
    def __init__(
        self,
        board: Board,
        properties: Properties | None,
        game: BabaGame | None,
        actor: str = "",
        *,
        tells_routes: bool = True,
    ) -> None:
        self.tells_routes = tells_routes
        """Whether what is said of it may hold a route, or the length of one."""
        self.board = board
        self.game = game
        """None for a state file, where nothing can be tried on the simulator."""
        self.terrain = Terrain(board, properties, actor)
        self.effects = RuleEffects(board)
        self.stuck = StuckWords(self.effects)
        self.active = {rule.text: rule for rule in board.rules if not rule.cancelled}
        self._actor = actor
        self._by_noun: dict[str, list[Unit]] = defaultdict(list)
        self._by_word: dict[str | None, list[Unit]] = defaultdict(list)
        for unit in board.units:
            self._by_noun[unit.rule_name].append(unit)
            self._by_word[unit.word].append(unit)

    @cached_property
    def bound(self) -> set[Cell] | None:
        return outer_bound(self.effects, self.terrain.actors)

    def can_stand(self, cell: Cell) -> str:
        """`true`, `false` (proved), or `maybe`."""
        if cell in self.terrain.walk:
            return "true"
        return "false" if self.bound is not None and cell not in self.bound else "maybe"

    def is_out_of_reach(self, unit: Unit) -> bool:
        """Whether the actor can surely never get beside it."""
        return all(self.can_stand(cell) == "false" for cell in neighbours(cell_of(unit)))

    def objects(self, noun: str) -> list[Unit]:
        return self._by_noun[noun]

    def tiles(self, word: str) -> list[Unit]:
        return self._by_word[word]

    def attempt(self, rule: str, wording: Wording, states: int) -> Solution:
        """A short search for a way to make or break a rule; `budget` where none can be run."""
        stop_if_cancelled()
        if self.game is not None:
            goal = Goal(words=rule, wording=wording)
            budget = Budget(seconds=None, states=states, threads=1)
            with suppress(InputError):
                return find_route(
                    self.game, goal, budget, progress=_go_on, most_guesswork=_MOST_GUESSWORK
                ).solution
        return Solution("budget")

    def win_as_it_stands(self, states: int) -> str | None:
        """A route that passes with no rule change, if a short search finds one."""
        if self.game is None or self.game.unsimulated_words:
            return None
        budget = Budget(seconds=None, states=states, threads=1)
        return solve(self.game, None, budget, _go_on, max_rule_changes=0).route

    def supposing(self, removed: Collection[str] = (), added: Iterable[Rule] = ()) -> Terrain:
        """The terrain if these rules went and those came, with every unit where it is."""
        stop_if_cancelled()
        kept = [rule for rule in self.board.rules if rule.text not in removed]
        board = msgspec.structs.replace(self.board, rules=(*kept, *added))
        return Terrain(board, None, self._actor)


def _go_on(states: int) -> None:
    stop_if_cancelled()
