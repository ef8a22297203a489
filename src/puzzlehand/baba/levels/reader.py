"""Reading a Baba level from a file of any of its formats."""

from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.baba.level import BabaLevel
from puzzlehand.baba.levels.game_files import read_game_level
from puzzlehand.baba.levels.json_board import level_from_board
from puzzlehand.core.files import read_json


def read_level(path: Path) -> BabaLevel:
    if path.suffix.lower() == ".l":
        return read_game_level(path)
    level = level_from_board(read_json(path, dict[str, Any]), path)
    return msgspec.structs.replace(level, name=level.name or path.stem)
