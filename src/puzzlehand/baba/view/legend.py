"""The lists under a grid, which give in coordinates what the grid gives as a picture."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.view.grid import Stacks
from puzzlehand.baba.view.places import Cell, facing_name, spans
from puzzlehand.baba.view.properties import PLAYERS, Properties, among
from puzzlehand.baba.view.relevance import facing_matters
from puzzlehand.core.report import capped

_MOST_SPANS = 3
"""Beyond this, scenery such as walls is easier to read from the grid."""
_ALWAYS_PLACED = PLAYERS | {"win", "push", "pull", "tele", "open", "select"}


class Legend:
    def __init__(self, board: Board, properties: Properties, symbols: Mapping[str, str]) -> None:
        self._properties = properties
        self._symbols = symbols
        self._named = {unit.word for unit in board.units}
        self._facing_now, self._facing_later = facing_matters(board, properties)

    def object_lines(self, objects: list[Unit], limit: int) -> Iterator[str]:
        """One line for each name; past `limit`, only the symbols."""
        groups = _grouped(objects, lambda unit: unit.name)
        names, cut = capped(sorted(groups, key=lambda name: self._rank(groups[name])), limit)
        if objects:
            yield "Objects:"
        for name in names:
            alike = _grouped(groups[name], self._traits).items()
            parts = (f"{traits} {self._places(units)}".rstrip() for traits, units in alike)
            yield f"{self._key(groups[name][0])} {'; '.join(parts)}"
        if cut:
            keys = (self._key(units[0]) for name, units in groups.items() if name not in names)
            yield f"... {cut} more, placed with limit=0: {' '.join(keys)}"

    def word_lines(self, words: list[Unit], in_rules: Collection[int], limit: int) -> Iterator[str]:
        """The symbols, and the cells of those tiles that no listed rule places already."""
        if not words:
            return
        usual = Counter(map(self._traits, words)).most_common(1)[0][0]
        yield f"Text {usual}: {' '.join(sorted(set(map(self._key, words))))}"
        marked = [it for it in words if self._traits(it) != usual or it.id in self._facing_now]
        placed = {unit.id for unit in marked}.union(in_rules)
        loose = _grouped((unit for unit in words if unit.id not in placed), _spelling)
        names, cut = capped(sorted(loose), limit)
        if names:
            more = f"; {cut} more, placed with limit=0" if cut else ""
            places = "; ".join(f"{name} {self._places(loose[name])}" for name in names)
            # The original's exporter does not say which tiles spell its rules.
            yield f"{'In no rule' if in_rules else 'Tiles'}: {places}{more}"
        alike = _grouped(marked, lambda unit: f"{_spelling(unit)} {self._traits(unit)}")
        yield from (f"{name} {self._places(alike[name])}" for name in sorted(alike))

    def _rank(self, units: list[Unit]) -> tuple[bool, bool, bool, str]:
        held = frozenset().union(*(self._properties[unit.id] for unit in units))
        return "you" not in held, "win" not in held, not held, units[0].name

    def _key(self, unit: Unit) -> str:
        return f"{self._symbols[unit.name]}={_spelling(unit)}"

    def _traits(self, unit: Unit) -> str:
        traits = sorted(self._properties[unit.id])
        return f"[{', '.join(traits if unit.visible else [*traits, 'invisible'])}]"

    def _places(self, units: list[Unit]) -> str:
        """Nothing for what is easier to read from the grid."""
        first = units[0]
        places = spans((unit.x, unit.y) for unit in units)
        in_play = self._properties[first.id] or first.name in self._named
        few = len(places) <= (_MOST_SPANS if in_play else 1)
        facings = sorted({unit.dir for unit in units})
        if first.id in self._facing_now or (few and first.name in self._facing_later):
            return ", ".join(
                f"facing {facing_name(facing)} "
                + " ".join(spans((unit.x, unit.y) for unit in units if unit.dir == facing))
                for facing in facings
            )
        if few or first.word is not None or among(self._properties[first.id], _ALWAYS_PLACED):
            return " ".join(places)
        return ""


def stack_lines(stacks: Stacks) -> Iterator[str]:
    cells: dict[str, list[Cell]] = defaultdict(list)
    for cell, stack in stacks.items():
        if len(stack) > 1:
            cells["+".join(map(_spelling, stack))].append(cell)
    if cells:
        yield "Stacks (the grid shows the first):"
    for content in sorted(cells):
        yield f"{content}: {' '.join(spans(cells[content]))}"


def _grouped(units: Iterable[Unit], key: Callable[[Unit], str]) -> dict[str, list[Unit]]:
    groups = defaultdict(list)
    for unit in units:
        groups[key(unit)].append(unit)
    return groups


def _spelling(unit: Unit) -> str:
    return unit.name if unit.word is None else " ".join(unit.word.upper().split())
