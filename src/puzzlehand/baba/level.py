"""A Baba level as every reader returns it, whatever file it came from."""

from collections.abc import Mapping
from enum import IntEnum
from typing import TYPE_CHECKING

import msgspec

from puzzlehand.core.game import Outcome
from puzzlehand.core.hashing import content_hash

if TYPE_CHECKING:
    from puzzlehand.baba.game import BabaGame

TEXT_PREFIX = "text_"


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


class BabaLevel(msgspec.Struct, frozen=True, kw_only=True):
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
    paths: frozenset[tuple[int, int]] = frozenset()
    """On a map, the cells of open paths, which a cursor can walk on."""
    entrances: frozenset[int] = frozenset()
    """On a map, the units that lead to an open level, by their index in `units`."""

    def is_passed_by(self, outcome: Outcome | None) -> bool:
        endings = () if self.campaign else (Outcome.END, Outcome.DONE)
        return outcome in (Outcome.WIN, *endings)

    def content_hash(self) -> str:
        table = (self.objects, dict(self.words))
        content = (self.width, self.height, self.units, table, self.stack_limit, self.campaign)
        extras = (self.given, sorted(self.paths), sorted(self.entrances))
        return content_hash((*content, extras) if any(extras) else content)

    def new_game(self, seed: int = 0) -> "BabaGame":
        from puzzlehand.baba.game import BabaGame

        return BabaGame(self, seed)
