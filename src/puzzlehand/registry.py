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

AnySpec = GameSpec[Any, Any]

# Also entry points, but scanning those would slow every CLI call.
_BUILT_IN = {"baba": "puzzlehand.baba.plugin:BABA", "snowman": "puzzlehand.snowman.plugin:SNOWMAN"}


def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points

    found = {point.name: point.value for point in entry_points(group="puzzlehand.games")}
    return {**_BUILT_IN, **found}


def game_names() -> list[str]:
    return list(_installed())


def is_game(name: str) -> bool:
    return name in _BUILT_IN or name in _installed()


def find_game(name: str) -> AnySpec:
    if not is_game(name):
        raise Refusal(f"There is no game {name!r}. Use one of: {', '.join(game_names())}.")
    spec: AnySpec = pkgutil.resolve_name(_BUILT_IN.get(name) or _installed()[name])
    return spec


def _every_game() -> Iterator[AnySpec]:
    yield from map(find_game, _BUILT_IN)
    yield from (find_game(name) for name in _installed() if name not in _BUILT_IN)


def find_level(source: str | os.PathLike[str]) -> tuple[AnySpec, Level[Any]]:
    """Read a level file, or a pack's level named like `baba:starter/01`."""
    game, colon, within = os.fspath(source).partition(":")
    if colon and len(game) > 1 and is_game(game):  # one letter is a Windows drive
        pack, _, level_id = within.rpartition("/")
        if not pack:
            raise InputError(f"{source} names no level. Write it like {game}:starter/01.")
        spec = find_game(game)
        return spec, spec.open_pack(pack).load(level_id)

    path = user_path(source)
    for spec in _every_game():
        if spec.recognises(path):
            return spec, spec.read_level(path)
    if named := text_levels.game_of(read_text(path, errors="replace")):
        spec = find_game(named)
        return spec, spec.read_level(path)
    raise InputError(
        f"{path} is not a level. Give a .l, .json or .lvl file, a text level that starts with "
        "'puzzlehand baba 1' or 'puzzlehand snowman 1', or a name like baba:starter/01."
    )
