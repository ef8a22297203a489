"""What a Baba level starts from: all that the engine needs to play it."""

from collections.abc import Mapping
from enum import IntEnum

import msgspec

from puzzlehand.core.game import Outcome
from puzzlehand.core.hashing import content_hash

TEXT_PREFIX = "text_"
ICON = "level"
"""The name of the unit that stands for a level on a map."""
CURSOR = "cursor"


class WordType(IntEnum):
    """Numbered as in the game's files."""

    NOUN = 0
    VERB = 1
    PROPERTY = 2
    PREFIX = 3
    NOT = 4
    LETTER = 5
    AND = 6
    INFIX = 7


class Word(msgspec.Struct, frozen=True):
    """How a word fits into a sentence."""

    type: int
    argument_types: tuple[int, ...] = (WordType.NOUN,)
    extra_arguments: tuple[str, ...] = ()


class Placement(msgspec.Struct, frozen=True):
    """A unit at the start. Word tiles are named `text_<word>`; `x,y` count the border."""

    name: str
    x: int
    y: int
    dir: int = 0


class Status(IntEnum):
    """Of a level or a path on a map. The cursor walks on what is at least open."""

    HIDDEN = 0
    LOCKED = 1
    OPEN = 2
    COMPLETED = 3


class MapUnit(Placement, frozen=True):
    """An icon, a path, a cursor, or an object that leads to a level."""

    link: str = ""
    """The level that it leads to."""
    status: int = Status.HIDDEN
    is_drawn: bool = False
    """Part of the level's grid, and given its link afterwards."""


class Surroundings(msgspec.Struct, frozen=True):
    """What stood around a level's icon when it was entered, for conditions on LEVEL."""

    facing: int = 0
    nouns: tuple[tuple[str, ...], ...] = ()
    """For each of `AROUND`, with `text` for any word and `-` for an empty cell."""


AROUND = ((1, 0), (0, -1), (-1, 0), (0, 1), (1, 1), (1, -1), (-1, -1), (-1, 1), (0, 0))


class Blueprint(msgspec.Struct, frozen=True, kw_only=True):
    width: int
    """Columns, border included; likewise `height`."""
    height: int
    units: tuple[Placement, ...]
    """In creation order."""
    objects: frozenset[str]
    """The object names of the level's object table, on the board or not."""
    words: Mapping[str, Word]
    """The words of that table, without `text_`. They limit what letters can spell."""
    stack_limit: int = 6
    """The most units of one name that a cell keeps."""
    campaign: bool = False
    """Part of the official campaign, where END and DONE start an ending and pass nothing."""
    name: str = ""
    par: int | None = None
    par_proven: bool = False
    depth: int | None = None
    band: str | None = None
    warnings: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    """Sentences in force without tiles, such as `baba is you`, after the base rules."""
    surroundings: Surroundings = Surroundings()

    @property
    def drawn_units(self) -> tuple[Placement, ...]:
        """The units of the level's grid, without what a map's description adds."""
        return tuple(
            Placement(unit.name, unit.x, unit.y, unit.dir) if isinstance(unit, MapUnit) else unit
            for unit in self.units
            if not isinstance(unit, MapUnit) or unit.is_drawn
        )

    def is_passed_by(self, outcome: Outcome | None) -> bool:
        endings = () if self.campaign else (Outcome.END, Outcome.DONE)
        return outcome in (Outcome.WIN, *endings)

    def content_hash(self) -> str:
        """Icons, paths and surroundings vary with progress, so a world's own hash covers them."""
        table = (self.objects, dict(self.words))
        size = (self.width, self.height)
        content = (*size, self.drawn_units, table, self.stack_limit, self.campaign)
        return content_hash((*content, (self.given, (), ())) if self.given else content)
