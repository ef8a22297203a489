"""Giving a level other nouns, so that a remembered solution is of no use but a route still is."""

from bisect import bisect
from collections.abc import Mapping
from itertools import groupby

import msgspec
from msgspec.structs import replace

from puzzlehand.baba.compiling import noun_order
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.level import TEXT_PREFIX, BabaLevel, WordType
from puzzlehand.baba.levels.json_board import level_from_board
from puzzlehand.baba.levels.text_format import parse_level, write_level
from puzzlehand.baba.vocabulary import ABSTRACT_NOUNS, OBJECTS, WORDS
from puzzlehand.core.dice import Dice
from puzzlehand.core.errors import Error, InputError, LimitError
from puzzlehand.core.packs import LevelFile, Pack

_SPECIAL_NOUNS = ABSTRACT_NOUNS | {"level", "cursor", "image"}
"""The rules themselves know these by name."""
_PLAIN_NOUNS = OBJECTS - _SPECIAL_NOUNS
_LISTING_WORDS = frozenset({"all", "not", "group", "group2", "group3"})
"""These go through nouns in `noun_order`, which can decide ties between units."""
_DRAWS = 50


def disguise_pack(pack: Pack[BabaGame], seed: int, notices: list[str]) -> list[LevelFile]:
    """Each level gets a permutation of its own. One that would play differently is left out."""
    levels: dict[str, BabaLevel] = {}
    faults = []
    for level_id in pack.level_ids():
        try:
            level = pack.load(level_id)
        except LimitError:
            raise
        except Error as error:
            faults.append(f"{level_id}: {error}")
            continue
        assert isinstance(level, BabaLevel)
        levels[level_id] = level
    nouns = _PLAIN_NOUNS & {noun for level in levels.values() for noun in _nouns_of(level)}

    files: list[LevelFile] = []
    for level_id, level in levels.items():
        dice = Dice(f"disguise {seed} {level_id}")
        try:
            draws = (_draw_names(level, nouns, dice) for _ in range(_DRAWS))
            renamed = _renamed(level, min(draws, key=_count_unchanged))
            disguised = replace(renamed, name=f"Level {len(files) + 1}")
            origin = f"{pack.world}/{level_id}, disguised (seed {seed})"
            # An origin that begins so marks the par as proven.
            files.append(_file_of(disguised, "generated as " * level.par_proven + origin))
        except InputError as error:
            faults.append(f"{level_id}: {error}")
    if not files:
        raise InputError(f"No level of {pack.world} can be disguised. The first, {faults[0]}")
    notices += [f"Left out {fault}" for fault in faults]
    return files


def _tiles_of(level: BabaLevel) -> set[str]:
    names = {unit.name for unit in level.units}
    return {name.removeprefix(TEXT_PREFIX) for name in names if name.startswith(TEXT_PREFIX)}


def _of_type(level: BabaLevel, words: set[str], kind: WordType) -> set[str]:
    return {word for word in words if word in level.words and level.words[word].type == kind}


def _letters_of(level: BabaLevel) -> set[str]:
    return set("".join(_of_type(level, _tiles_of(level), WordType.LETTER)))


def _words_in_play(level: BabaLevel) -> set[str]:
    letters = _letters_of(level)
    return _tiles_of(level) | {word for word in level.words if letters.issuperset(word)}


def _nouns_of(level: BabaLevel) -> set[str]:
    objects = {unit.name for unit in level.units if not unit.name.startswith(TEXT_PREFIX)}
    return (objects | _of_type(level, _words_in_play(level), WordType.NOUN)) - _SPECIAL_NOUNS


def _draw_names(level: BabaLevel, pack_nouns: frozenset[str], dice: Dice) -> dict[str, str]:
    """New names for the nouns that may change. What the letters could spell is left alone."""
    letters, nouns = _letters_of(level), sorted(_nouns_of(level), key=noun_order)
    kept = [noun for noun in nouns if letters.issuperset(noun)]
    free = [noun for noun in nouns if noun not in kept]
    choices = dice.shuffled(sorted(noun for noun in _PLAIN_NOUNS if not letters.issuperset(noun)))
    if _LISTING_WORDS.isdisjoint(_words_in_play(level)):
        choices.sort(key=lambda noun: noun not in pack_nouns)
        enough = max(len(free), len(pack_nouns.intersection(choices)), 2)
        return _paired(free, dice.shuffled(choices[:enough]))
    return _in_same_order(free, kept, choices)


def _in_same_order(free: list[str], kept: list[str], choices: list[str]) -> dict[str, str]:
    """Each noun gets one of the first choices that sort between the same two kept nouns."""

    def place_of(noun: str) -> int:
        return bisect(kept, noun_order(noun), key=noun_order)

    names: dict[str, str] = {}
    for place, group in groupby(free, key=place_of):
        old = list(group)
        new = [noun for noun in choices if place_of(noun) == place][: len(old)]
        names |= _paired(old, sorted(new, key=noun_order))
    return names


def _paired(old: list[str], new: list[str]) -> dict[str, str]:
    if len(new) < len(old):
        raise InputError("the game has too few nouns to stand in for its own.")
    return dict(zip(old, new, strict=False))


def _count_unchanged(names: Mapping[str, str]) -> int:
    return sum(old == new for old, new in names.items())


def _renamed(level: BabaLevel, names: Mapping[str, str]) -> BabaLevel:
    """Its tables keep only what can come into play."""
    unit_names = {**names, **{TEXT_PREFIX + old: TEXT_PREFIX + new for old, new in names.items()}}
    in_play = _words_in_play(level)
    objects = level.objects & in_play.union(unit.name for unit in level.units)
    return replace(
        level,
        units=tuple(replace(it, name=unit_names.get(it.name, it.name)) for it in level.units),
        objects=frozenset(names.get(noun, noun) for noun in objects),
        words={names.get(word, word): level.words[word] for word in in_play & level.words.keys()},
    )


def _file_of(level: BabaLevel, origin: str) -> LevelFile:
    """Raises InputError if no format of ours can hold all that the level's play depends on."""
    if level.units != level.drawn_units or level.surroundings.nouns:
        raise InputError("it needs a map's paths, links or surroundings.")
    units = list(level.units)
    if units == sorted(units, key=lambda unit: (unit.x, unit.y)):
        file = LevelFile(write_level(level, " ".join(origin.split())))
        _require_same_play(level, parse_level(file.text, "disguised"))
        return file
    # Only a JSON board lists its units in an order of its own.
    board: dict[str, object] = {
        "width": level.width - 2,
        "height": level.height - 2,
        "units": units,
    }
    board |= {"name": level.name, "par": level.par, "depth": level.depth, "band": level.band}
    _require_same_play(level, level_from_board(msgspec.to_builtins(board), "disguised"))
    return LevelFile(msgspec.json.encode(board).decode() + "\n", ".json")


def _require_same_play(level: BabaLevel, stored: BabaLevel) -> None:
    words = _words_in_play(level)
    if level.stack_limit != stored.stack_limit:
        raise InputError("the game gives it a stack limit of its own.")
    if level.campaign and not words.isdisjoint(("end", "done")):
        raise InputError("END and DONE would pass it, which they do not in the campaign.")
    odd = {word for word in words if level.words.get(word) != WORDS.get(word)}
    odd |= words ^ _words_in_play(stored)
    odd |= (words & (level.objects ^ stored.objects)) - {"level"}
    if odd or level.units != stored.units:
        raise InputError(f"its own object table changes {', '.join(sorted(odd)) or 'a name'}.")
