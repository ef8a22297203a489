"""Finds games by name, and tells which game a level file belongs to."""

import os
import pkgutil
from collections.abc import Iterator
from typing import Any

from puzzlehand.backends.spec import GameSpec
from puzzlehand.core import text_levels
from puzzlehand.core.errors import InputError, Refusal
from puzzlehand.core.files import read_text, user_path
from puzzlehand.core.game import Level
from puzzlehand.core.game_names import BUILT_IN, game_names, is_game, where_defined

__all__ = ["AnySpec", "find_game", "find_level", "game_names", "is_game"]

AnySpec = GameSpec[Any, Any]


def find_game(name: str) -> AnySpec:
    if (source := where_defined(name)) is None:
        raise Refusal(f"There is no game {name!r}. Use one of: {', '.join(game_names())}.")
    spec: AnySpec = pkgutil.resolve_name(source)
    return spec


def _every_game() -> Iterator[AnySpec]:
    yield from map(find_game, BUILT_IN)
    yield from (find_game(name) for name in game_names() if name not in BUILT_IN)


def split_level_name(source: str | os.PathLike[str]) -> tuple[AnySpec, str, str] | None:
    """The game, pack and level of a name like `baba:starter/01`. None for a file's path."""
    game, colon, within = os.fspath(source).partition(":")
    if not (colon and len(game) > 1 and is_game(game)):  # one letter is a Windows drive
        return None
    pack, _, level_id = within.rpartition("/")
    if not pack:
        raise InputError(f"{source} names no level. Write it like {game}:starter/01.")
    return find_game(game), pack, level_id


def find_level(source: str | os.PathLike[str]) -> tuple[AnySpec, Level[Any]]:
    """Read a level file, or a pack's level named like `baba:starter/01`."""
    if in_pack := split_level_name(source):
        spec, pack, level_id = in_pack
        return spec, spec.open_pack(pack).load(level_id)

    path = user_path(source)
    for spec in _every_game():
        if spec.recognises(path):
            return spec, spec.read_level(path)
    if named := text_levels.game_of(read_text(path, errors="replace")):
        spec = find_game(named)
        return spec, spec.read_level(path)
    raise InputError(
        f"{path} is not a level. Give one of a game's own level files, a text level that starts "
        "with a line like 'puzzlehand baba 1', or a name like baba:starter/01."
    )
