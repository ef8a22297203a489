"""A world's files: its levels and maps by stem, each read when it is first needed."""

from collections.abc import Callable, Iterable, Iterator

from puzzlehand.baba.campaign import official
from puzzlehand.baba.levels.level_file import LevelFile
from puzzlehand.baba.levels.metadata import CAMPAIGN_WORLD, WORLD_FILE, WorldInfo
from puzzlehand.baba.packs.folders import WORLDS, BabaPack
from puzzlehand.core.errors import Error, InputError, LimitError

ENDS_THE_WORLD = "<win>"
"""In place of the map that a win leads to."""


class MissingFile(InputError):
    pass


class WorldFiles:
    """Stems are in lower case, as the game finds a file in any."""

    def __init__(self, name: str, info: WorldInfo, read: Callable[[str], LevelFile]) -> None:
        self.name = name
        self.info = info
        self.start = info.top_map.lower()
        self.first_level = info.first_level.lower()
        self.is_official = info.official_name == CAMPAIGN_WORLD
        self.name_in_saves = info.official_name or name
        self._read = read
        self._found: dict[str, LevelFile | Error] = {}

    def read(self, stem: str) -> LevelFile:
        if stem not in self._found:
            try:
                self._found[stem] = self._read(stem)
            except (InputError, LimitError) as error:
                self._found[stem] = error
        if isinstance(found := self._found[stem], Error):
            raise found.with_traceback(None)
        return found

    def find(self, stem: str) -> LevelFile | None:
        try:
            return self.read(stem)
        except (InputError, LimitError):
            return None

    def errors(self, stems: Iterable[str]) -> dict[str, Error]:
        """Why each of them cannot be entered, for those that cannot."""
        found = ((stem, self.find(stem) or self._found[stem]) for stem in stems)
        return {stem: error for stem, error in found if isinstance(error, Error)}

    def behind_unlinked_icons(self, map_stem: str) -> str:
        return official.UNLINKED_ICONS.get(map_stem, "") if self.is_official else ""

    def stems(self, sources: Iterable[str] = ()) -> list[str]:
        """All that the links lead to from the start and from `sources`, readable or not."""
        found = list(dict.fromkeys(filter(None, (self.start, self.first_level, *sources))))
        seen = {*found, "", ENDS_THE_WORLD}
        for stem in found:
            for onward in self._onward(stem):
                if onward not in seen:
                    seen.add(onward)
                    found.append(onward)
        return found

    def _onward(self, stem: str) -> Iterator[str]:
        if file := self.find(stem):
            yield from file.links
            yield self.behind_unlinked_icons(stem)
            yield file.info.parent.lower()


def world_files(pack: BabaPack) -> WorldFiles:
    if pack.info is None or not pack.info.top_map:
        raise InputError(
            f"The pack {pack.world} is not a world: it names no map to start on. Give "
            f"{' or '.join(WORLDS)}, or a folder whose {WORLD_FILE} or pack.json has a start, such "
            "as the game's Data/Worlds/baba."
        )
    ids = {level_id.lower(): level_id for level_id in pack.files}

    def read(stem: str) -> LevelFile:
        if stem not in ids:
            raise MissingFile(f"The world {pack.world} has no file for {stem}.")
        return pack.level_file(ids[stem])

    return WorldFiles(pack.world, pack.info, read)
