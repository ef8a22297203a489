"""Reading one world's progress from a save of the real game, which is never written."""

from collections.abc import Iterator, Mapping

from puzzlehand.baba.blueprint import Status, Surroundings
from puzzlehand.baba.campaign.progress import Progress, transform_key
from puzzlehand.baba.ini import Ini, whole_number

_CELL_TAGS = ("r", "u", "l", "d", "dr", "ur", "ul", "dl", "o")
"""In the order of `AROUND`."""
_ENDINGS = ("end", "done")
_NOT_STATUSES = {*_ENDINGS, "intro", "firsttime", "time", "time_frames", "m_lastpack"}


def progress_in(save: Ini, world: str) -> Progress:
    world = world.lower()
    main = save.get(world, {})
    wins, clears, orbs = (
        _numbers(save.get(f"{world}_{kind}", {})) for kind in ("prize", "clears", "bonus")
    )
    numbers = _numbers(main)
    return Progress(
        stack=_listed(main.get("leveltree", "")),
        previous=main.get("previous", "").strip().lower(),
        surroundings=_surroundings(_listed(main.get("levelsurrounds", ""))),
        statuses={
            key: min(status, int(Status.COMPLETED))
            for key, status in numbers.items()
            if key not in _NOT_STATUSES and not key.endswith("_intro")
        },
        wins=wins.pop("total", 0),
        wins_on=wins,
        cleared=sorted(clears.keys() - {"total"}),
        orbs=orbs.pop("total", 0),
        orbs_from=sorted(orbs),
        transforms=dict(_transforms(save, world)),
        endings=[ending for ending in _ENDINGS if ending in numbers],
    )


def _numbers(section: Mapping[str, str]) -> dict[str, int]:
    """The keys whose values are above 0."""
    return {key: number for key, text in section.items() if (number := whole_number(text) or 0) > 0}


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.lower().split(",") if item.strip()]


def _surroundings(items: list[str]) -> Surroundings:
    if not items:
        return Surroundings()
    cells: dict[str, list[str]] = {tag: [] for tag in _CELL_TAGS}
    names: list[str] = []
    for item in items[1:]:
        if item in cells:
            names = cells[item]
        else:
            names.append(item)
    return Surroundings((whole_number(items[0]) or 0) % 4, tuple(map(tuple, cells.values())))


def _transforms(save: Ini, world: str) -> Iterator[tuple[str, list[str]]]:
    for name, section in save.items():
        if not (name.startswith(f"{world}_") and name.endswith("_convert")):
            continue
        map_stem = name.removeprefix(f"{world}_").removesuffix("_convert")
        for index in range(min(whole_number(section.get("converts")) or 0, len(section))):
            if items := _listed(section.get(str(index), "")):
                yield transform_key(map_stem, items[0]), items[1:]
