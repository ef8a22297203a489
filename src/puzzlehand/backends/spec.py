"""What a game plugs in. Methods import what they need, as every CLI call loads the spec."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from puzzlehand.backends.guide import Guide
from puzzlehand.backends.protocol import Backend, BoardT, EarlierPlay, GameT, Observation, Place
from puzzlehand.core.actions import Grammar
from puzzlehand.core.errors import Refusal
from puzzlehand.core.game import Level
from puzzlehand.core.moves import Move
from puzzlehand.core.packs import Difficulty, LevelFile, NewLevel, Pack
from puzzlehand.core.report import Report
from puzzlehand.core.settings import Assist, Settings
from puzzlehand.core.solving import Budget, Measure, Progress, Solution

if TYPE_CHECKING:
    from puzzlehand.art.scene import Scene
    from puzzlehand.backends.batch import Training
    from puzzlehand.backends.campaign import Worlds
    from puzzlehand.desktop.checks import Check


class GameSpec(ABC, Generic[GameT, BoardT]):
    name: str
    title: str
    default_assist: Assist
    grammar: Grammar
    moves: Collection[Move]
    """What the simulator plays."""
    options: type
    """A msgspec Struct of rarely needed arguments that any tool accepts.
    They override the config keys of the same names."""
    tools: Mapping[str, str]
    """Each tool's name, and where it is defined, as `module:attribute`."""
    guide: Guide[GameT, BoardT]

    # Levels and the simulator

    @abstractmethod
    def rules_version(self) -> int:
        """Rises when the simulator plays some move differently, never for a speed-up."""

    @abstractmethod
    def recognises(self, path: Path) -> bool:
        """Whether a file that is not in our text format is this game's, by its name."""

    @abstractmethod
    def read_level(self, path: Path) -> Level[GameT]: ...

    @abstractmethod
    def open_pack(self, name_or_path: str) -> Pack[GameT]: ...

    @abstractmethod
    def board_of(self, game: GameT, place: Place) -> BoardT: ...

    @abstractmethod
    def solve(
        self, game: GameT, optimal: Measure | None, budget: Budget, progress: Progress | None
    ) -> Solution: ...

    def why_unscored(self, level: Level[GameT]) -> str | None:
        """Why the simulator cannot be trusted with this level, if it cannot."""
        return None

    def older_readings(self, level: Level[GameT]) -> Iterable[Level[GameT]]:
        """The level as earlier releases may have read its file, where that gave another hash."""
        return ()

    def worlds(self) -> "Worlds[GameT, BoardT]":
        raise Refusal(f"{self.title} has no campaign. Nothing changed; drop that setting.")

    def used_chance(self, game: GameT) -> bool:
        return False

    def turning_points(self, game: GameT, route: str) -> list[int]:
        """The indexes of the route's moves that push another piece than the last, or that change
        the rules. Their number is the route's depth. The game is left as it is."""
        return []

    # New levels, and training

    def generate(self, seed: int, index: int, difficulty: Difficulty) -> NewLevel:
        """A puzzle with a proven par. The same arguments give the same text on any machine."""
        raise Refusal(f"{self.title} has no level generator. Nothing was written.")

    def disguise(self, pack: Pack[GameT], seed: int, notices: list[str]) -> list[LevelFile]:
        """The pack as levels that look new, though every route plays as before."""
        raise Refusal(f"{self.title} has no nouns to permute. Generate a fresh pack instead.")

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
    def scene_of(self, board: BoardT) -> "Scene":
        """The board for pictures, pages and terminals."""

    def scene_rules(self, game: GameT) -> tuple[str, ...]:
        """The `rules` of the game's scene, without the cost of the rest."""
        return ()

    @abstractmethod
    def changes(self, before: BoardT, after: BoardT, focus: Collection[str], limit: int) -> Report:
        """What differs, narrowed to the unit names in `focus` if there are any."""

    @abstractmethod
    def explain_block(self, game: GameT, move: Move) -> list[str]:
        """Why this move would be blocked; empty if it would not."""

    def rules_of(self, board: BoardT) -> list[str]:
        """The rules in force, in a game where they change."""
        return []

    # The real game

    @abstractmethod
    def open_live(self, settings: Settings, run_folder: Path) -> Backend[GameT, BoardT]: ...

    @abstractmethod
    def live_level(self, settings: Settings, place: Place) -> Level[GameT]:
        """The level of a live journal, from the game's files, for replaying it."""

    @abstractmethod
    def config_facts(self, settings: Settings) -> dict[str, object]:
        """The game's own lines of config_status, read afresh from disk."""

    @abstractmethod
    def discover_config(self, settings: Settings) -> dict[str, object]:
        """The game's own keys for a new live config, from what is installed."""

    def doctor(self, settings: Settings, move: bool) -> Iterable["Check"]:
        """Test each link to the real game, `files` first. `move` also moves and undoes."""
        return ()

    def doctor_evidence(self, settings: Settings) -> dict[str, object]:
        """The game's own part of `doctor --report`. It must hold no whole level."""
        return {}

    # The run's folder

    def earlier_play(self, run_folder: Path, notices: list[str]) -> EarlierPlay | None:
        """What another program left in a folder that is about to get its journal."""
        return None

    def write_run_files(self, run_folder: Path) -> None:
        """Bring the files that derive from the journal up to date."""
