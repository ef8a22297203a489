"""The optional parts of a game. Each class here is what a game gets if it has no such part."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

import msgspec

from puzzlehand.backends.protocol import Backend, BoardT, EarlierPlay, GameT, Place
from puzzlehand.core.errors import Refusal
from puzzlehand.core.game import Level
from puzzlehand.core.packs import Difficulty, LevelFile, NewLevel, Pack
from puzzlehand.core.settings import Settings

if TYPE_CHECKING:
    from puzzlehand.art.scene import Scene
    from puzzlehand.desktop.checks import Check

_SIMULATOR_ONLY = "This game is played on the simulator only. Nothing changed; use --backend sim."


class _NoOptions(msgspec.Struct):
    pass


class RealGame(Generic[GameT, BoardT]):
    """Playing the user's own copy of the game."""

    options: type = _NoOptions
    """A msgspec Struct of `live_option` fields. They override the config keys of the same names."""

    def open(self, settings: Settings, run_folder: Path) -> Backend[GameT, BoardT]:
        raise Refusal(_SIMULATOR_ONLY)

    def level(self, settings: Settings, place: Place) -> Level[GameT]:
        """The level of a live journal, from the game's files, for replaying it."""
        raise Refusal(_SIMULATOR_ONLY)

    def discover_config(self, settings: Settings) -> dict[str, object]:
        """The game's own keys for a new live config, from what is installed."""
        raise Refusal(_SIMULATOR_ONLY)

    def config_facts(self, settings: Settings) -> dict[str, object]:
        """The game's own lines of config_status, read afresh from disk."""
        return {}

    def doctor(self, settings: Settings, move: bool) -> Iterable["Check"]:
        """Test each link to the real game, `files` first. `move` also moves and undoes."""
        return ()

    def evidence(self, settings: Settings) -> dict[str, object]:
        """The game's own part of `doctor --report`. It must hold no whole level."""
        return {}


class Generator(Generic[GameT]):
    """Making new levels."""

    deepest = 0
    """The greatest depth that `new_deep_level` takes."""

    def new_level(self, seed: int, index: int, difficulty: Difficulty) -> NewLevel:
        """A puzzle with a proven par. The same arguments give the same text on any machine."""
        raise Refusal("This game has no level generator. Nothing was written.")

    def new_deep_level(self, seed: int, index: int, depth: int) -> NewLevel:
        """Likewise, with at least `depth` turning points on every shortest route."""
        raise NotImplementedError

    def disguise(self, pack: Pack[GameT], seed: int, notices: list[str]) -> list[LevelFile]:
        """The pack as levels that look new, though every route plays as before."""
        raise Refusal("This game has no nouns to permute. Generate a fresh pack instead.")

    def turning_points(self, game: GameT, route: str) -> list[int]:
        """The indexes of the route's moves that push another piece than the last, or that change
        the rules. Their number is the route's depth. The game is left as it is."""
        return []


class Pictures(Generic[GameT, BoardT]):
    """The board for images, pages and terminals."""

    def scene(self, board: BoardT) -> "Scene":
        """By default, a labelled figure for each of the `units` of a board that has a size too."""
        from puzzlehand.art.looks import plain_scene

        plain: Any = board
        return plain_scene(plain.width, plain.height, plain.units)

    def rules(self, game: GameT) -> tuple[str, ...]:
        """The `rules` of the game's scene, without the cost of the rest."""
        return ()


class RunFiles:
    """Files in a run's folder besides its journal."""

    def earlier_play(self, run_folder: Path, notices: list[str]) -> EarlierPlay | None:
        """What another program left in a folder that is about to get its journal."""
        return None

    def write(self, run_folder: Path) -> None:
        """Bring the files that derive from the journal up to date."""
