"""What the game's files add to a state: whether it is a map, its par, and its table of words."""

from functools import lru_cache
from pathlib import Path

import msgspec

from puzzlehand.baba.board import Board
from puzzlehand.baba.level import TEXT_PREFIX, BabaLevel, Placement
from puzzlehand.baba.levels.metadata import read_level_info
from puzzlehand.baba.levels.reader import read_level
from puzzlehand.baba.live.installation import Installation
from puzzlehand.baba.live.state import LiveState
from puzzlehand.baba.vocabulary import WORDS
from puzzlehand.backends.protocol import Place
from puzzlehand.core.errors import Error


class LevelFiles(msgspec.Struct, frozen=True):
    place: Place
    level: BabaLevel | None
    """None if its files cannot be read."""
    warnings: tuple[str, ...]


def level_files_of(installation: Installation, state: LiveState) -> LevelFiles:
    try:
        path = installation.level_file(state.world, state.level)
        return _read_files(path, _last_change(path))
    except Error as error:
        is_map = {"cursor", "level"} <= {unit.name for unit in state.board.units}
        place = Place(state.world, state.level, state.name, is_map=is_map)
        return LevelFiles(place, None, (f"No par, and no check by the simulator: {error}",))


def _last_change(path: Path) -> tuple[int, ...]:
    files = (path, path.with_suffix(".ld"))
    return tuple(file.stat().st_mtime_ns for file in files if file.exists())


@lru_cache(maxsize=8)
def _read_files(path: Path, _changed: tuple[int, ...]) -> LevelFiles:
    """Cached for a server, as reading a level takes about as long as one of the game's frames."""
    world, stem = path.parent.name, path.stem
    level = read_level(path)
    if read_level_info(path).is_map:
        return LevelFiles(Place(world, stem, level.name, is_map=True), level, ())
    place = Place(
        world, stem, level.name, level.content_hash(), level.par, par_proven=level.par_proven
    )
    return LevelFiles(place, level, level.warnings)


def level_starting_at(board: Board, level: BabaLevel | None = None) -> BabaLevel:
    """`level`, or failing that one with just the board's words, with `board` as its start."""
    names = {unit.name for unit in board.units}
    words = {name.removeprefix(TEXT_PREFIX) for name in names}
    table = {word: WORDS[word] for word in sorted(words & WORDS.keys())}
    objects = frozenset(names & words)
    level = level or BabaLevel(width=0, height=0, units=(), objects=frozenset(words), words={})
    return msgspec.structs.replace(
        level,
        width=board.width,
        height=board.height,
        units=tuple(
            Placement(unit.name, unit.x, unit.y, unit.dir % 4)
            for unit in board.units
            if 0 < unit.x < board.width - 1 and 0 < unit.y < board.height - 1
        ),
        objects=level.objects | objects,
        words={**table, **level.words},
    )
