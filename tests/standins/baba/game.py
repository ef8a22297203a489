"""A stand-in for the Baba Is You process: `python -m tests.standins.baba.game OPTIONS_JSON`.

It loads the mods in Data/Lua, takes keys from an X11 window or as lines on stdin, and prints what
really happened, one JSON list a line.
"""

import json
import os
import random
import select
import signal
import sys
import time
from pathlib import Path

import msgspec

from tests.standins.baba.screen import STEPS, Screen
from tests.standins.baba.scripting import Scripting
from tests.standins.baba.storage import Storage

REFRESH_CALLS = """doupdate smallclear setunitmap reseteffecthistory statusblock findplayer
    checkturnsound effectblock diceblock cursorcheck update_cleanup animate cleanup MF_update"""
CHEATS = "MF_win mapcursor_hardset leveltransition_change leveltransition_sublevel"
ARROWS = {"Right": "right", "Up": "up", "Left": "left", "Down": "down"}
SECOND_ARROWS = {"d": "right", "w": "up", "a": "left", "s": "down"}
MENUS = {
    "pause": ["resume", "return", "restart", "settings", "returnmain"],
    "restartconfirm": ["no", "yes"],
}


class Options(msgspec.Struct, kw_only=True):
    root: str
    save_dir: str
    name: str
    level: str | None = None
    """Where play starts. By default, on the last map of the save's `leveltree`."""
    window: bool = False
    repeat_frames: int = 120
    """The game's is 10, but a loaded machine can stretch a key press to that."""
    menu: str = "ingame"
    title_card: float = 0.1
    win_animation: float = 0.1
    unlock_animation: float = 0.1
    """The game's takes 180 frames. IGNORE clears at frame 70, and icons open at 130."""
    win_leaves_at_once: bool = False
    """A win leaves the level inside its turn, as a transform does."""
    loads_at_once: bool = False
    """The next level starts inside the call that left the last."""
    store_seconds: float = 0
    """If set, each store rewrites its file, and takes this long."""
    turn_delay: tuple[float, float] | None = None
    torn_writes: bool = False
    die_on_turn: int | None = None
    """Is killed when that turn is asked for."""
    meddle_after_turn: int | None = None
    """A person presses Space in the frame after that turn."""
    slippery: bool = False
    """A planted rule difference: `down` moves two cells."""
    auto_seconds: float | None = None
    """LEVEL IS AUTO, with this period."""
    lacks: list[str] = []
    ignores: list[str] = []
    breaks: list[str] = []
    """Functions that this build does not have, that do nothing in it, and that raise an error."""
    mouse_only_dialog: bool = False


def tell(*event):
    print(json.dumps(event), flush=True)


