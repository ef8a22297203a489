"""Levels in the game's own format: a `.l`, its `.ld`, and the installation's `values.lua`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from puzzlehand.baba.blueprint import Surroundings
from puzzlehand.baba.level import TEXT_PREFIX, BabaLevel, Placement
from puzzlehand.baba.levels.layers import parse_layers
from puzzlehand.baba.levels.level_file import LINE_SLOT, LevelFile, played_alone
from puzzlehand.baba.levels.metadata import (
    CAMPAIGN_WORLD,
    level_info,
    read_description,
    read_world_info,
)
from puzzlehand.baba.levels.official_pars import with_official_par
from puzzlehand.baba.levels.slots import SPARE, Slot, apply_changes, find_values, read_slots
from puzzlehand.baba.vocabulary import WORDS
from puzzlehand.core.files import read_bytes

_STACK_LIMITS = {"33level": 3, "89level": 3}
"""The game itself lowers the limit in these two levels of the campaign."""
_BROUGHT_ALONG = {"277level": Surroundings(nouns=(("flag",),))}
"""The Box is won by what the player has pushed beside its icon. Alone, it comes with that."""


def read_game_level(path: Path) -> BabaLevel:
    level = played_alone(read_game_file(path))
    if level.campaign and path.stem in _BROUGHT_ALONG:
        return msgspec.structs.replace(level, surroundings=_BROUGHT_ALONG[path.stem])
    return level


def read_game_file(path: Path) -> LevelFile:
    grid = parse_layers(read_bytes(path), path)
    description = read_description(path)
    info = level_info(description)
    by_key = apply_changes(read_slots(find_values(path)), description.get("tiles", {}))
    slots = by_key.values()
    by_code = {slot.code: slot for slot in slots}
    counts = Counter(tile.code for tile in grid.tiles)
    placed = [by_code[code] for code in counts if code in by_code]
    # Where two slots share a name, the one on the board has the last word.
    table = [slot for slot in slots if slot.name != SPARE and not _is_misnamed(slot)] + placed
    world_info = read_world_info(path.resolve().parent)
    world = world_info.official_name if world_info else ""
    campaign = world == CAMPAIGN_WORLD
    unknown_codes = counts.keys() - by_code.keys()
    level = BabaLevel(
        width=grid.width,
        height=grid.height,
        units=tuple(
            Placement(by_code[tile.code].name, tile.x, tile.y, tile.dir)
            for tile in grid.tiles
            if tile.code in by_code
        ),
        objects=frozenset(slot.name for slot in table if not _is_word(slot)),
        words={slot.name.removeprefix(TEXT_PREFIX): slot.word for slot in table if _is_word(slot)},
        stack_limit=_STACK_LIMITS.get(path.stem, 6) if campaign else 6,
        campaign=campaign,
        name=info.name,
        warnings=tuple(_warnings(placed, unknown_codes)),
        lacks_tiles=bool(unknown_codes),
    )
    level = with_official_par(level, world, path.stem)
    path_slots = {LINE_SLOT, *(each.slot for each in info.paths)} & by_key.keys()
    return LevelFile(path.stem, level, info, {key: by_key[key].name for key in sorted(path_slots)})


def as_0_1_read_it(level: BabaLevel) -> Iterator[BabaLevel]:
    """Release 0.1 knew the campaign by its folder's name, so runs store any of these hashes."""
    yield msgspec.structs.replace(level, campaign=False, stack_limit=6)
    for limit in {6, *_STACK_LIMITS.values()}:
        yield msgspec.structs.replace(level, campaign=True, stack_limit=limit)


def _is_word(slot: Slot) -> bool:
    return slot.name.startswith(TEXT_PREFIX)


def _is_misnamed(slot: Slot) -> bool:
    return _is_word(slot) != slot.is_text


def _warnings(placed: list[Slot], unknown_codes: Iterable[int]) -> Iterator[str]:
    words = {slot.name.removeprefix(TEXT_PREFIX) for slot in placed if _is_word(slot)}
    if unknown := sorted(words - WORDS.keys()):
        yield f"Unknown words, from a mod or made up for this level: {_names(unknown)}."
    if odd := sorted({slot.name for slot in placed if _is_misnamed(slot)}):
        yield (
            f"Unknown tiles: {_names(odd)}. Here only a name that starts with {TEXT_PREFIX} is "
            "text, so they may act differently in the game."
        )
    if codes := [str(code) for code in sorted(unknown_codes)]:
        yield f"Unknown tiles, left off the board as values.lua lacks them: codes {_names(codes)}."


def _names(names: list[str]) -> str:
    return ", ".join(" ".join(name.split()) for name in names)
