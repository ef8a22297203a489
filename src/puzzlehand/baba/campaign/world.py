"""A world being played: the level or map in play, and what its outcomes do to the progress."""

from msgspec.structs import replace

from puzzlehand.baba.blueprint import AROUND, ICON, Status, Surroundings
from puzzlehand.baba.board import MapTag, Unit
from puzzlehand.baba.campaign import official
from puzzlehand.baba.campaign.loading import load_top
from puzzlehand.baba.campaign.progress import Counts, Progress, transform_key
from puzzlehand.baba.campaign.unlocking import Unlocking
from puzzlehand.baba.campaign.world_files import ENDS_THE_WORLD, WorldFiles
from puzzlehand.baba.game import BabaGame
from puzzlehand.core.errors import InputError, MoveError
from puzzlehand.core.game import Outcome
from puzzlehand.core.moves import parse_route


class World:
    """Starts a new game, or goes on from `progress`, which it then changes in place."""

    game: BabaGame
    """The level or map in play. Each load replaces it."""

    def __init__(self, files: WorldFiles, progress: Progress | None = None, seed: int = 0) -> None:
        self.files = files
        self.progress = progress or Progress()
        self.seed = seed
        """For each level loaded from now on."""
        now = self.progress
        self._load(now.stack or self._first_stack(), now.previous, now.surroundings)

    @property
    def stack(self) -> list[str]:
        """From the outermost map to what is being played."""
        return [self.files.read(stem).stem for stem in self.progress.stack]

    @property
    def counts(self) -> Counts:
        return self.progress.counts

    def play(self, route: str) -> int:
        """Play up to an outcome, and apply it. Returns the moves played."""
        played = 0
        for move in parse_route(route):
            if self.game.outcome:
                break
            played += 1
            if self.step(move):
                break
        return played

    def step(self, move: str) -> Outcome | None:
        """After END in the official campaign, only `restart` and `leave` do anything."""
        if self.game.outcome:
            return self.game.outcome
        if outcome := self.game.step(move):
            self.apply_outcome()
        return outcome

    def undo(self) -> bool:
        """Never takes back entering, leaving or an outcome."""
        return not self.game.outcome and self.game.undo()

    def ways_in(self) -> list[tuple[str, Unit]]:
        """The stems that can be entered now, each with the unit under a cursor that leads there."""
        return ways_in(self.game, self.files.behind_unlinked_icons(self._top))

    def enter(self, stem: str | None = None) -> bool:
        """Enter the level under a cursor; of several, `stem` or the first. False if none is."""
        ways = [way for way in self.ways_in() if stem is None or way[0] == stem.lower()]
        if not ways:
            return False
        target, icon = next((way for way in ways if self.files.find(way[0])), ways[0])
        stack, around = self.progress.stack, _surroundings(self.game, icon)
        if target in stack:
            self._load(stack[: stack.index(target) + 1], self._top, around)
        else:
            self._load([*stack, target], target, around)
        return True

    @property
    def can_leave(self) -> bool:
        is_allowed = self.files.is_official or self.files.read(self._top).info.can_leave
        return is_allowed and bool(self.stack_beneath)

    @property
    def stack_beneath(self) -> list[str]:
        """What the stack would be after leaving."""
        stack = self.progress.stack
        goes_back = self.files.is_official and self._top in official.LEAVES_TO_START
        return stack[:-1] or ([self.files.start] if goes_back else [])

    def leave(self) -> None:
        """Return to the map."""
        if not self.can_leave:
            why = "allows no leaving" if self.stack_beneath else "is the top map"
            raise MoveError("no_parent_map", f"{self.stack[-1]} {why}. Nothing changed.")
        self._return()

    def restart(self) -> None:
        self._load(self.progress.stack, self.progress.previous, self.progress.surroundings)

    @property
    def _top(self) -> str:
        return self.progress.stack[-1]

    def _first_stack(self) -> list[str]:
        start, first = self.files.start, self.files.first_level
        try:
            self.files.read(start)
        except InputError as error:
            raise InputError(f"The world's first map cannot be played. {error}") from None
        is_won = self.progress.statuses.get(first) == Status.COMPLETED
        if first == start or is_won or not self.files.find(first):
            return [start]
        self.progress.previous = first
        return [start, first]

    def _load(self, stack: list[str], previous: str, around: Surroundings) -> None:
        """If it raises, play stays where it was."""
        moved = replace(self.progress, stack=stack, previous=previous, surroundings=around)
        self.game = load_top(self.files.read(stack[-1]), moved).new_game(self.seed)
        self.progress.stack, self.progress.previous = stack, previous
        self.progress.surroundings = around

    def _return(self) -> None:
        """With nothing beneath it, the top of the stack starts again."""
        self._load(self.stack_beneath or self.progress.stack, self._top, Surroundings())

    def apply_outcome(self) -> None:
        """For an outcome that was reached by stepping `game` itself."""
        outcome = self.game.outcome
        if outcome is Outcome.END or outcome is Outcome.DONE:
            self._note_ending(outcome)
        if self.game.level.is_passed_by(outcome):
            self._count_win()
            self._go_on_after_win()
        elif outcome is Outcome.TRANSFORM:
            for parent in self.progress.stack[-2:-1]:
                key = transform_key(parent, self._top)
                self.progress.transforms[key] = list(self.game.transformed_into)
            self._return()
        elif outcome is Outcome.DONE:
            self._return()

    def _note_ending(self, ending: Outcome) -> None:
        if ending not in self.progress.endings:
            self.progress.endings.append(ending.value)

    def _count_win(self) -> None:
        progress, stem = self.progress, self._top
        is_new = progress.statuses.get(stem) != Status.COMPLETED
        progress.wins += is_new
        progress.raise_status(stem, Status.COMPLETED)
        if self.game.bonus_collected and stem not in progress.orbs_from:
            progress.orbs += 1
            progress.orbs_from.append(stem)
        for parent in progress.stack[-2:-1]:
            file = self.files.read(parent)
            wins = progress.wins_on[parent] = progress.wins_on.get(parent, 0) + is_new
            Unlocking(parent, file, progress)
            if 0 < file.info.unlock_count <= wins and parent not in progress.cleared:
                progress.cleared.append(parent)
                progress.raise_status(parent, Status.COMPLETED)

    def _go_on_after_win(self) -> None:
        stack, onward = self.progress.stack, self.files.read(self._top).info.parent.lower()
        if onward == ENDS_THE_WORLD or (not onward and len(stack) == 1):
            self._note_ending(Outcome.WIN)
        if onward and self.files.find(onward):
            self._load([*stack[:-2], onward], self._top, Surroundings())
        else:
            self._return()


def ways_in(game: BabaGame, secret: str = "") -> list[tuple[str, Unit]]:
    """`secret` is where an icon without a link leads."""
    if game.outcome or not (cursors := game.cursors()):
        return []
    cells, ids = {(it.x, it.y) for it in cursors}, {it.id for it in cursors}
    tags, found = game.map_tags(), []
    for unit in game.units():
        if (unit.x, unit.y) not in cells or unit.id in ids:
            continue
        tag = tags.get(unit.id, MapTag())
        if tag.link and tag.status >= Status.OPEN:
            found.append((tag.link, unit))
        elif secret and unit.name == ICON and not tag.link:
            found.append((secret, unit))
    return found


def _surroundings(game: BabaGame, icon: Unit) -> Surroundings:
    nouns: dict[tuple[int, int], list[str]] = {offset: [] for offset in AROUND}
    for unit in game.units():
        if (offset := (unit.x - icon.x, unit.y - icon.y)) in nouns and unit.id != icon.id:
            nouns[offset].append(unit.rule_name)
    return Surroundings(icon.dir, tuple(tuple(names or "-") for names in nouns.values()))
