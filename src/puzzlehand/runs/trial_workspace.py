"""The workspace of one trial: locked to a run whose header and settings are fixed beforehand."""

from collections.abc import Mapping
from typing import Any

import msgspec

from puzzlehand.backends.pack_levels import LevelSource
from puzzlehand.backends.protocol import BoardT, GameT
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.settings import Settings
from puzzlehand.runs.events import Header
from puzzlehand.runs.store import RunStore
from puzzlehand.runs.workspace import Workspace


class TrialWorkspace(Workspace[GameT, BoardT]):
    """No config or environment variable of the user's reaches it."""

    def __init__(
        self,
        spec: GameSpec[GameT, BoardT],
        header: Header,
        store: RunStore,
        levels: str | LevelSource,
    ) -> None:
        """`levels` is where the pack is now, or stands in for one that is not on this machine."""
        super().__init__(spec, locked=True)
        self._header, self._store, self._levels = header, store, levels
        self._settings = Settings(
            game=spec.name,
            home=store.folder.parent.parent,
            config_path=store.folder / "no_config.json",
            config={},
            flags={},
            backend=header.backend,
            pack=levels if isinstance(levels, str) else None,
            assist=header.assist,
            seed=header.seed,
            run_id=header.run_id,
            campaign=header.campaign is not None,
        )

    def settings(self, overrides: Mapping[str, Any] | None = None) -> Settings:
        """A locked call can give only options that are no settings, such as `raw_json`."""
        if not overrides:
            return self._settings
        return msgspec.structs.replace(self._settings, flags=overrides)

    def store(self, settings: Settings, run_id: str | None = None) -> RunStore:
        return self._store

    def header(self, settings: Settings) -> Header:
        return self._header

    def level_source(self, header: Header, settings: Settings) -> LevelSource:
        if isinstance(self._levels, str):
            return super().level_source(header, settings)
        return self._levels

    def _new_header(self, settings: Settings, store: RunStore, notices: list[str]) -> Header:
        return self._header
