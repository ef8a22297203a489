"""The real game's maps, from its files, its save and what it shows."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from puzzlehand.baba.blueprint import CURSOR, ICON, MapUnit, Placement
from puzzlehand.baba.board import Board
from puzzlehand.baba.campaign.loading import load_top
from puzzlehand.baba.campaign.map_view import MapView
from puzzlehand.baba.campaign.save_file import progress_in
from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.levels.game_files import read_game_file
from puzzlehand.baba.levels.metadata import read_level_info
from puzzlehand.baba.live.installation import Installation
from puzzlehand.baba.live.saves import Progress
from puzzlehand.baba.live.state import cursor_on
from puzzlehand.backends.protocol import Place
from puzzlehand.core.errors import Error


class LiveMaps:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._read = cache(read_game_file)
        self._place = cache(self._read_place)

    def view(self, save: Progress, stem: str, shown: Board | None) -> MapView:
        """What is `shown` overrules the files, as rules can move an icon."""
        self._installation.require()
        file = self._read(self._installation.level_file(save.world, stem))
        progress = progress_in(save.sections, save.world)
        stack = [*progress.stack, stem.lower()]
        progress.stack = stack[: stack.index(stem.lower()) + 1]
        level = load_top(file, progress)
        if shown:
            level = replace(level, units=tuple(_ground_and_cursor(level, shown)))
        links = [it.level for it in file.info.entrances]
        links += [icon.level for icon in shown.icons] if shown else []
        spelt = {it.lower(): it for it in (*save.map_stack, *links, stem)}
        return MapView(
            file,
            progress,
            level.new_game(),
            lambda link: self._place(save.world, spelt.get(link, link)),
        )

    def _read_place(self, world: str, stem: str) -> Place:
        try:
            info = read_level_info(self._installation.level_file(world, stem))
        except Error:
            return Place(world, stem)
        return Place(world, stem, info.name, is_map=info.is_map)


def _ground_and_cursor(loaded: BabaLevel, shown: Board) -> Iterator[Placement]:
    """Without the map's text: where the game has moved that, the files no longer tell."""
    cursor = cursor_on(shown)
    for unit in loaded.units:
        if unit.name == CURSOR:
            yield from () if cursor else [unit]
        elif isinstance(unit, MapUnit) and not (unit.link and shown.icons):
            yield unit
    names: dict[tuple[int, int], list[str]] = {}
    for each in shown.units:
        names.setdefault((each.x, each.y), []).append(each.name)
    for icon in shown.icons:
        here = [name for name in names.get((icon.x, icon.y), ()) if name != CURSOR]
        name = ICON if ICON in here or not here else here[0]
        yield MapUnit(name, icon.x, icon.y, 0, icon.level.lower(), min(max(icon.status, 0), 3))
    if cursor:
        yield Placement(CURSOR, *cursor)
