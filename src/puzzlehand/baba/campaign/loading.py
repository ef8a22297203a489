"""The board that a level or map starts with, given the player's progress."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from puzzlehand.baba.blueprint import CURSOR, TEXT_PREFIX, MapUnit, Placement, Status
from puzzlehand.baba.campaign.progress import Progress, transform_key
from puzzlehand.baba.campaign.unlocking import Unlocking
from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.levels.level_file import LevelFile, lay_out


def load_top(file: LevelFile, progress: Progress) -> BabaLevel:
    """`file` is the top of the stack. What its loading unlocks is saved in `progress`."""
    stem = progress.stack[-1]
    unlocking = Unlocking(stem, file, progress)
    units = [new for unit in unlocking.units() for new in _transformed(unit, file, progress)]
    level = replace(
        lay_out(file, units, unlocking.path_statuses), surroundings=progress.surroundings
    )
    return _with_cursor_placed(level, file, [progress.previous, *progress.stack[-2:-1]])


def _transformed(unit: Placement, file: LevelFile, progress: Progress) -> list[Placement]:
    if not isinstance(unit, MapUnit):
        return [unit]
    names = progress.transforms.get(transform_key(progress.stack[-1], unit.link), ())
    return [replace(unit, name=name) for name in names if _has(file.level, name)] or [unit]


def _has(level: BabaLevel, name: str) -> bool:
    if name.startswith(TEXT_PREFIX):
        return name.removeprefix(TEXT_PREFIX) in level.words
    return name in level.objects


def _with_cursor_placed(level: BabaLevel, file: LevelFile, stems: Sequence[str]) -> BabaLevel:
    """On the first of `stems` that is open here."""
    ways_in = [it for it in level.units if isinstance(it, MapUnit) and it.status >= Status.OPEN]
    goal = next((it for stem in stems for it in ways_in if stem and it.link == stem), None)
    if goal is None or (index := next(_cursors(level, file), None)) is None:
        return level
    units = list(level.units)
    units[index] = replace(units[index], x=goal.x, y=goal.y)
    return replace(level, units=tuple(units))


def _cursors(level: BabaLevel, file: LevelFile) -> Iterator[int]:
    """Indexes into the level's units, the main cursor first."""
    for index, unit in enumerate(level.units):
        if unit.name == CURSOR and (unit.x, unit.y) == file.info.selector:
            yield index
    # Ids count from 1 in the order of the level's units.
    yield from (cursor.id - 1 for cursor in level.new_game().cursors())
