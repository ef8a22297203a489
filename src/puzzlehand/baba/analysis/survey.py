"""One position, with the facts that every analysis starts from."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

import msgspec

from puzzlehand.baba.analysis.pushes import hazard_rules
from puzzlehand.baba.analysis.reach import outer_bound
from puzzlehand.baba.analysis.rule_effects import RuleEffects
from puzzlehand.baba.analysis.stuck import StuckWords
from puzzlehand.baba.analysis.terrain import Terrain, cell_of, neighbours
from puzzlehand.baba.board import Board, Rule, Unit
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import Properties
from puzzlehand.core.caller import stop_if_cancelled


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
        """Not TELE, which is as often the way on."""
        met = set(map(self.terrain.hindrance, self.board.units))
        barriers = self.effects.written({"stop"} | {"shift"} & met)
        return barriers + hazard_rules(self.effects, self.terrain)

    def supposing(self, removed: Collection[str] = (), added: Iterable[Rule] = ()) -> Terrain:
        """The terrain if these rules went and those came, with every unit where it is."""
        stop_if_cancelled()
        kept = [rule for rule in self.board.rules if rule.text not in removed]
        board = msgspec.structs.replace(self.board, rules=(*kept, *added))
        return Terrain(board, None, self._actor)
