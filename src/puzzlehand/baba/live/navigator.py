"""Getting from one level of the real game to another, by way of the map."""

from contextlib import suppress

from msgspec.structs import replace

from puzzlehand.baba.blueprint import ICON, Status
from puzzlehand.baba.board import Board, Icon
from puzzlehand.baba.campaign import official
from puzzlehand.baba.campaign.map_view import NoRoute
from puzzlehand.baba.levels.metadata import CAMPAIGN_WORLD, read_world_info
from puzzlehand.baba.live.errors import StrayKey, UnexpectedLevelChange
from puzzlehand.baba.live.link import Link
from puzzlehand.baba.live.maps import LiveMaps
from puzzlehand.baba.live.saves import Progress, read_progress
from puzzlehand.baba.live.state import LiveState, check_same_level, cursor_on
from puzzlehand.backends.protocol import Route
from puzzlehand.core.caller import stop_if_cancelled
from puzzlehand.core.errors import Error
from puzzlehand.core.moves import ARROWS, OFFSETS


class Navigator:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._maps = LiveMaps(link.installation)

    def route(self, world: str | None, on_map: LiveState | None, target: str | None) -> Route:
        """From the map that is shown, or else from the one that the player came from."""
        on_map = on_map and self._link.channel.at_rest(on_map)
        progress = read_progress(self._link.save_dir, world)
        stem = on_map.level if on_map else self._last_map(progress)
        view = self._maps.view(progress, stem, on_map.board if on_map else None)
        source = "live_state"
        if not (on_map and cursor_on(on_map.board)):
            open_levels = (it.level.lower() for it in view.board.icons if it.status >= Status.OPEN)
            source = "previous_level" if progress.previous.lower() in open_levels else "map_start"
        return replace(view.route(target, source), slot=progress.slot)

    def travel(self, state: LiveState, target: str) -> LiveState:
        """Walk the cursor of the map that `state` shows to `target`, and enter it."""
        channel = self._link.channel
        route = self.route(state.world, state, target)
        x, y = route.cursor
        for walked, move in enumerate(route.moves):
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
        if state.level.lower() != target.lower():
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
        if state.world == CAMPAIGN_WORLD and state.level in official.LEAVES_TO_START:
            return False
        progress = read_progress(self._link.save_dir, state.world)
        return state.level == (progress.map_stack or [self._last_map(progress)])[0]

    def icons(self, state: LiveState) -> tuple[Icon, ...]:
        return self.as_map(state, state.board).icons

    def as_map(self, state: LiveState, board: Board) -> Board:
        """With what the channel cannot tell taken from the files, and without what is hidden."""
        hidden = {(icon.x, icon.y) for icon in board.icons if icon.status == Status.HIDDEN}
        units = tuple(
            it for it in board.units if it.visible or it.name != ICON or (it.x, it.y) not in hidden
        )
        with suppress(Error):
            progress = read_progress(self._link.save_dir, state.world)
            from_files = self._maps.view(progress, state.level, board).board
            return replace(from_files, units=units, rules=board.rules)
        return replace(board, units=units, icons=tuple(it for it in board.icons if it.status))

    def _last_map(self, progress: Progress) -> str:
        if progress.map_stack:
            return progress.map_stack[-1]
        world = read_world_info(self._link.installation.world_folder(progress.world))
        if not (world and world.top_map):
            raise NoRoute(f"The save names no map of {progress.world}. Open one in the game.")
        return world.top_map
