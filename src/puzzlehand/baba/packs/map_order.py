"""The order in which a world's maps offer its levels."""

from collections.abc import Iterator, Mapping

from puzzlehand.baba.levels.metadata import Entrance, IconStyle, LevelInfo
from puzzlehand.core.packs import natural_order


def map_order(top_map: str, maps: Mapping[str, LevelInfo]) -> list[str]:
    """Each map's own levels by their labels, then the maps that it leads to, depth first.

    The keys of `maps` and the result are in lower case: the game finds a file in any.
    """
    top_map = top_map.lower()
    levels: list[str] = []
    seen = {top_map}
    waiting = [top_map] if top_map in maps else []
    while waiting:
        entrances = sorted(maps[waiting.pop()].entrances, key=_label)
        levels += [each.level.lower() for each in entrances if each.level.lower() not in maps]
        onward = [stem for stem in _linked_maps(entrances, maps) if stem not in seen]
        seen.update(onward)
        waiting += reversed(onward)
    return list(dict.fromkeys(levels))


def _label(entrance: Entrance) -> tuple[bool, int, int]:
    """Numbers, letters, extras, then pictures."""
    return entrance.style == IconStyle.PICTURE, entrance.style, entrance.number


def _linked_maps(entrances: list[Entrance], maps: Mapping[str, LevelInfo]) -> Iterator[str]:
    """By name, as in `1. the lake`: the number on a map's icon only picks its picture."""
    for extra in (False, True):
        stems = {
            f"{maps[stem].name}\n{stem}": stem
            for entrance in entrances
            if (stem := entrance.level.lower()) in maps
            and (entrance.style == IconStyle.EXTRA) == extra
        }
        yield from (stems[name] for name in natural_order(stems))
