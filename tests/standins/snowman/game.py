"""A stand-in for the running Snowman: a window that takes keys, and a save rewritten in place.

Arguments: its process name, its save folder, and its habits as JSON. It prints each key it takes.
"""

import json
import os
import random
import signal
import sys
import time
from pathlib import Path

from tests.standins.snowman.garden import Garden
from tests.standins.window import GameWindow, name_this_process


class Game:
    """`mishaps` names what happens on the nth key: die, freeze, lose_focus, or a person's key."""

    def __init__(self, name, save, *, delay_ms=(0, 0), torn=False, mishaps=None, **rules):
        name_this_process(name)
        self.save = save
        self.delay_ms = delay_ms
        self.torn = torn
        self.mishaps = mishaps or {}
        self.garden = Garden(**rules)
        self.random = random.Random(5)
        self.window = GameWindow(name)
        self.other_window = GameWindow("Mail", focus=False, has_pid=False)

    def run(self):
        self.write()
        print("ready", flush=True)
        keys = (key for frame in self.window.frames() for key in frame)
        for count, key in enumerate(keys, start=1):
            print(key, flush=True)
            time.sleep(self.random.uniform(*self.delay_ms) / 1000)
            self.garden.press(key)
            self.suffer(self.mishaps.get(str(count)))
            self.write()

    def suffer(self, mishap):
        if mishap == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        elif mishap == "freeze":
            signal.pause()
        elif mishap == "lose_focus":
            self.other_window.take_focus()
        elif mishap:
            self.garden.press(mishap)

    def write(self):
        data = json.dumps(self.garden.saved(), indent="\t").encode()
        with self.save.open("wb", buffering=0) as file:
            cut = self.random.randrange(len(data)) if self.torn else len(data)
            file.write(data[:cut])
            time.sleep(0.02 * self.torn)
            file.write(data[cut:])


if __name__ == "__main__":
    name, folder, habits = sys.argv[1:]
    Game(name, Path(folder, "progress.json"), **json.loads(habits)).run()
