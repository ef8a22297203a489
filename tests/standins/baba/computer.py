"""A player's computer: the game's folder, a save, a config, and the stand-in that runs on them."""

import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from string import Template

from puzzlehand.baba.live.installation import Installation
from puzzlehand.baba.live.installer import Installer
from puzzlehand.baba.live.mods import BRIDGE
from tests.needs import shared_data
from tests.standins.baba import world
from tests.standins.waiting import wait_until

PROJECT = Path(__file__).resolve().parents[3]
NAMINGS = {
    "agent": ("agent_state_export.lua", "agent_state", "baba-agent-state-export-v1"),
    "codex": ("codex_state_export.lua", "codex_state", "codex-baba-state-export-v1"),
}
OFFICIAL_SAVE = "[baba]\n0level=3\n1level=2\nPrevious=0level\nleveltree=106level\n"


class Computer:
    """`kind`: `demo` is the made-up world, `campaign` is that world in the campaign's folder,
    and `official` has the campaign's real files."""

    def __init__(self, folder, home, kind="demo"):
        official = kind == "official"
        self.root = folder / "Baba Is You 游戏"
        self.data = self.root / "Data"
        self.save_dir = folder / "saves"
        self.save = self.save_dir / "0ba.ba"
        self.config = home / "baba_config.json"
        self.name = f"Baba{os.urandom(4).hex()}"  # tests run side by side
        self.events = []
        self._process = None
        self._world = "demo" if kind == "demo" else "baba"
        for made in (self.data / "Lua", self.data / "Languages", self.save_dir, home):
            made.mkdir(parents=True, exist_ok=True)
        (self.data / "modsupport.lua").write_text("-- hooks\n", encoding="utf-8")
        if official:
            source = shared_data("baba-install/Data")
            (self.data / "Worlds").mkdir()
            (self.data / "Worlds" / "baba").symlink_to(source / "Worlds" / "baba")
            shutil.copyfile(source / "values.lua", self.data / "values.lua")
        else:
            world.write_world(self.data, self._world)
        save = OFFICIAL_SAVE if official else world.SAVE.replace("demo", self._world)
        self.save.write_text(save, encoding="utf-8")
        self.set_game_settings("")
        self.config.write_text("{}", encoding="utf-8")
        self.configure(
            game_root=str(self.data / "Worlds"),
            save_dir=str(self.save_dir),
            app_name=self.name,
            input_delay=0.02,
            current_run_id="001_test",
            title_card_seconds=0.15,
        )

    def configure(self, **keys):
        config = json.loads(self.config.read_text(encoding="utf-8"))
        self.config.write_text(json.dumps(config | keys), encoding="utf-8")

    def set_game_settings(self, more):
        text = f"[savegame]\nslot=0\nworld={self._world}\n{more}"
        (self.save_dir / "SettingsC.txt").write_text(text, encoding="utf-8")

    def install(self, mod):
        """`bridge`, or a naming of the original's exporter."""
        if mod == "bridge":
            installer = Installer(Installation(self.data), force=False, dry_run=False)
            installer.install(BRIDGE, [self.data / "Lua"])
            return
        file_name, section, schema = NAMINGS[mod]
        source = Template(Path(__file__).with_name("exporter.lua").read_text(encoding="utf-8"))
        text = source.substitute(SECTION=section, SCHEMA=schema)
        (self.data / "Lua" / file_name).write_text(text, encoding="utf-8")

    def launch(self, **options):
        """Returns when the game takes input. For `options`, see `game.Options`."""
        self.quit()
        self.events = []
        options = {
            "root": str(self.root),
            "save_dir": str(self.save_dir),
            "name": self.name,
        } | options
        self._process = subprocess.Popen(
            [sys.executable, "-m", "tests.standins.baba.game", json.dumps(options)],
            cwd=PROJECT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._listener = threading.Thread(target=self._listen)
        self._listener.start()
        wait_until(lambda: self.told("ready") or not self.is_running())
        assert self.is_running(), "the stand-in failed to start"

    def is_running(self):
        return self._process.poll() is None

    def send_signal(self, number):
        self._process.send_signal(number)

    def press(self, key):
        """A person presses a key, named as X11 names it. Returns once the game has reacted."""
        count = len(self.events)
        self._process.stdin.write(f"{key}\n".encode())
        self._process.stdin.flush()
        wait_until(lambda: len(self.events) > count)

    def told(self, kind):
        return [tuple(details) for event, *details in self.events if event == kind]

    def keys_played(self, level):
        """What the game really played there, in order."""
        return [
            details[1] if event == "turn" else event
            for event, *details in self.events
            if event in ("turn", "undo") and details[0] == level
        ]

    def quit(self):
        if self._process:
            with self._process:
                self._process.kill()
                self._listener.join()
            self._process = None

    def _listen(self):
        for line in self._process.stdout:
            self.events.append(json.loads(line))
