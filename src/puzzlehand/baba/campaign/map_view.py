"""A map as the player sees it, and the cursor's way over it. Both backends use this."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from msgspec.structs import replace

from puzzlehand.baba.blueprint import Status
from puzzlehand.baba.board import Board, Icon, MapProgress, ShutGate
from puzzlehand.baba.campaign.progress import Progress, path_key
from puzzlehand.baba.campaign.unlocking import beside
from puzzlehand.baba.campaign.world import ways_in
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.levels.level_file import Cell, LevelFile
from puzzlehand.baba.levels.metadata import Gate, IconStyle
from puzzlehand.backends.protocol import Place, Route
from puzzlehand.core.errors import Error
from puzzlehand.core.moves import ARROWS, Move

_COUNTED: dict[int, str] = {
    Gate.LEVELS_WON: "levels won",
    Gate.MAPS_CLEARED: "maps cleared",
    Gate.BONUSES: "orbs",
    Gate.WINS_ON_THIS_MAP: "wins on this map",
}
_UNLISTED = (IconStyle.EXTRA, 0)

_Walk = tuple[tuple[Move, ...], BabaGame]


class NoRoute(Error):
    pass


class MapView:
    """`game` is at the top of the progress's stack, and `file` is its file.

    `place_of` takes a stem. `faults` has those that cannot be entered, and `secret` is where an
    icon without a link leads.
    """

    def __init__(
        self,
        file: LevelFile,
        progress: Progress,
        game: BabaGame,
        place_of: Callable[[str], Place],
        faults: Mapping[str, str] | None = None,
        secret: str = "",
    ) -> None:
        self._file = file
        self._progress = progress
        self._game = game
        self._place_of = place_of
        self._faults = faults or {}
        self._secret = secret

    @cached_property
    def board(self) -> Board:
        board = self._game.board()
        if not (self._file.info.is_map or board.icons):
            return board
        secrets = (
            Icon(stem, "", unit.x, unit.y, Status.OPEN)
            for stem, unit in ways_in(self._game, self._secret)
            if stem == self._secret
        )
        stack = tuple(self._place_of(stem).level for stem in self._progress.stack)
        here = self._progress.wins_on.get(self._progress.stack[-1], 0)
        clear_at = self._file.info.unlock_count or None
        return replace(
            board,
            icons=tuple(map(self._named, (*board.icons, *secrets))),
            gates=tuple(self._shut_gates()),
            progress=MapProgress(stack, *self._progress.counts, here, clear_at),
        )

    def route(self, target: str | None, source: str) -> Route:
        """The shortest walk to `target`, or else to the first unpassed level within reach."""
        if not (cursors := self._game.cursors()):
            raise NoRoute(f"The map {self._file.stem!r} has no cursor. Move on it with try_moves.")
        skipped: list[str] = []
        for icon in self._called(target) if target else self._unpassed():
            if (moves := self._walk_to(icon)) is None:
                skipped.append(icon.level)
                continue
            place = self._place_of(icon.level.lower())
            return Route(
                map=self._file.stem,
                stack=tuple(self._place_of(stem).level for stem in self._progress.stack),
                cursor=(cursors[0].x, cursors[0].y),
                cursor_source=source,
                target=place,
                cell=(icon.x, icon.y),
                moves=moves,
                skipped=tuple(level for level in dict.fromkeys(skipped) if level != icon.level),
            )
        raise NoRoute(self._why_not(target, skipped))

    def within_reach(self) -> dict[Place, bool]:
        """What the cursor can enter besides the maps beneath, and whether each is completed."""
        onward = (it for it in self.board.icons if it.level.lower() not in self._progress.stack)
        icons = (icon for icon in onward if self._walk_to(icon) is not None)
        return {self._place_of(it.level.lower()): it.status == Status.COMPLETED for it in icons}

    def _named(self, icon: Icon) -> Icon:
        place, fault = self._place_of(icon.level), self._faults.get(icon.level, "")
        return replace(icon, level=place.level, name=place.name, is_map=place.is_map, fault=fault)

    def _shut_gates(self) -> Iterator[ShutGate]:
        stem = self._progress.stack[-1]
        for path in self._file.paths:
            status = self._progress.statuses.get(path_key(stem, path.x, path.y), 0)
            if path.gate and (status or path.starts_open) and status < Status.COMPLETED:
                counts = _COUNTED.get(path.gate, "of an unknown kind")
                has = self._progress.count_for(path.gate, stem)
                yield ShutGate(path.x, path.y, counts, path.requirement, has)

    @cached_property
    def _walks(self) -> dict[Cell, _Walk]:
        """The engine plays each step, as the keys move the map's own objects too."""
        start: _Walk = ((), self._game)
        walks = {(unit.x, unit.y): start for unit in self._game.cursors()}
        queue = deque([start])
        while queue:
            moves, game = queue.popleft()
            for move in ARROWS:
                after = game.clone()
                if after.step(move):
                    continue
                if cells := {(unit.x, unit.y) for unit in after.cursors()} - walks.keys():
                    queue.append(((*moves, move), after))
                    walks |= dict.fromkeys(sorted(cells), queue[-1])
        return walks

    def _walk_to(self, icon: Icon) -> tuple[Move, ...] | None:
        if icon.fault or (icon.x, icon.y) not in self._walks:
            return None
        moves, game = self._walks[icon.x, icon.y]
        return moves if icon.level.lower() in dict(ways_in(game, self._secret)) else None

    def _called(self, target: str) -> list[Icon]:
        """By its id, with or without its world, or else by its name."""
        wanted, icons = target.strip().lower(), self.board.icons
        found = (
            [it for it in icons if wanted == it.level.lower()]
            or [it for it in icons if wanted == self._place_of(it.level.lower()).key.lower()]
            or [it for it in icons if wanted == it.name.lower()]
            or [it for it in icons if wanted.isdigit() and it.level.lstrip("0") == wanted]
        )
        if not found:
            shown = ", ".join(dict.fromkeys(icon.level for icon in icons)) or "none"
            raise NoRoute(
                f"The map {self._file.stem!r} has no level {target[:80]!r}. It shows: {shown}."
            )
        if found[0].fault:
            raise NoRoute(
                f"The file of {found[0].level} is {found[0].fault}, so it cannot be entered. "
                "Nothing moved; give another target."
            )
        return found

    def _unpassed(self) -> list[Icon]:
        """Extras are played only by name, and a sub-map's icon for its parent leads back."""
        labels = {it.level.lower(): (it.style, it.number) for it in self._file.info.entrances}
        ranked = []
        for index, icon in enumerate(self.board.icons):
            stem = icon.level.lower()
            style, number = labels.get(stem, _UNLISTED)
            is_wanted = style != IconStyle.EXTRA and stem not in self._progress.stack
            if is_wanted and icon.status < Status.COMPLETED and not icon.fault:
                was_opened = self._progress.statuses.get(stem) == Status.OPEN
                ranked.append((not was_opened, number, style, index))
        return [self.board.icons[rank[-1]] for rank in sorted(ranked)]

    def _why_not(self, target: str | None, skipped: list[str]) -> str:
        name = self._file.stem
        if target:
            cause = f"{target} is locked or out of the cursor's reach on the map {name}."
        else:
            beyond = f" (out of reach: {', '.join(skipped)})" if skipped else ""
            cause = f"The map {name} has no unpassed level within reach{beyond}."
            if extras := [it.level for it, is_won in self.within_reach().items() if not is_won]:
                cause += f" Its extras are entered only as a target: {', '.join(extras)}."
        gates = (
            f" The gate at {it.x},{it.y} needs {it.needs} {it.counts}, and there are {it.has}."
            for it in self.board.gates
            if any(cell in self._walks for cell in beside((it.x, it.y)))
        )
        return (
            f"{cause}{''.join(gates)} Nothing moved; give another target, play the map with "
            "try_moves, or use return_to_map."
        )
