"""What a game plugs in. Methods import what they need, as every CLI call loads the spec."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from puzzlehand.backends.guide import Guide
from puzzlehand.backends.parts import Generator, Pictures, RealGame, RunFiles
from puzzlehand.backends.protocol import BoardT, GameT, Observation, Place
from puzzlehand.core.actions import Grammar
from puzzlehand.core.errors import Refusal
from puzzlehand.core.game import Level
from puzzlehand.core.packs import Pack
from puzzlehand.core.report import Report
from puzzlehand.core.settings import Assist
from puzzlehand.core.solving import Budget, Measure, Progress, Solution

if TYPE_CHECKING:
    from puzzlehand.backends.batch import Training
    from puzzlehand.backends.campaign import Worlds

DEFAULT_PACK = "starter"


class NoSolver(Refusal):
    pass


class GameSpec(ABC, Generic[GameT, BoardT]):
    name: str
    title: str
    moves: Collection[str]
    """What the simulator plays: members of `Move`, undo among them, and any names of its own."""
    tools: Mapping[str, str]
    """Each tool's name, and where it is defined, as `module:attribute`."""
    guide: Guide[GameT, BoardT]
    default_assist = Assist.BARE
    built_in_packs: Collection[str] = (DEFAULT_PACK,)
    """Their pars must be the fewest moves possible, as scorecards call them proven."""

    real_game: RealGame[GameT, BoardT] = RealGame()
    generator: Generator[GameT] = Generator()
    pictures: Pictures[GameT, BoardT] = Pictures()
    run_files = RunFiles()

    @cached_property
    def grammar(self) -> Grammar:
        """How its move lists are spelled."""
        return Grammar.of(self.moves)

    # Levels and the simulator

    @abstractmethod
    def rules_version(self) -> int:
        """Rises when the simulator plays some move differently, never for a speed-up."""

    @abstractmethod
    def read_level(self, path: Path) -> Level[GameT]: ...

    @abstractmethod
    def open_pack(self, name_or_path: str) -> Pack[GameT]: ...

    @abstractmethod
    def board_of(self, game: GameT, place: Place) -> BoardT: ...

    def recognises(self, path: Path) -> bool:
        """Whether a file that is not in our text format is this game's, by its name."""
        return False

    def solve(
        self, game: GameT, optimal: Measure | None, budget: Budget, progress: Progress | None
    ) -> Solution:
        raise NoSolver(f"{self.title} has no solver. Use another agent, such as --agent random.")

    def why_unscored(self, level: Level[GameT]) -> str | None:
        """Why the simulator cannot be trusted with this level, if it cannot."""
        return None

    def older_readings(self, level: Level[GameT]) -> Iterable[Level[GameT]]:
        """The level as earlier releases may have read its file, where that gave another hash."""
        return ()

    def used_chance(self, game: GameT) -> bool:
        return False

    def worlds(self) -> "Worlds[GameT, BoardT]":
        raise Refusal(f"{self.title} has no campaign. Nothing changed; drop that setting.")

    def training(self) -> "Training[GameT] | None":
        """What its Gymnasium environments need, if it has any."""
        return None

    # What an agent is told

    @abstractmethod
    def primer(self, assist: Assist) -> str:
        """The goal, the rules and the loop."""

    @abstractmethod
    def view(self, seen: Observation[GameT, BoardT], limit: int = 0) -> Report: ...

    @abstractmethod
    def changes(self, before: BoardT, after: BoardT, focus: Collection[str], limit: int) -> Report:
        """What differs, narrowed to the unit names in `focus` if there are any."""

    def explain_block(self, game: GameT, move: str) -> list[str]:
        """Why this move would be blocked; empty if it would not, or if the game does not say."""
        return []
