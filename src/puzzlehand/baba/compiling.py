"""Handing a level to the C++ engine."""

import msgspec

from puzzlehand.baba import _native
from puzzlehand.baba.blueprint import TEXT_PREFIX, Blueprint, MapUnit, Word, WordType
from puzzlehand.core.errors import InputError
from puzzlehand.core.limits import check_board

COSMETIC_WORDS = frozenset(
    {"angry", "best", "happy", "party", "pet", "play", "sad", "wonder"}
    | {"black", "blue", "brown", "cyan", "green", "grey", "lime", "orange"}
    | {"pink", "purple", "red", "rosy", "silver", "white", "yellow"}
    # IMAGE IS one of these chooses the picture in the campaign's gallery.
    | {"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}
    | {"fourteen", "sixteen", "minusone", "minustwo", "minusthree", "minusten"}
)
"""They change only the picture or the sound, so doing nothing simulates them."""

_UNTYPED = Word(type=-1)


class CompiledLevel(msgspec.Struct, frozen=True):
    level: Blueprint
    native: _native.Level
    unit_names: tuple[str, ...]
    """Indexed by the engine's number for a kind of unit."""
    inert_words: frozenset[str]
    """Words that could come into play and whose effect the engine does not know."""
    links: tuple[str, ...]
    """Indexed by the engine's number for a link. The first, for no link, is empty."""


def compile_level(level: Blueprint) -> CompiledLevel:
    source = level.name or "The level"
    check_board(source, level.width - 2, level.height - 2, len(level.units))
    links = tuple(sorted({"", *(unit.link for unit in level.units if isinstance(unit, MapUnit))}))
    try:
        native = _make_level(level, {link: number for number, link in enumerate(links)})
    except TypeError:
        raise InputError(
            f"{source} cannot be played: a name or number in it is out of range."
        ) from None
    except ValueError as error:
        raise InputError(f"{source} cannot be played: {error}.") from None
    inert = frozenset(native.inert_words()) - COSMETIC_WORDS
    return CompiledLevel(level, native, tuple(native.unit_names()), inert, links)


def _make_level(level: Blueprint, links: dict[str, int]) -> _native.Level:
    given = [sentence.split() for sentence in level.given]
    placed = {unit.name for unit in level.units}
    objects = {name for name in placed if not name.startswith(TEXT_PREFIX)}
    tiles = {name.removeprefix(TEXT_PREFIX) for name in placed - objects}
    # Leaving out what can never appear keeps states small.
    names = objects.union(tiles, _spellable(level, tiles), *given, ("text", "empty", "level"))
    words = {name: level.words.get(name, _UNTYPED) for name in tiles | (names & level.words.keys())}
    return _native.make_level(
        level.width,
        level.height,
        [
            (unit.name, unit.x, unit.y, unit.dir, links[unit.link], unit.status)
            if isinstance(unit, MapUnit)
            else (unit.name, unit.x, unit.y, unit.dir, 0, 0)
            for unit in level.units
        ],
        sorted(objects | (names & level.objects), key=noun_order),
        [
            (name, word.type, word.argument_types, word.extra_arguments)
            for name, word in sorted(words.items())
        ],
        given,
        level.stack_limit,
        level.campaign,
        level.surroundings.facing,
        level.surroundings.nouns,
    )


def noun_order(name: str) -> tuple[bool, str]:
    """How ALL and NOT list nouns. The game uses a hash order, in which BABA tends to come late."""
    return name == "baba", name


def _spellable(level: Blueprint, tiles: set[str]) -> list[str]:
    letters = set().union(
        *(tile for tile in tiles if level.words.get(tile, _UNTYPED).type == WordType.LETTER)
    )
    return [word for word in level.words if letters.issuperset(word)] if letters else []
