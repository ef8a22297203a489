"""Baba's worlds, as runs see them: fixed when a run begins, and found unchanged later."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from puzzlehand.baba.campaign.backend import WorldBackend, achievements_of, saved_of
from puzzlehand.baba.campaign.opening import saved_progress
from puzzlehand.baba.campaign.totals import totals
from puzzlehand.baba.campaign.world import World
from puzzlehand.baba.campaign.world_files import MissingFile, WorldFiles, world_files
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.grammar import CAMPAIGN_GRAMMAR
from puzzlehand.baba.levels.level_file import LevelFile
from puzzlehand.baba.packs.folders import WORLDS, BabaPack, open_pack
from puzzlehand.baba.primer import CAMPAIGN_PRIMER
from puzzlehand.backends.campaign import Achievements, Campaign
from puzzlehand.backends.pack_levels import LevelMissing
from puzzlehand.backends.protocol import Place
from puzzlehand.core.errors import Error, InputError
from puzzlehand.core.game import Level
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.packs import MANIFEST


class _Unsupported(InputError):
    pass


_FAULTS: dict[type[Error], str] = {MissingFile: "missing", _Unsupported: "unsupported"}
_Judge = Callable[[Level[BabaGame]], str | None]


class BabaWorlds:
    default_pack = WORLDS[0]
    primer = CAMPAIGN_PRIMER
    grammar = CAMPAIGN_GRAMMAR

    def begin(
        self, pack: str, save: Path | None, why_unscored: _Judge
    ) -> tuple[Campaign, dict[str, Error]]:
        files = _without_unsupported(world_files(open_pack(pack)), why_unscored)
        progress = World(files, saved_progress(files, save) if save else None).progress
        stems = files.stems(progress.stack)
        errors = files.errors(stems)
        campaign = Campaign(
            places=[_place(files, files.read(it), pack) for it in stems if files.find(it)],
            first_level=files.first_level,
            faults={stem: _FAULTS.get(type(error), "unreadable") for stem, error in errors.items()},
            totals=totals(files),
            saved=saved_of(progress) if save else {},
            save_file=str(save or ""),
            achieved_in_save=achievements_of(progress) if save else Achievements(),
        )
        return campaign, errors

    def open(self, pack: str, campaign: Campaign, seed: int) -> WorldBackend:
        return WorldBackend(_as_it_began(pack, campaign)[1], campaign, seed)

    def files(self, pack: str, campaign: Campaign) -> list[Path] | None:
        opened, files = _as_it_began(pack, campaign)
        paths = [opened.shareable_file(files.read(it.level.lower()).stem) for it in campaign.places]
        return [*filter(None, paths), opened.folder / MANIFEST] if all(paths) else None


def _without_unsupported(files: WorldFiles, why_unscored: _Judge) -> WorldFiles:
    """A map stays, whatever its words: leaving it out would shut all that lies beyond."""

    def read(stem: str) -> LevelFile:
        file = files.read(stem)
        if not file.info.is_map and (reason := why_unscored(file.level)):
            raise _Unsupported(f"Level {file.stem} cannot be scored. {reason}")
        return file

    return WorldFiles(files.name, files.info, read)


def _place(files: WorldFiles, file: LevelFile, pack: str) -> Place:
    level = file.level
    par = None if file.info.is_map else level.par
    proven = par is not None and (level.par_proven or pack in WORLDS)
    return Place(
        files.name, file.stem, level.name, _hash(file), par, file.info.is_map, par_proven=proven
    )


def _hash(file: LevelFile) -> str:
    """Runs store it: never change it."""
    info = file.info
    links = [(it.level.lower(), it.x, it.y, it.status, it.dir) for it in info.entrances]
    paths = [
        (it.x, it.y, it.starts_open, it.gate, it.requirement, it.dir, file.slot_names.get(it.slot))
        for it in info.paths
    ]
    rest = (info.is_map, info.selector, info.unlock_count, info.parent.lower(), info.can_leave)
    return content_hash((file.level.content_hash(), links, paths, rest))


def _as_it_began(pack: str, campaign: Campaign) -> tuple[BabaPack, WorldFiles]:
    """A file that was absent stays so, or the same moves could come to play differently."""
    advice = "Restore it, or give the world as it was with --pack."
    try:
        opened = open_pack(pack)
        now = world_files(opened)
    except Error as error:
        raise LevelMissing(f"{error} If the run's world has moved, give --pack.") from None
    places = {place.level.lower(): place for place in campaign.places}

    def read(stem: str) -> LevelFile:
        if stem not in places:
            fault = campaign.faults.get(stem, "missing")
            raise InputError(f"The file of {stem} was {fault} when this run began.")
        file = now.find(stem)
        if file is None or _hash(file) != places[stem].content_hash:
            raise LevelMissing(f"{stem} in {pack} has changed since this run began. {advice}")
        return file

    info = replace(now.info, top_map=campaign.places[0].level, first_level=campaign.first_level)
    files = WorldFiles(now.name, info, read)
    files.read(files.start)
    return opened, files
