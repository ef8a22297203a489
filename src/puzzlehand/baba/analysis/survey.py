"""One position, with the facts that every analysis starts from."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cached_property

import msgspec

from puzzlehand.baba.analysis.pushes import hazard_rules
from puzzlehand.baba.analysis.reach import outer_bound
from puzzlehand.baba.analysis.rule_effects import RuleEffects
from puzzlehand.baba.analysis.stuck import StuckWords
from puzzlehand.baba.analysis.terrain import Terrain, cell_of, neighbours
from puzzlehand.baba.board import Board, Rule, Unit
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.search.goals import find_route
from puzzlehand.baba.search.request import Request, scoped_goal_of
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import Properties
from puzzlehand.core.caller import stop_if_cancelled
from puzzlehand.core.errors import InputError, Refusal
from puzzlehand.core.solving import Budget, Solution

_MOST_GUESSWORK = 50_000
"""Far less than search_route spends: these searches are many, and have no clock."""


class Trial(msgspec.Struct, frozen=True):
    """A short run of search_route."""

    arguments: dict[str, object]
    solution: Solution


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
        """Whether what is said of it may hold a route, its length, or that one wins."""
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

    def barring_rules(self) -> list[Rule]:
        return self.effects.written({"stop"}) + hazard_rules(self.effects, self.terrain)

    def supposing(self, removed: Collection[str] = (), added: Iterable[Rule] = ()) -> Terrain:
        """The terrain if these rules went and those came, with every unit where it is."""
        stop_if_cancelled()
        kept = [rule for rule in self.board.rules if rule.text not in removed]
        board = msgspec.structs.replace(self.board, rules=(*kept, *added))
        return Terrain(board, None, self._actor)


def try_search(game: BabaGame | None, states: int, **arguments: object) -> Trial:
    """Search as search_route does, so that it finds the same: if need be, with `any_text`."""
    trial = Trial(arguments, Solution("budget"))
    if game is None:
        return trial
    budget = Budget(seconds=None, states=states, threads=1)
    for given in (arguments, arguments | {"any_text": True}):
        stop_if_cancelled()
        with suppress(InputError, Refusal):
            scoped = scoped_goal_of(msgspec.convert(given, Request), game)
            finding = find_route(
                game, scoped.goal, budget, scoped.scope, progress=_go_on, most_guesswork=_MOST_GUESSWORK
            )
            trial = Trial(given, finding.solution)
        if trial.solution.route is not None:
            break
    return trial


def _go_on(states: int) -> None:
    stop_if_cancelled()
