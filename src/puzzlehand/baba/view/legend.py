"""The lists under a grid, which give in coordinates what the grid gives as a picture."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.view.grid import Stacks
from puzzlehand.baba.view.places import Cell, facing_name, spans
from puzzlehand.baba.view.properties import PLAYERS, Properties, among
from puzzlehand.baba.view.relevance import facing_matters

_MOST_SPANS = 6
"""Beyond this, scenery such as walls is easier to read from the grid."""
_ALWAYS_PLACED = PLAYERS | {"win", "push", "pull", "tele", "open", "select"}


class Legend:
    def __init__(self, board: Board, properties: Properties, symbols: Mapping[str, str]) -> None:
        self._properties = properties
        self._symbols = symbols
        self._named = {unit.word for unit in board.units}
        self._facing_now, self._facing_later = facing_matters(board, properties)

    def object_lines(self, objects: list[Unit], limit: int) -> Iterator[str]:
        if objects:
            yield "Objects:"
            yield from self._name_lines(objects, limit, usual_traits=None)

    def word_lines(self, words: list[Unit], limit: int) -> Iterator[str]:
        """What most words are, such as PUSH, is said once."""
        if words:
            traits = Counter(map(self._traits, words))
            usual = max(traits, key=traits.__getitem__)
            yield f"Text: {usual}{' unless marked' if len(traits) > 1 else ''}"
            yield from self._name_lines(words, limit, usual)

    def word_key_lines(self, words: list[Unit]) -> Iterator[str]:
        """The short form of `word_lines`: only what each symbol means."""
        keys = defaultdict(set)
        for unit in words:
            keys[self._traits(unit)].add(self._key(unit))
        yield "Text: too many tiles to place here; see the grid"
        for traits in sorted(keys):
            yield f"{traits} {' '.join(sorted(keys[traits]))}"

    def _name_lines(self, units: list[Unit], limit: int, usual_traits: str | None) -> Iterator[str]:
        """One line for each name; past `limit`, only the symbols."""
        groups = defaultdict(list)
        for unit in units:
            groups[unit.name].append(unit)
        names = sorted(groups, key=lambda name: self._rank(groups[name]))
        shown = names[:limit] if limit > 0 else names
        for name in shown:
            yield self._name_line(groups[name], usual_traits)
        if cut := names[len(shown) :]:
            keys = ", ".join(self._key(groups[name][0]) for name in cut)
            yield f"... {len(cut)} more, placed with limit=0: {keys}"

    def _rank(self, units: list[Unit]) -> tuple[bool, bool, bool, str]:
        held = frozenset().union(*(self._properties[unit.id] for unit in units))
        return "you" not in held, "win" not in held, not held, units[0].name

    def _key(self, unit: Unit) -> str:
        return f"{self._symbols[unit.name]}={_spelling(unit)}"

    def _name_line(self, units: list[Unit], usual_traits: str | None) -> str:
        alike = defaultdict(list)
        for unit in units:
            alike[self._traits(unit)].append(unit)
        parts = (
            self._places(group) if traits == usual_traits else f"{traits} {self._places(group)}"
            for traits, group in alike.items()
        )
        return f"{self._key(units[0])} {'; '.join(parts)}"

    def _traits(self, unit: Unit) -> str:
        traits = sorted(self._properties[unit.id])
        return f"[{', '.join(traits if unit.visible else [*traits, 'invisible'])}]"

    def _places(self, units: list[Unit]) -> str:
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
        return f"{len(units)} in the grid"


def stack_lines(stacks: Stacks) -> Iterator[str]:
    cells: dict[str, list[Cell]] = defaultdict(list)
    for cell, stack in stacks.items():
        if len(stack) > 1:
            cells["+".join(map(_spelling, stack))].append(cell)
    if cells:
        yield "Stacks: + in the grid"
    for content in sorted(cells):
        yield f"{content}: {' '.join(spans(cells[content]))}"


def _spelling(unit: Unit) -> str:
    return unit.name if unit.word is None else " ".join(unit.word.upper().split())
