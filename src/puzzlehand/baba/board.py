"""A Baba position as plain data: what views show, from the simulator or the running game."""

import msgspec

from puzzlehand.baba.blueprint import TEXT_PREFIX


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


class Board(msgspec.Struct, frozen=True):
    width: int
    """Columns, border included; likewise `height`."""
    height: int
    units: tuple[Unit, ...]
    rules: tuple[Rule, ...]
    icons: tuple[Icon, ...] = ()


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
