"""Putting an outline's words and props on a floor, in places that give its tasks a fair chance."""

from collections.abc import Sequence
from typing import TypeVar

from puzzlehand.baba.generator.bands import Band
from puzzlehand.baba.generator.floor import (
    Cell,
    Floor,
    count_arrangements,
    moved,
    neighbours,
    pushes_to,
    runs_into,
)
from puzzlehand.baba.generator.outline import Outline
from puzzlehand.baba.generator.tasks import Prop, Task
from puzzlehand.baba.level import TEXT_PREFIX, Placement
from puzzlehand.core.dice import Dice
from puzzlehand.core.moves import OFFSETS

T = TypeVar("T")

_READING_STEPS = ((1, 0), (0, 1))
_DECOYS = ("defeat", "stop", "weak", "float", "pull")
_BUSY_COST = 3
"""How many times more states a search needs when it cannot skip over walks."""


class _NoPlace(Exception):
    """This floor has no room for something."""


def place_units(
    outline: Outline, floor: Floor, band: Band, dice: Dice
) -> dict[Cell, Placement] | None:
    """All but the walls and the rules out of reach. None if it does not fit, or is too loose."""
    placer = _Placer(floor, band, dice)
    try:
        placer.place_outline(outline)
    except _NoPlace:
        return None
    cost = _BUSY_COST if any(task.busy for task in outline.tasks) else 1
    arrangements = count_arrangements(placer.pushable, floor.cells())
    return placer.units if arrangements * cost <= band.arrangements else None


class _Placer:
    def __init__(self, floor: Floor, band: Band, dice: Dice) -> None:
        self.floor, self.band, self.dice = floor, band, dice
        self.units: dict[Cell, Placement] = {}
        self.pushable: list[Cell] = []
        self.ground = set(floor.cells())
        """Where things can be pushed: the floor, less the words that stay in their sentence."""
        self.kept_clear: set[Cell] = set()
        self.on_loan: list[str] = []
        """Words that a later task can take over once their own has been done."""
        self.pads: dict[int, Cell] = {}
        """By room, where things can be sent on to the next one."""

    def place_outline(self, outline: Outline) -> None:
        # Each task but the last ends in a barrier, so a task's number is that of its room.
        for room, task in enumerate(outline.tasks):
            self._place_task(task, room)
        self._put(outline.player, self._pick(self._free(self.floor.rooms[0])))
        if self.dice.chance(self.band.twist / 2):
            decoy = TEXT_PREFIX + self.dice.pick(_DECOYS)
            self._put(decoy, self._pick(self._free(self.floor.rooms[0])), pushable=True)

    def _place_task(self, task: Task, room: int) -> None:
        for cell in self.floor.gaps[room] if task.barrier else ():
            self._put(task.barrier, cell)
        for sentence in task.to_break:
            self._place_breakable(sentence.split(), room)
        for sentence in task.to_make:
            self._place_unfinished(sentence.split(), room)
        for prop in task.props:
            self._place_prop(prop, room)

    def _place_breakable(self, words: list[str], room: int) -> None:
        exposed = self.dice.pick(range(len(words)))
        line = self._draw_line(len(words), [exposed], room)
        for word, cell in zip(words, line, strict=True):
            self._put(TEXT_PREFIX + word, cell, pushable=True)
        self.on_loan.append(words[exposed])

    def _place_unfinished(self, words: list[str], room: int) -> None:
        order = self.dice.shuffled(range(len(words)))
        borrowed = [index for index in order if words[index] in self.on_loan][:1]
        if not self._twist():
            borrowed = []
        missing = list(dict.fromkeys(borrowed + order))[: 1 + self._twist()]
        # A borrowed word is often wanted where it was, and the finished rule works from anywhere.
        room = self.dice.pick((room, room - 1)) if borrowed else room
        line = self._draw_line(len(words), missing, room)
        self.kept_clear.update(line)
        for index, cell in enumerate(line):
            if index not in missing:
                self._put(TEXT_PREFIX + words[index], cell, pushable=True)
                self.ground.discard(cell)
        for index in missing:
            if index not in borrowed:
                self._place_loose(TEXT_PREFIX + words[index], [line[index]], room)
                self.on_loan.append(words[index])

    def _draw_line(self, length: int, exposed: list[int], room: int) -> list[Cell]:
        """Cells for a sentence. Those not `exposed` may be niches in the room's wall."""
        free = self._free(self.floor.rooms[room])
        elsewhere = set(self.floor.cells()).difference(self.floor.rooms[room])

        def is_niche(cell: Cell) -> bool:
            is_wall = cell not in self.ground and cell not in self.units
            return is_wall and elsewhere.isdisjoint(neighbours(cell))

        lines = [
            [moved(cell, step, index - exposed[0]) for index in range(length)]
            for cell in free
            for step in _READING_STEPS
        ]
        return self._pick(
            [
                line
                for line in lines
                if all(line[index] in free for index in exposed)
                and all(cell in free or is_niche(cell) for cell in line)
            ]
        )

    def _place_prop(self, prop: Prop, room: int) -> None:
        if prop.goes_to:
            targets = [cell for cell, unit in self.units.items() if unit.name == prop.goes_to]
            self._place_loose(prop.noun, targets, room)
        elif prop.place == "runway":
            self._place_on_runway(prop.noun, room)
        else:
            if prop.place != "far":
                cell = self._put(prop.noun, self._pick(self._free(self.floor.rooms[room])))
            if prop.place != "near":
                self._put(prop.noun, self._pick(self._free(self.floor.rooms[room + 1])))
            if prop.place == "pad":
                self.pads[room] = cell

    def _place_on_runway(self, noun: str, room: int) -> None:
        gap, onward = self.dice.pick(self.floor.gaps[room]), self.floor.onward
        runway = [moved(gap, onward)]
        while moved(runway[-1], onward) in self.floor.rooms[room + 1]:
            runway.append(moved(runway[-1], onward))
        facing = OFFSETS.index(moved((0, 0), onward, self.dice.pick((1, -1))))
        self._put(noun, self._pick(self._free(runway)), facing=facing)
        self.kept_clear.update(runway)

    def _place_loose(self, name: str, targets: list[Cell], room: int) -> None:
        """Some pushes away from a target, at times in the room before."""
        if room > 0 and self.dice.chance(self.band.twist / 2):
            room -= 1
            targets = [self.pads[room]] if room in self.pads else targets
        pushes = pushes_to(targets, self.ground)
        cells = self._free(self.floor.rooms[room])
        far_enough = [cell for cell in cells if pushes.get(cell, 0) >= self.band.pushes]
        if not name.startswith(TEXT_PREFIX):
            # A tool that lies in line with its target would be pushed there by merely walking on.
            far_enough = [cell for cell in far_enough if not runs_into(cell, targets, self.ground)]
        self._put(name, self._pick(far_enough), pushable=True)

    def _free(self, cells: Sequence[Cell]) -> list[Cell]:
        return [cell for cell in cells if cell not in self.units and cell not in self.kept_clear]

    def _put(self, name: str, cell: Cell, *, pushable: bool = False, facing: int = 0) -> Cell:
        self.units[cell] = Placement(name, *cell, facing)
        if pushable:
            self.pushable.append(cell)
        return cell

    def _twist(self) -> bool:
        return self.dice.chance(self.band.twist)

    def _pick(self, options: Sequence[T]) -> T:
        if not options:
            raise _NoPlace
        return self.dice.pick(options)
