"""Where the levels that journals name are now."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from puzzlehand.backends.campaign import CampaignBackend
from puzzlehand.backends.pack_levels import LevelMissing, LevelSource, PackLevels
from puzzlehand.backends.protocol import Place
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.errors import Error
from puzzlehand.core.game import Level
from puzzlehand.core.settings import load_settings
from puzzlehand.runs.audit import Audit
from puzzlehand.runs.campaign_audit import CampaignAudit
from puzzlehand.runs.events import Header, PackMoved
from puzzlehand.runs.journal import Journal
from puzzlehand.runs.plan import bench_of, is_bench, read_plan

T = TypeVar("T")

BUNDLED_PACK = "levels"
"""In the folder of a run or a bench that came in a bundle."""


class Levels:
    """Reads each level once, however many runs played it."""

    def __init__(
        self,
        pack: str | None = None,
        *,
        only_there: bool = False,
        config: str | None = None,
        home: Path | None = None,
    ) -> None:
        """`pack` is one that the user named. `config`, or `home`, says where the real game is."""
        self._named = pack
        self._only_there = only_there and pack is not None
        self._config = config
        self._home = home and str(home)
        self._packs: dict[tuple[str, str], PackLevels[Any]] = {}
        self._levels: dict[tuple[str, str], Level[Any]] = {}

    def audit(self, spec: GameSpec[Any, Any], folder: Path, header: Header) -> Audit:
        if header.campaign is None:
            return Audit(spec, folder, header, self.source(spec, folder, header))
        return CampaignAudit(spec, folder, header, cache(lambda: self.world(spec, folder, header)))

    def world(
        self, spec: GameSpec[Any, Any], folder: Path, header: Header
    ) -> CampaignBackend[Any, Any]:
        """A campaign's world, opened for the caller alone."""
        assert header.campaign is not None
        take = partial(spec.worlds().open, campaign=header.campaign, seed=header.seed)
        return self._search(folder, str(header.pack), take)

    def source(self, spec: GameSpec[Any, Any], folder: Path, header: Header) -> LevelSource:
        def find(place: Place) -> Level[Any]:
            if not header.is_simulated:
                flags = {"config": self._config, "home": self._home}
                return spec.real_game.level(load_settings(spec.name, flags), place)
            key = spec.name, place.content_hash
            if key not in self._levels:
                self._levels[key] = self._search(
                    folder, str(header.pack), lambda pack: self._pack(spec, pack).find(place)
                )
            return self._levels[key]

        return find

    def shareable_files(
        self, spec: GameSpec[Any, Any], folder: Path, header: Header
    ) -> list[Path] | None:
        """The files of a run's levels, as far as they are found. None if any is a game's own."""
        if header.campaign:
            take = partial(spec.worlds().files, campaign=header.campaign)
            return self._search(folder, str(header.pack), take)

        def file_in(pack: str, place: Place) -> Path | None:
            return self._pack(spec, pack).shareable_file(place)

        files = []
        for place in (level.place for level in header.levels):
            with suppress(LevelMissing):
                files.append(self._search(folder, str(header.pack), partial(file_in, place=place)))
        return [file for file in files if file] if files and all(files) else None

    def _search(self, folder: Path, first: str, take: Callable[[str], T]) -> T:
        try:
            return take(str(self._named) if self._only_there else first)
        except LevelMissing:
            for pack in () if self._only_there else filter(None, self._other_packs(folder)):
                with suppress(LevelMissing):
                    return take(pack)
            raise

    def _other_packs(self, folder: Path) -> list[str | None]:
        packs, owner = [self._named], folder.with_name(bench_of(folder) or folder.name)
        with suppress(Error, OSError):
            if is_bench(owner):
                packs.append(read_plan(owner).pack)
            moves = Journal(folder).select([PackMoved])
            packs += [move.pack for move, _ in moves if isinstance(move, PackMoved)]
        return [*packs, str(owner / BUNDLED_PACK)]

    def _pack(self, spec: GameSpec[Any, Any], pack: str) -> PackLevels[Any]:
        if (spec.name, pack) not in self._packs:
            self._packs[spec.name, pack] = PackLevels(spec, pack)
        return self._packs[spec.name, pack]
