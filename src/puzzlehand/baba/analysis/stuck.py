"""Words that are of no use under the present rules: jammed in place, or sealed away.

This keeps hints from pointing at them. It is a good guess, where `locks` and `reach` prove.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product

from puzzlehand.baba.analysis.locks import CORNER, HORIZONTAL, LEAVES_BY_ITSELF, VERTICAL, locks_of
from puzzlehand.baba.analysis.rule_effects import RuleEffects
from puzzlehand.baba.analysis.terrain import cell_of, flood, is_inside, neighbours
from puzzlehand.baba.board import Rule, Unit
from puzzlehand.baba.view.places import Cell
from puzzlehand.baba.view.properties import PLAYERS

_AXES = ((1, 0), (0, 1))
_PASS_WALLS = ("swap", "phantom")
_UNLOCKING = (("open", "shut"), ("shut", "open"))


class StuckWords:
    def __init__(self, effects: RuleEffects) -> None:
        self._effects = effects
        self._tiles = [unit for unit in effects.board.units if unit.word]
        self._places: dict[tuple[str, bool], set[Cell] | None] = {}

    def free(self, tiles: Iterable[Unit]) -> list[Unit]:
        return [tile for tile in tiles if tile.id not in self._stuck]

    def can_break(self, rule: Rule) -> bool:
        """Whether one of its tiles could be moved, with something still YOU."""
        return any(it.id not in self._vital for it in self.free(self._effects.tiles_of(rule)))

    def moves_freely(self, word: str) -> bool:
        return self._places_of(word, vital=False) is None

    def can_line_up(self, words: Sequence[str]) -> bool:
        """Whether some row or column could come to read these words, with something still YOU."""
        # Another rule can cross the YOU rule at one tile. A new YOU rule can take its place.
        choices = [words] if words[-1] in PLAYERS else [[word] for word in words]
        return any(
            self._has_line([self._places_of(word, vital=word in shared) for word in words])
            for shared in choices
        )

    def _has_line(self, places: Sequence[set[Cell] | None]) -> bool:
        confined = [(index, cells) for index, cells in enumerate(places) if cells is not None]
        if not confined:
            return True
        anchor, anchor_cells = min(confined, key=lambda each: len(each[1]))
        return any(
            all(
                self._has_room(cell) if cells is None else cell in cells
                for index, cells in enumerate(places)
                for cell in [(x + (index - anchor) * dx, y + (index - anchor) * dy)]
            )
            for x, y in anchor_cells
            for dx, dy in _AXES
        )

    def _has_room(self, cell: Cell) -> bool:
        if self._region is None:
            return is_inside(self._effects.board, cell)
        return cell in self._region

    def _places_of(self, word: str, *, vital: bool) -> set[Cell] | None:
        """Where a tile of this word could come to lie. None for wherever there is room."""
        if (word, vital) not in self._places:
            board = self._effects.board
            tiles = [
                it for it in self._tiles if it.word == word and (vital or it.id not in self._vital)
            ]
            tracks = set(map(self._track, tiles))
            cells = (
                cell
                for x, y in tracks
                for cell in product(
                    [x] if x else range(board.width), [y] if y else range(board.height)
                )
            )
            self._places[word, vital] = (
                None
                if (None, None) in tracks
                else {*map(cell_of, tiles), *filter(self._has_room, cells)}
            )
        return self._places[word, vital]

    def _track(self, tile: Unit) -> tuple[int | None, int | None]:
        """The column and the row that it cannot leave."""
        if tile.id in self._stuck:
            return cell_of(tile)
        locks = (*locks_of(self._effects, tile), self._vital.get(tile.id))
        return tile.x if HORIZONTAL in locks else None, tile.y if VERTICAL in locks else None

    @cached_property
    def _vital(self) -> dict[int, str]:
        """The tiles without which nothing is YOU. They can only slide along their sentence."""
        effects = self._effects
        nouns = {unit.rule_name for unit in effects.having(PLAYERS)}
        rules = [it for it in effects.rules if it.effect in PLAYERS and it.subject in nouns]
        tiles = [it for it in self._tiles if rules and all(it.id in r.unit_ids for r in rules)]
        lock = VERTICAL if len({tile.y for tile in tiles}) == 1 else HORIZONTAL
        return {tile.id: lock for tile in tiles}

    @cached_property
    def _stuck(self) -> set[int]:
        cornered = {it.id for it in self._tiles if CORNER in locks_of(self._effects, it)}
        if (region := self._region) is None:
            return cornered
        return cornered | {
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
        movers = effects.having(LEAVES_BY_ITSELF | {"shift", "tele"})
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
