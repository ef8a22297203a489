"""All of a GameSpec that follows from a game's text levels and units."""

from abc import abstractmethod
from collections.abc import Collection
from pathlib import Path

from puzzlehand.backends.guide import Guide
from puzzlehand.backends.protocol import GameT, Observation, Place
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core import text_levels
from puzzlehand.core.files import read_text, user_path
from puzzlehand.core.game import Level
from puzzlehand.core.packs import FolderPack
from puzzlehand.simple_game.board import UnitBoard, UnitChanges
from puzzlehand.tools.catalogue import SHARED_TOOLS


class SimpleSpec(GameSpec[GameT, UnitBoard]):
    packs_folder: Path
    """Holds a folder of levels for each of `built_in_packs`."""
    guide = Guide("try_moves")
    tools = SHARED_TOOLS | {
        name: f"puzzlehand.simple_game.tools:{name}" for name in ("read_state", "try_moves")
    }

    @abstractmethod
    def level_from(self, text: text_levels.TextLevel, path: Path) -> Level[GameT]:
        """Raises InputError, naming the path and the line, for rows that make no level."""

    def read_level(self, path: Path) -> Level[GameT]:
        return self.level_from(text_levels.parse(read_text(path), path, self.name), path)

    def open_pack(self, name_or_path: str) -> FolderPack[GameT]:
        is_built_in = name_or_path in self.built_in_packs
        folder = self.packs_folder / name_or_path if is_built_in else user_path(name_or_path)
        return FolderPack(folder.resolve(), self.name, (text_levels.SUFFIX,), self.read_level)

    def board_of(self, game: GameT, place: Place) -> UnitBoard:
        return UnitBoard.of(game)

    def view(self, seen: Observation[GameT, UnitBoard], limit: int = 0) -> UnitBoard:
        return seen.board

    def changes(
        self, before: UnitBoard, after: UnitBoard, focus: Collection[str], limit: int
    ) -> UnitChanges:
        return UnitChanges.between(before, after, focus, limit)
