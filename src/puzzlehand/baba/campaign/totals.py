"""What there is to gain in a world, counted from its links."""

from puzzlehand.baba.blueprint import TEXT_PREFIX
from puzzlehand.baba.campaign.world_files import WorldFiles
from puzzlehand.baba.levels.level_file import LevelFile
from puzzlehand.backends.campaign import Achievements
from puzzlehand.core.game import Outcome


def totals(files: WorldFiles) -> Achievements:
    """A map counts as a level if it has the word WIN, or says where its win leads."""
    stems = files.stems()
    readable = [file for stem in stems if (file := files.find(stem))]
    maps = [file for file in readable if file.info.is_map]
    endings = (Outcome.END.value, Outcome.DONE.value)
    return Achievements(
        wins=len(stems) - sum(not (_has_word(it, "win") or it.info.parent) for it in maps),
        clears=sum(0 < file.info.unlock_count <= len({*file.links}) for file in maps),
        orbs=files.info.orbs or sum(_has_word(file, "bonus") for file in readable),
        endings=tuple(word for word in endings if any(_has_word(it, word) for it in readable)),
    )


def _has_word(file: LevelFile, word: str) -> bool:
    return any(unit.name == TEXT_PREFIX + word for unit in file.level.units)
