"""A Baba position as plain data: what views show, from the simulator or the running game."""

from collections.abc import Mapping

import msgspec

from puzzlehand.baba.blueprint import ICON, TEXT_PREFIX, Status


class Unit(msgspec.Struct, frozen=True, gc=False):
    """`id` stays with a unit while it exists, and comes back with it on undo."""

    id: int
    name: str
    x: int
    y: int
    dir: int
    floating: bool = False
    visible: bool = True

    @property
    def word(self) -> str | None:
        """The word on a text tile; None for an object."""
        return self.name.removeprefix(TEXT_PREFIX) if self.name.startswith(TEXT_PREFIX) else None

    @property
    def rule_name(self) -> str:
        """The noun by which rules address it."""
        return self.name if self.word is None else "text"

    @property
    def label(self) -> str:
        return f"{self.name}#{self.id}"


class Condition(msgspec.Struct, frozen=True):
    """Such as `not on` with `("rock", "not key")`. A prefix like `lonely` has no arguments."""

    name: str
    arguments: tuple[str, ...] = ()


class Rule(msgspec.Struct, frozen=True):
    """One subject, verb and effect, as written. A negated word starts with `not `."""

    subject: str
    verb: str
    effect: str
    conditions: tuple[Condition, ...] = ()
    unit_ids: tuple[int, ...] = ()
    """The units that spell it, in reading order."""
    base: bool = False
    """In force without any text, like TEXT IS PUSH."""
    cancelled: bool = False
    """Written, but wholly disabled by a NOT rule or by X IS X."""

    @property
    def text(self) -> str:
        prefixes = [each.name for each in self.conditions if not each.arguments]
        infixes = [
            f"{each.name} {' and '.join(each.arguments)}"
            for each in self.conditions
            if each.arguments
        ]
        parts = (" and ".join(prefixes), self.subject, " and ".join(infixes))
        return " ".join([*filter(None, parts), self.verb, self.effect])


class MapTag(msgspec.Struct, frozen=True):
    """What a unit is to a map's cursor. A path has a status and no link."""

    link: str = ""
    status: int = 0


class Icon(msgspec.Struct, frozen=True):
    """A way into a level on a map. `status`: 0 hidden, 1 locked, 2 open, 3 completed."""

    level: str
    name: str
    x: int
    y: int
    status: int
    unit: str = ICON
    """What it looks like: rules can turn an icon into any unit."""
    is_map: bool = False
    fault: str = ""
    """`missing` or `unreadable`, if the level's file is."""


class ShutGate(msgspec.Struct, frozen=True):
    """It opens once the player `has` as many of what it `counts` as it `needs`."""

    x: int
    y: int
    counts: str
    needs: int
    has: int


class MapProgress(msgspec.Struct, frozen=True):
    stack: tuple[str, ...]
    """The maps from the outermost to this one."""
    wins: int
    clears: int
    orbs: int
    wins_here: int
    clears_at: int | None
    """The wins that clear this map."""


class Board(msgspec.Struct, frozen=True):
    width: int
    """Columns, border included; likewise `height`."""
    height: int
    units: tuple[Unit, ...]
    rules: tuple[Rule, ...]
    icons: tuple[Icon, ...] = ()
    paths: tuple[tuple[int, int], ...] = ()
    """The cells, besides open icons, that a cursor can step on."""
    gates: tuple[ShutGate, ...] = ()
    progress: MapProgress | None = None


def as_map(board: Board, tags: Mapping[int, MapTag]) -> Board:
    """Lists its icons and paths. An object shows its link only once that is open."""
    units, icons, paths = [], [], []
    for unit in board.units:
        tag = tags.get(unit.id, MapTag())
        if unit.name == ICON and tag.link and tag.status == Status.HIDDEN:
            continue
        units.append(unit)
        if tag.link and unit.visible and (unit.name == ICON or tag.status >= Status.OPEN):
            icons.append(Icon(tag.link, "", unit.x, unit.y, tag.status, unit.name))
        elif unit.visible and tag.status >= Status.OPEN:
            paths.append((unit.x, unit.y))
    return Board(board.width, board.height, tuple(units), board.rules, tuple(icons), tuple(paths))


class Blockage(msgspec.Struct, frozen=True):
    """Why a YOU unit did not step: what it pushed against, and what stopped that."""

    mover: Unit
    pushed: tuple[Unit, ...]
    """The pushable units between the mover and the obstacle, nearest first."""
    cell: tuple[int, int]
    """The cell that could not be entered."""
    obstacle: Unit | None
    """None for the edge, an empty cell, or a reason that lies in the mover itself."""
    reason: str
    """`edge`, or the property at fault: `stop`, `pull`, `still`, `sleep`, `lockedup`..."""
