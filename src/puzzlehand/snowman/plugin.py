"""A Good Snowman Is Hard To Build, as the shared layers see it."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlehand.backends.guide import Guide
from puzzlehand.backends.parts import Generator, Pictures, RealGame
from puzzlehand.backends.protocol import Backend, Observation, Place
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.moves import ARROWS
from puzzlehand.core.packs import Difficulty, NewLevel, Pack
from puzzlehand.core.report import Report
from puzzlehand.core.settings import Assist, Settings
from puzzlehand.core.solving import Budget, Measure, Progress, Solution
from puzzlehand.snowman.game import MOVES, RULES_VERSION, SnowmanGame
from puzzlehand.snowman.grammar import GRAMMAR
from puzzlehand.snowman.level import SnowmanLevel
from puzzlehand.snowman.levels.garden import LEVELS_FILE
from puzzlehand.snowman.levels.reader import GRID_SUFFIX, read_level
from puzzlehand.snowman.live import installation
from puzzlehand.snowman.live.options import LiveOptions
from puzzlehand.snowman.packs import BUILT_IN, open_pack
from puzzlehand.snowman.primer import primer
from puzzlehand.snowman.room import Room
from puzzlehand.snowman.solver import solve
from puzzlehand.snowman.view.changes import Changes
from puzzlehand.snowman.view.state import RoomView
from puzzlehand.tools.catalogue import SHARED_TOOLS

if TYPE_CHECKING:
    from puzzlehand.art.scene import Scene
    from puzzlehand.backends.batch import Training
    from puzzlehand.desktop.checks import Check


class SnowmanRealGame(RealGame[SnowmanGame, Room]):
    options = LiveOptions

    def open(self, settings: Settings, run_folder: Path) -> Backend[SnowmanGame, Room]:
        from puzzlehand.snowman.live.backend import LiveBackend

        return LiveBackend(settings, run_folder)

    def level(self, settings: Settings, place: Place) -> SnowmanLevel:
        from puzzlehand.snowman.live.places import level_of

        return level_of(installation.locate(settings).garden(), place)

    def discover_config(self, settings: Settings) -> dict[str, object]:
        return installation.discover_config(settings)

    def config_facts(self, settings: Settings) -> dict[str, object]:
        return installation.config_facts(settings)

    def doctor(self, settings: Settings, move: bool) -> Iterable["Check"]:
        from puzzlehand.snowman.live.doctor import checks

        return checks(settings, move)

    def evidence(self, settings: Settings) -> dict[str, object]:
        from puzzlehand.snowman.live.doctor import evidence

        return evidence(settings)


class SnowmanGenerator(Generator[SnowmanGame]):
    deepest = 120

    def new_level(self, seed: int, index: int, difficulty: Difficulty) -> NewLevel:
        from puzzlehand.snowman.generator.levels import new_level

        return new_level(seed, index, difficulty)

    def new_deep_level(self, seed: int, index: int, depth: int) -> NewLevel:
        from puzzlehand.snowman.generator.levels import new_deep_level

        return new_deep_level(seed, index, depth)

    def turning_points(self, game: SnowmanGame, route: str) -> list[int]:
        from puzzlehand.snowman.turning_points import turning_points

        return turning_points(game, route)


class SnowmanPictures(Pictures[SnowmanGame, Room]):
    def scene(self, board: Room) -> "Scene":
        from puzzlehand.snowman.scene import scene_of

        return scene_of(board.board)


class Snowman(GameSpec[SnowmanGame, Room]):
    name = "snowman"
    title = "A Good Snowman Is Hard To Build"
    grammar = GRAMMAR
    moves = MOVES
    guide = Guide("send_keys")
    tools = SHARED_TOOLS | {
        "app_status": "puzzlehand.snowman.tools.app:app_status",
        "read_state": "puzzlehand.snowman.tools.reading:read_state",
        "send_keys": "puzzlehand.snowman.tools.moving:send_keys",
    }
    built_in_packs = BUILT_IN
    real_game = SnowmanRealGame()
    generator = SnowmanGenerator()
    pictures = SnowmanPictures()

    def rules_version(self) -> int:
        return RULES_VERSION

    def recognises(self, path: Path) -> bool:
        return path.suffix.lower() == GRID_SUFFIX or path.name.lower() == LEVELS_FILE

    def read_level(self, path: Path) -> SnowmanLevel:
        return read_level(path)

    def open_pack(self, name_or_path: str) -> Pack[SnowmanGame]:
        return open_pack(name_or_path)

    def board_of(self, game: SnowmanGame, place: Place) -> Room:
        return Room.of_game(game, place)

    def solve(
        self, game: SnowmanGame, optimal: Measure | None, budget: Budget, progress: Progress | None
    ) -> Solution:
        return solve(game, optimal, budget, progress)

    def training(self) -> "Training[SnowmanGame]":
        from puzzlehand.snowman.batching import SnowmanTraining

        return SnowmanTraining()

    def primer(self, assist: Assist) -> str:
        return primer(assist)

    def view(self, seen: Observation[SnowmanGame, Room], limit: int = 0) -> Report:
        return RoomView(room=seen.board)

    def changes(self, before: Room, after: Room, focus: Collection[str], limit: int) -> Report:
        return Changes.between(before, after, focus)

    def explain_block(self, game: SnowmanGame, move: str) -> list[str]:
        why = game.preview(move).why_blocked if move in ARROWS else None
        return [why] if why else []


SNOWMAN = Snowman()
