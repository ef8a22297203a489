"""Baba Is You, as the shared layers see it."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlehand.baba.board import Board
from puzzlehand.baba.game import RULES_VERSION, BabaGame
from puzzlehand.baba.grammar import GRAMMAR
from puzzlehand.baba.guide import BabaGuide
from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.levels.game_files import as_0_1_read_it
from puzzlehand.baba.levels.reader import read_level
from puzzlehand.baba.live.options import LiveOptions
from puzzlehand.baba.packs.folders import BUILT_IN, BabaPack, open_pack
from puzzlehand.baba.primer import primer
from puzzlehand.baba.reports import BoardChanges, BoardView, properties_on
from puzzlehand.baba.view.cells import describe_blockage
from puzzlehand.baba.view.changes import delta_between
from puzzlehand.backends.parts import Generator, Pictures, RealGame, RunFiles
from puzzlehand.backends.protocol import Backend, EarlierPlay, Observation, Place
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.game import Level
from puzzlehand.core.moves import Move
from puzzlehand.core.packs import Difficulty, LevelFile, NewLevel, Pack
from puzzlehand.core.settings import Assist, Settings
from puzzlehand.core.solving import Budget, Measure, Progress, Solution
from puzzlehand.tools.catalogue import SHARED_TOOLS

if TYPE_CHECKING:
    from puzzlehand.art.scene import Scene
    from puzzlehand.backends.batch import Training
    from puzzlehand.backends.campaign import Worlds
    from puzzlehand.desktop.checks import Check

_OWN_TOOLS = {
    "read_state": "reading",
    "inspect_state": "reading",
    "parse_rules": "reading",
    "explain": "explaining",
    "try_moves": "moving",
    "navigate_next": "maps",
    "suggest_next_action": "next_action",
    "map_route": "maps",
    "app_status": "app",
    "send_keys": "keys",
    "step": "keys",
    "install_exporter": "install",
    "read_probe": "install",
    "check_moves": "checking",
    "search_route": "search",
    "action_status": "actions",
    "cancel_action": "actions",
    "spatial_diagnostics": "diagnostics",
    "rank_breakout_targets": "diagnostics",
    "rule_goal_scan": "suggestions",
    "suggest_hypotheses": "suggestions",
    "record_pass": "routes",
    "play_known_route": "routes",
}


class BabaRealGame(RealGame[BabaGame, Board]):
    options = LiveOptions

    def open(self, settings: Settings, run_folder: Path) -> Backend[BabaGame, Board]:
        from puzzlehand.baba.live.backend import LiveBackend
        from puzzlehand.baba.live.link import Link

        return LiveBackend(Link(settings), run_folder)

    def level(self, settings: Settings, place: Place) -> BabaLevel:
        from puzzlehand.baba.live.locations import find_installation

        installation = find_installation(settings)
        installation.require()
        return read_level(installation.level_file(place.world, place.level))

    def discover_config(self, settings: Settings) -> dict[str, object]:
        from puzzlehand.baba.live.config import discover_config

        return discover_config(settings)

    def config_facts(self, settings: Settings) -> dict[str, object]:
        from puzzlehand.baba.live.config import config_facts

        return config_facts(settings)

    def doctor(self, settings: Settings, move: bool) -> Iterator["Check"]:
        from puzzlehand.baba.live.doctor import checks

        return checks(settings, move)

    def evidence(self, settings: Settings) -> dict[str, object]:
        from puzzlehand.baba.live.evidence import evidence

        return evidence(settings)


class BabaGenerator(Generator[BabaGame]):
    deepest = 50

    def new_level(self, seed: int, index: int, difficulty: Difficulty) -> NewLevel:
        from puzzlehand.baba.generator.levels import new_level

        return new_level(seed, index, difficulty)

    def new_deep_level(self, seed: int, index: int, depth: int) -> NewLevel:
        from puzzlehand.baba.generator.levels import new_deep_level

        return new_deep_level(seed, index, depth)

    def disguise(self, pack: Pack[BabaGame], seed: int, notices: list[str]) -> list[LevelFile]:
        from puzzlehand.baba.generator.disguise import disguise_pack

        return disguise_pack(pack, seed, notices)

    def turning_points(self, game: BabaGame, route: str) -> list[int]:
        from puzzlehand.baba.turning_points import turning_points

        return turning_points(game, route)


class BabaPictures(Pictures[BabaGame, Board]):
    def scene(self, board: Board) -> "Scene":
        from puzzlehand.baba.scene import scene_of

        return scene_of(board)

    def rules(self, game: BabaGame) -> tuple[str, ...]:
        from puzzlehand.baba.scene import sentences

        return sentences(tuple(game.rules()))


class BabaRunFiles(RunFiles):
    def earlier_play(self, run_folder: Path, notices: list[str]) -> EarlierPlay | None:
        from puzzlehand.baba.run_files.folder import take_over

        return take_over(run_folder, notices)

    def write(self, run_folder: Path) -> None:
        from puzzlehand.baba.run_files.folder import update_folder

        update_folder(run_folder)


class Baba(GameSpec[BabaGame, Board]):
    name = "baba"
    title = "Baba Is You"
    default_assist = Assist.GUIDED
    grammar = GRAMMAR
    moves = tuple(Move)
    guide = BabaGuide()
    tools = SHARED_TOOLS | {
        tool: f"puzzlehand.baba.tools.{module}:{tool}" for tool, module in _OWN_TOOLS.items()
    }
    built_in_packs = BUILT_IN
    real_game = BabaRealGame()
    generator = BabaGenerator()
    pictures = BabaPictures()
    run_files = BabaRunFiles()

    def rules_version(self) -> int:
        return RULES_VERSION

    def recognises(self, path: Path) -> bool:
        return path.suffix.lower() in (".l", ".ld", ".json")

    def read_level(self, path: Path) -> BabaLevel:
        return read_level(path)

    def open_pack(self, name_or_path: str) -> BabaPack:
        return open_pack(name_or_path)

    def board_of(self, game: BabaGame, place: Place) -> Board:
        return game.board()

    def solve(
        self, game: BabaGame, optimal: Measure | None, budget: Budget, progress: Progress | None
    ) -> Solution:
        from puzzlehand.baba.search.solver import solve

        return solve(game, optimal, budget, progress)

    def why_unscored(self, level: Level[BabaGame]) -> str | None:
        if isinstance(level, BabaLevel) and level.lacks_tiles:
            return "It has tiles that values.lua lacks, so its board is not whole."
        words = level.new_game().unsimulated_words
        return f"It has words that are not simulated: {', '.join(words)}." if words else None

    def older_readings(self, level: Level[BabaGame]) -> Iterable[BabaLevel]:
        return as_0_1_read_it(level) if isinstance(level, BabaLevel) else ()

    def worlds(self) -> "Worlds[BabaGame, Board]":
        from puzzlehand.baba.campaign.worlds import BabaWorlds

        return BabaWorlds()

    def used_chance(self, game: BabaGame) -> bool:
        return game.used_chance

    def training(self) -> "Training[BabaGame]":
        from puzzlehand.baba.batching import BabaTraining

        return BabaTraining()

    def primer(self, assist: Assist) -> str:
        return primer(assist)

    def view(self, seen: Observation[BabaGame, Board], limit: int = 0) -> BoardView:
        properties = properties_on(seen.board, seen.game, seen.backend)
        return BoardView(board=seen.board, properties=properties, limit=limit)

    def changes(
        self, before: Board, after: Board, focus: Collection[str], limit: int
    ) -> BoardChanges:
        delta = delta_between(before, after)
        return BoardChanges(delta=delta, after=after, focus=tuple(focus), limit=limit)

    def explain_block(self, game: BabaGame, move: str) -> list[str]:
        if move in (Move.WAIT, Move.UNDO):
            return []
        return [describe_blockage(blockage) for blockage in game.explain_block(move)]


BABA = Baba()
