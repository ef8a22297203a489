"""Let an AI agent play, and be measured on, Baba Is You and A Good Snowman Is Hard To Build."""

import os
from typing import TYPE_CHECKING

from puzzlehand.core.errors import Error
from puzzlehand.core.game import Game, Outcome
from puzzlehand.core.version import VERSION

if TYPE_CHECKING:
    from puzzlehand.baba.campaign.world import World
    from puzzlehand.episode import Episode
    from puzzlehand.registry import AnySpec

__all__ = ["Episode", "Error", "Game", "Outcome", "__version__", "check_game", "load", "load_world"]
__version__ = VERSION


def __getattr__(name: str) -> "type[Episode]":
    """Every command imports this module, and few need all that an episode does."""
    if name != "Episode":
        raise AttributeError(f"module 'puzzlehand' has no attribute {name!r}")
    from puzzlehand.episode import Episode

    return Episode


def load(path: str | os.PathLike[str], seed: int = 0) -> Game:
    """Start a level on the simulator, from a file or a name like `baba:starter/01`.

    What the level warns of, such as a word that is not simulated, is issued as a UserWarning.
    """
    import warnings

    from puzzlehand.registry import find_level

    _, level = find_level(path)
    for warning in level.warnings:
        warnings.warn(warning, stacklevel=2)
    game: Game = level.new_game(seed)
    return game


def load_world(
    path: str | os.PathLike[str], seed: int = 0, save: str | os.PathLike[str] | None = None
) -> "World":
    """Start a new game of a Baba world: a folder, or the built-in `baba:isles`.

    With `save`, go on from that save file of the real game, which is only read.
    """
    from puzzlehand.baba.campaign.opening import open_world

    return open_world(os.fspath(path).removeprefix("baba:"), seed, save)


def check_game(spec: "AnySpec", pack: str = "starter") -> None:
    """Try a game's plug-in on a pack. Raises an Error that lists what does not fit."""
    from puzzlehand.game_check import faults_of

    if faults := faults_of(spec, pack):
        raise Error("\n- ".join([f"{spec.title} does not yet fit puzzlehand:", *faults]))
