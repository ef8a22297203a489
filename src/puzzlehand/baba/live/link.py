"""The real game as the settings describe it: its folders, its process and the channel to it."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from puzzlehand.baba.live.bridge import BridgeChannel
from puzzlehand.baba.live.controls import Controls, KeyTiming
from puzzlehand.baba.live.errors import StateMissing
from puzzlehand.baba.live.exporter import ExporterChannel
from puzzlehand.baba.live.locations import GAME_NAME, STEAM_ID, find_installation, find_save_dir
from puzzlehand.baba.live.mailbox import REINSTALL, REPLY_FILE, Mailbox
from puzzlehand.baba.live.mods import BRIDGE, EXPORTERS, installed_exporters
from puzzlehand.baba.live.saves import GameSettings, read_progress, read_settings, slot_file
from puzzlehand.baba.live.state import Channel, ChannelName, LiveState
from puzzlehand.core.errors import Error, InputError
from puzzlehand.core.settings import Settings
from puzzlehand.desktop.apps import App

ENGINE_NAMES = (GAME_NAME, "Chowdren")


class Link:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.installation = find_installation(settings)
        self.save_dir: Path = find_save_dir(settings)

    @cached_property
    def app(self) -> App:
        name = self._settings.option("app_name", str) or GAME_NAME
        folder = self.installation.data.parent if self.installation.found else None
        return App(name, ENGINE_NAMES, STEAM_ID, folder)

    @cached_property
    def game_settings(self) -> GameSettings:
        return read_settings(self.save_dir)

    @cached_property
    def timing(self) -> KeyTiming:
        return KeyTiming.of(self._settings)

    @cached_property
    def controls(self) -> Controls:
        return Controls(self.app, self.game_settings, self.timing)

    @cached_property
    def channel_name(self) -> ChannelName:
        """Unless the config's `channel` says otherwise, our mod is used once it is installed."""
        match (self._settings.option("channel", str) or "auto").strip().lower():
            case "auto":
                return "bridge" if BRIDGE.copies_in(self.installation) else "exporter"
            case "bridge":
                return "bridge"
            case "exporter":
                return "exporter"
            case other:
                raise InputError(
                    f"channel in {self._settings.config_path} is {other!r}. "
                    "Use auto, bridge or exporter."
                )

    @property
    def state_path(self) -> Path:
        if self.channel_name == "bridge":
            return self.installation.mailbox / REPLY_FILE
        return slot_file(self.save_dir, self.game_settings.slot)

    @cached_property
    def channel(self) -> Channel:
        if self.channel_name == "bridge":
            if not self.installation.mailbox.is_dir():
                raise StateMissing(
                    f"The bridge's folder {self.installation.mailbox} is missing.", REINSTALL
                )
            return BridgeChannel(Mailbox(self.installation.mailbox), self.controls)
        # A section outlives its mod, so those of the installed mods come first.
        namings = [*installed_exporters(self.installation), *EXPORTERS]
        return ExporterChannel(self.state_path, namings, self.controls)

    def state_if_any(self) -> LiveState | None:
        """For questions that the files and the save can answer when the game is closed."""
        with suppress(Error):
            if self.channel_name == "exporter" or self.app.processes():
                return self.channel.read()
        return None

    def current_level(self) -> tuple[str, str]:
        """The world and level that the game shows, or else that the save was last in."""
        if state := self.state_if_any():
            return state.world, state.level
        progress = read_progress(self.save_dir)
        return progress.world, progress.previous
