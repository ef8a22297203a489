"""Getting from one level of the real game to another, by way of the map."""

from contextlib import suppress
from functools import cache

import msgspec

from puzzlehand.baba.board import Icon
from puzzlehand.baba.levels.metadata import read_level_info, read_world_info
from puzzlehand.baba.levels.reader import read_level
from puzzlehand.baba.live.errors import StrayKey, UnexpectedLevelChange
from puzzlehand.baba.live.link import Link
from puzzlehand.baba.live.routes import Cell, NoRoute, Route, WorldMap, cursor_on
from puzzlehand.baba.live.saves import Progress, Status, read_progress
from puzzlehand.baba.live.state import LiveState, check_same_level
from puzzlehand.core.caller import stop_if_cancelled
from puzzlehand.core.errors import Error
from puzzlehand.core.moves import ARROWS, OFFSETS

_LEAVABLE_TOP_MAP = "baba", "200level"
"""The campaign's "???". The bridge mod names it too."""


class Plan(msgspec.Struct, frozen=True):
    progress: Progress
    map_level: str
    cursor: Cell
    cursor_source: str
    """`live_state`, or where the game will put it: `previous_level` or `map_start`."""
    route: Route


class Navigator:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._name = cache(self._read_name)

    def plan(self, world: str | None, on_map: LiveState | None, target: str | None) -> Plan:
        """From the map that is shown, or else from the one that the player came from."""
        on_map = on_map and self._link.channel.at_rest(on_map)
        progress = read_progress(self._link.save_dir, world)
        stem = on_map.level if on_map else self._last_map(progress)
        world_map = self._map(stem, progress, on_map)
        cursor, source = on_map and cursor_on(on_map.board), "live_state"
        if not cursor:
            cursor, source = self._resting_cursor(world_map, progress)
        route = world_map.route(cursor, target and self._stem_of(target, world_map, progress))
        return Plan(progress, stem, cursor, source, route)

    def travel(self, state: LiveState, target: str) -> LiveState:
        """Walk the cursor of the map that `state` shows to `target`, and enter it."""
        channel = self._link.channel
        plan = self.plan(state.world, state, target)
        x, y = plan.cursor
        for walked, move in enumerate(plan.route.moves):
            stop_if_cancelled()
            before, state = state, channel.play(state, move)
            check_same_level(before, state)
            dx, dy = OFFSETS[ARROWS.index(move)]
            x, y = x + dx, y + dy
            if cursor_on(state.board) != (x, y):
                raise StrayKey(
                    f"The map's cursor did not step to {x},{y}, after {walked} keys that it took.",
                    "Read the state, and move it with try_moves.",
                )
        state = self.enter(state, target)
        if state.level != target:
            raise UnexpectedLevelChange(
                f"The game opened {state.level} in place of {target}.", "Read the state."
            )
        return state

    def enter(self, state: LiveState, target: str | None = None) -> LiveState:
        """Of several icons under the cursor, `target` is chosen, or else the first."""
        levels = self.levels_under_cursor(state)
        choice = levels.index(target) if target in levels else 0
        return self._link.channel.enter(state, choice if len(levels) > 1 else None)

    def levels_under_cursor(self, state: LiveState) -> list[str]:
        cursor = cursor_on(state.board)
        here = (icon for icon in self.icons(state) if (icon.x, icon.y) == cursor)
        return [icon.level for icon in here if icon.status >= Status.OPEN]

    def is_top_map(self, state: LiveState) -> bool:
        if (state.world, state.level) == _LEAVABLE_TOP_MAP:
            return False
        progress = read_progress(self._link.save_dir, state.world)
        return state.level == (progress.map_stack or [self._last_map(progress)])[0]

    def icons(self, state: LiveState) -> tuple[Icon, ...]:
        """A map's icons, with what the channel cannot tell taken from the files."""
        icons = state.board.icons
        with suppress(Error):
            if not icons:
                progress = read_progress(self._link.save_dir, state.world)
                saved = self._map(state.level, progress, None).entrances
                icons = tuple(Icon(each.level, "", each.x, each.y, each.status) for each in saved)
        return tuple(
            msgspec.structs.replace(icon, name=self._name(state.world, icon.level))
            if icon.status and not icon.name
            else icon
            for icon in icons
        )

    def _map(self, stem: str, progress: Progress, shown: LiveState | None) -> WorldMap:
        self._link.installation.require()
        info = read_level_info(self._link.installation.level_file(progress.world, stem))
        return WorldMap(stem, info, progress, shown.board.icons if shown else ())

    def _last_map(self, progress: Progress) -> str:
        if progress.map_stack:
            return progress.map_stack[-1]
        world = read_world_info(self._link.installation.world_folder(progress.world))
        if not (world and world.top_map):
            raise NoRoute(f"The save names no map of {progress.world}. Open one in the game.")
        return world.top_map

    def _resting_cursor(self, world_map: WorldMap, progress: Progress) -> tuple[Cell, str]:
        if cell := world_map.open_cell_of(progress.previous):
            return cell, "previous_level"
        if world_map.info.selector:
            return world_map.info.selector, "map_start"
        level = read_level(self._link.installation.level_file(progress.world, world_map.level))
        for unit in level.units:
            if unit.name == "cursor":
                return (unit.x, unit.y), "map_start"
        raise NoRoute(f"The map {world_map.level} has no cursor. Move on it with try_moves.")

    def _stem_of(self, target: str, world_map: WorldMap, progress: Progress) -> str:
        """A level may be asked for by its name, or with its world."""
        wanted = target.strip().removeprefix(f"{progress.world}/")
        stems = [each.level for each in world_map.entrances]
        if wanted in stems:
            return wanted
        named = (
            stem for stem in stems if self._name(progress.world, stem).lower() == wanted.lower()
        )
        return next(named, wanted)

    def _read_name(self, world: str, stem: str) -> str:
        try:
            return read_level_info(self._link.installation.level_file(world, stem)).name
        except Error:
            return ""
