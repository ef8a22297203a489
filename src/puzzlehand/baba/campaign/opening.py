"""Beginning a world: as a new game, or from a save of the real one."""

import os

from puzzlehand.baba.campaign.progress import Progress
from puzzlehand.baba.campaign.save_file import progress_in
from puzzlehand.baba.campaign.world import World
from puzzlehand.baba.campaign.world_files import WorldFiles, world_files
from puzzlehand.baba.ini import read_ini
from puzzlehand.baba.packs.folders import open_pack
from puzzlehand.core.errors import InputError
from puzzlehand.core.files import user_path


def open_world(pack: str, seed: int = 0, save: str | os.PathLike[str] | None = None) -> World:
    files = world_files(open_pack(pack))
    return World(files, None if save is None else saved_progress(files, save), seed)


def saved_progress(files: WorldFiles, save: str | os.PathLike[str]) -> Progress:
    path = user_path(save)
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give a slot's file in it, such as 0ba.ba.")
    progress = progress_in(read_ini(path), files.name_in_saves)
    if not progress.statuses and not progress.stack:
        raise InputError(
            f"{path} holds no progress in a world named {files.name_in_saves}. Give the file of "
            "a slot in which that world was played, such as 0ba.ba."
        )
    progress.stack = [stem for stem in progress.stack if files.find(stem)]
    return progress