class StandIn:
    def __init__(self, options):
        self.options = options
        self.random = random.Random(1)
        tearing = self.random if options.torn_writes else None
        self.storage = Storage(
            Path(options.root), Path(options.save_dir), tearing, options.store_seconds
        )
        self.storage.set_file("settings", "SettingsC.txt")
        self.settings = self.storage.slots["settings"]
        self.world = self.settings.get("savegame", "world")
        self.folder = Path("Data", "Worlds", self.world)
        self.storage.set_file("save", f"{self.settings.get('savegame', 'slot')}ba.ba")
        self.storage.set_file("lang", "lang_en.txt")
        self.save = self.storage.slots["save"]
        self.tree = self.save.get(self.world, "leveltree").split(",")
        self.screen = None
        self.menu, self.button = options.menu, 0
        self.timers = []
        self.queued_keys = []
        self.busy = True
        self.unlocking = False
        self.turns = 0
        self.auto_key = "idle"
        self.just_won = None
        self.lua = Scripting(self._functions())
        self.lua.set("generaldata", "LANG", "en")
        self.lua.run_mods(Path("Data", "Lua"))
        self.lua.set("generaldata", "WORLD", self.world)
        self.lua.run_mods(self.folder / "Lua")
        self.tree += [options.level] if options.level else []
        self._load(self.save.get(self.world, "Previous"))
        if options.auto_seconds:
            self._later(options.auto_seconds, self._auto_turn)

    def frame(self, keys):
        due = [timer for timer in self.timers if timer[0] <= time.monotonic()]
        self.timers = [timer for timer in self.timers if timer not in due]
        for _, action in due:
            action()
        keys, self.queued_keys = self.queued_keys + keys, []
        for key in keys:
            self._press(key)
        self.lua.set("generaldata", "IGNORE", self.busy)
        self.lua.set("generaldata2", "UNLOCK", self.unlocking)
        self.lua.set("generaldata2", "INPAUSEMENU", self.menu == "pause")
        self.lua.set("editor", "MENU", self.menu)
        self.lua.fire("always", time.monotonic() * 1000)
        assert self.storage.slots["lang"].path.name == "lang_en.txt", "a mod kept the lang slot"
        self.storage.flush()

    @property
    def takes_input(self):
        return not (self.busy or self.unlocking or self.menu == "levelintro")

    # What mods can call

    def _functions(self):
        functions = {
            **{name: self._logger(name) for name in f"{REFRESH_CALLS} {CHEATS}".split()},
            "command": self._command,
            "undo": self._undo,
            "code": self._code,
            "MF_restart": lambda _instantly: self._restart(),
            "mapcursor_enter": lambda _handle: self._enter(),
            "leveltransition_leave": self._leave,
            "MF_getversion": lambda: "483",
            "MF_setfile": self.storage.set_file,
            "MF_store": self.storage.store,
            "MF_read": self.storage.read,
        }
        functions |= {name: self._logger(name) for name in self.options.ignores}
        functions |= dict.fromkeys(self.options.breaks, lambda *_: 1 / 0)
        return {name: each for name, each in functions.items() if name not in self.options.lacks}

    def _logger(self, name):
        return lambda *arguments: tell("call", name, *arguments)

    def _command(self, key, player=1):
        """Like the game's, it does not check that the game is ready."""
        if key == "restart_instant":
            self._restart()
        elif key in STEPS or key == "idle":
            if self.turns + 1 == self.options.die_on_turn:
                os.kill(os.getpid(), signal.SIGKILL)
            if not self.takes_input:
                tell("too_early", key)
            self.lua.fire("command_given", key, player)
            if self.options.auto_seconds:
                self.auto_key = key
            else:
                self._turn(key, player)

    def _undo(self):
        """Like the game's, it leaves the rules as they were."""
        if not self.screen.game.undo():
            return 0
        tell("undo", self.screen.stem)
        self.lua.fire("undoed")
        self.lua.show_units(self.screen.unit_rows())
        self.lua.fire("undoed_after")
        return 1

    def _code(self):
        tell("call", "code")
        self._parse()

    # Turns

    def _turn(self, key, player):
        self.turns += 1
        tell("turn", self.screen.stem, key, player)
        delay = self.random.uniform(*self.options.turn_delay or (0, 0))
        time.sleep(delay / 2)
        rules, had_ended = self.screen.rules(), self.screen.game.outcome
        for _ in range(2 if key == "down" and self.options.slippery else 1):
            self.screen.step(key, player)
        self.lua.show_units(self.screen.unit_rows())
        self.lua.fire("movement_end")
        if self.screen.rules() != rules:
            self._parse()
        if delay:
            self.storage.flush()
            time.sleep(delay / 2)
        if self.screen.game.outcome and not had_ended:
            self._end_level(self.screen.game.outcome)
        self.lua.fire("effect_once")
        self.lua.fire("turn_end", 1)
        if self.turns == self.options.meddle_after_turn:
            self.queued_keys.append("space")

    def _auto_turn(self):
        if self.takes_input:
            self.lua.fire("turn_auto", 4, 4, False)
            key, self.auto_key = self.auto_key, "idle"
            self._turn(key, 1)
        self._later(self.options.auto_seconds, self._auto_turn)

    def _parse(self):
        self.lua.fire("rule_update", False)
        self.lua.show_rules(self.screen.rules())
        self.lua.fire("rule_update_after", False)

    def _end_level(self, outcome):
        """No hook tells of a transform, or of the campaign's two endings."""
        if outcome == "transform":
            self._leave()
        elif outcome == "win" or self.world != "baba":
            self._win()
        else:
            self.save.set(self.world, outcome, 1)
            if outcome == "done":
                self.busy = True
                self._later(self.options.win_animation, self._leave)

    def _win(self):
        tell("win", self.screen.stem)
        self.lua.fire("level_win")
        self.busy = True
        self.lua.fire("level_win_after")
        if self.options.win_leaves_at_once:
            self._collect_prize()
        else:
            self._later(self.options.win_animation, self._collect_prize)

    def _collect_prize(self):
        if self.save.number(self.world, self.screen.stem) != 3:
            self.just_won = self.screen.stem
            self.save.set(self.world, self.screen.stem, 3)
            prizes = f"{self.world}_prize"
            for key in ("total", self.tree[-2]):
                self.save.set(prizes, key, self.save.number(prizes, key) + 1)
        self._leave()

    # Changing level

    def _restart(self):
        self.lua.fire("level_restart")
        self._transition(None)

    def _enter(self):
        icons = self.screen.icons_under_cursor()
        if len(icons) > 1:
            self.menu, self.button = "enterlevel_multiple", 0
        elif icons:
            self._open(icons[0].level)

    def _open(self, stem):
        if stem in self.tree:
            self._leave()
        else:
            self.tree.append(stem)
            self.save.set(self.world, "Previous", stem)
            self._transition(None)

    def _can_leave(self):
        return len(self.tree) > 1 or (self.world, *self.tree) == ("baba", "200level")

    def _leave(self):
        assert self._can_leave(), "there is no map to go to"
        left = self.tree.pop()
        self.tree = self.tree or ["106level"]
        self.save.set(self.world, "Previous", left)
        self._transition(left)

    def _transition(self, came_from):
        self.busy, self.timers = True, [t for t in self.timers if t[1] == self._auto_turn]
        self.lua.set("generaldata", "CURRLEVEL", self.tree[-1])
        if self.options.loads_at_once:
            self._load(came_from)
        else:
            self._later(0.03, lambda: self._load(came_from))

    def _load(self, came_from):
        self.screen = Screen(self.folder, self.tree[-1], self.save, came_from, self.just_won)
        maps = self.tree if self.screen.info.is_map else self.tree[:-1]
        self.save.set(self.world, "leveltree", ",".join(maps))
        self.lua.globals.leveltree = self.lua.table(self.tree)
        self.lua.globals.roomsizex = float(self.screen.game.width)
        self.lua.globals.roomsizey = float(self.screen.game.height)
        self.lua.set("generaldata", "CURRLEVEL", self.screen.stem)
        self.lua.set("generaldata", "LEVELNAME", self.screen.info.name)
        self.lua.show_units(self.screen.unit_rows())
        self._parse()
        self.lua.fire("level_start")
        tell("start", self.screen.stem)
        if self.just_won:
            self.unlocking, frame = True, self.options.unlock_animation / 180
            self._later(70 * frame, self._clear_ignore)
            self._later(130 * frame, self._reveal)
            self._later(180 * frame, self._end_animation)
        else:
            self.menu = "levelintro" if self.menu == "ingame" else self.menu
            self._later(self.options.title_card, self._end_animation)

    def _clear_ignore(self):
        self.busy = False

    def _reveal(self):
        self.screen.reveal()
        self.lua.show_units(self.screen.unit_rows())

    def _end_animation(self):
        self.busy, self.unlocking, self.just_won = False, False, None
        self.menu = "ingame" if self.menu == "levelintro" else self.menu

    def _later(self, seconds, action):
        self.timers.append((time.monotonic() + seconds, action))

    # The keyboard

    def _press(self, key):
        if not self.takes_input:
            tell("swallowed", key)
        elif self.menu != "ingame":
            self._press_in_menu(key)
        elif key in ARROWS:
            self._command(ARROWS[key])
        elif key in SECOND_ARROWS:
            self._command(SECOND_ARROWS[key], 2)
        elif key in ("space", "Return"):
            self._enter() if self.screen.icons_under_cursor() else self._command("idle")
        elif key in ("z", "BackSpace"):
            rules = self.screen.rules()
            if self._undo() and self.screen.rules() != rules:
                self._parse()
        elif key == "r" and self.settings.number("settings", "restartask") == 1:
            self._restart()
        elif key in ("r", "Escape", "p"):
            self.menu, self.button = "restartconfirm" if key == "r" else "pause", 0
            tell("menu", self.menu)

    def _press_in_menu(self, key):
        buttons = MENUS.get(self.menu, ["resume"])
        if self.menu == "enterlevel_multiple":
            buttons = [icon.level for icon in self.screen.icons_under_cursor()]
        if not self._can_leave():
            buttons = [button for button in buttons if button != "return"]
        if self.menu == "restartconfirm" and self.options.mouse_only_dialog:
            tell("swallowed", key)
        elif key in ("Down", "Up"):
            self.button = (self.button + (1 if key == "Down" else -1)) % len(buttons)
        elif key in ("Escape", "p", "space", "Return"):
            chosen = buttons[self.button] if key in ("space", "Return") else "resume"
            self.menu = "ingame"
            tell("menu", self.menu)
            if chosen == "return":
                self._leave()
            elif chosen in ("restart", "yes"):
                self._restart()
            elif chosen in (icon.level for icon in self.screen.info.icons):
                self._open(chosen)


def frames_of(options):
    from tests.standins.window import FRAMES_PER_SECOND, GameWindow, name_this_process

    name_this_process(options.name)
    if options.window:
        yield from GameWindow(options.name, repeat_frames=options.repeat_frames).frames()
    while True:
        time.sleep(-time.monotonic() % (1 / FRAMES_PER_SECOND))
        yield []


def main():
    options = msgspec.json.decode(sys.argv[1], type=Options)
    os.chdir(options.root)
    game = StandIn(options)
    announced = False
    for keys in frames_of(options):
        if select.select([sys.stdin], [], [], 0)[0]:
            if not (typed := os.read(sys.stdin.fileno(), 4096)):
                return
            keys = keys + typed.decode().split()
        game.frame(keys)
        if game.takes_input and not announced:
            announced = True
            tell("ready")


if __name__ == "__main__":
    main()
