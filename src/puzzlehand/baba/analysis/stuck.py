"""Words that are of no use under the present rules: jammed in place, or sealed away.

This keeps hints from pointing at them. It is a good guess, where `locks` and `reach` prove.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from puzzlehand.baba.analysis.locks import LEAVES_BY_ITSELF
from puzzlehand.baba.analysis.rule_effects import RuleEffects
from puzzlehand.baba.analysis.terrain import cell_of, flood, is_inside, neighbours
from puzzlehand.baba.board import Unit
from puzzlehand.baba.view.places import Cell

HAZARDS = ("defeat", "sink", "hot", "melt")
_AXES = ((1, 0), (0, 1))
_PASS_WALLS = ("swap", "tele", "phantom")
_UNLOCKING = (("open", "shut"), ("shut", "open"))


class StuckWords:
    def __init__(self, effects: RuleEffects) -> None:
        self._effects = effects
        self._tiles = [unit for unit in effects.board.units if unit.word]

    def free(self, tiles: Iterable[Unit]) -> list[Unit]:
        return [tile for tile in tiles if tile.id not in self._stuck]

    def can_line_up(self, words: Sequence[str]) -> bool:
        """Whether some row or column could come to read these words."""
        movable = {tile.word for tile in self.free(self._tiles)}
        if movable.issuperset(words):
            return True
        lying: dict[Cell, set[str | None]] = defaultdict(set)
        for tile in self._tiles:
            if tile.id in self._stuck:
                lying[cell_of(tile)].add(tile.word)

        def can_hold(cell: Cell, word: str) -> bool:
            if cell in lying:
                return word in lying[cell]
            return word in movable and (self._region is None or cell in self._region)

        anchor = next(index for index, word in enumerate(words) if word not in movable)
        return any(
            all(
                can_hold((x + (index - anchor) * dx, y + (index - anchor) * dy), word)
                for index, word in enumerate(words)
            )
            for x, y in lying
            for dx, dy in _AXES
        )

    @cached_property
    def _stuck(self) -> set[int]:
        if (region := self._region) is None:
            return set()
        return {
            tile.id
            for tile in filter(self._is_only_pushed, self._tiles)
            if cell_of(tile) in self._solid or region.isdisjoint(neighbours(cell_of(tile)))
        }

    @cached_property
    def _region(self) -> set[Cell] | None:
        """Where anything that pushes could get to. None under rules that respect no wall."""
        effects = self._effects
        if effects.is_wild or any(map(effects.could_exist, _PASS_WALLS)):
            return None
        movers = effects.having(LEAVES_BY_ITSELF | {"shift"})
        return set(flood(map(cell_of, movers), self._is_open))

    def _is_open(self, cell: Cell) -> bool:
        return is_inside(self._effects.board, cell) and cell not in self._solid

    @cached_property
    def _solid(self) -> set[Cell]:
        """Lasting walls, and words that have one of those or an edge beside them on each axis."""
        effects, board = self._effects, self._effects.board
        solid = {cell_of(unit) for unit in board.units if self._is_wall(unit)}
        waiting = set(map(cell_of, filter(self._is_only_pushed, self._tiles)))
        waiting -= set(map(cell_of, effects.having(LEAVES_BY_ITSELF)))
        to_test = list(waiting)
        while to_test:
            x, y = cell = to_test.pop()
            sides = (((x - dx, y - dy), (x + dx, y + dy)) for dx, dy in _AXES)
            if cell in waiting and all(
                any(side in solid or not is_inside(board, side) for side in pair) for pair in sides
            ):
                solid.add(cell)
                waiting.remove(cell)
                to_test += neighbours(cell)
        return solid

    def _is_wall(self, unit: Unit) -> bool:
        effects = self._effects
        if not effects.surely(unit, "stop") or effects.may_move(unit):
            return False
        may = effects.may(unit)
        opens = any(a in may and effects.could_exist(b) for a, b in _UNLOCKING)
        return not opens and "weak" not in may

    def _is_only_pushed(self, tile: Unit) -> bool:
        effects = self._effects
        carried = effects.may_be_carried([cell_of(tile)])
        return not (carried or effects.may(tile) & LEAVES_BY_ITSELF)


def hazard_break_opportunities(effects: RuleEffects) -> list[str]:
    """Hazard rules with a tile that could be moved. Said only once a WIN rule exists."""
    if not any(rule.effect == "win" for rule in effects.rules):
        return []
    stuck = StuckWords(effects)
    return [
        f"{rule.text} (move {tiles[0].name}@({tiles[0].x},{tiles[0].y}))"
        for rule in effects.written(HAZARDS)
        if (tiles := stuck.free(effects.own_tiles(rule)))
    ]
