"""The game's five storage slots: INI files held in memory, and rewritten whole and in place."""

import time
from pathlib import Path


class IniFile:
    def __init__(self, path):
        self.path = path
        self.sections = {}
        self.dirty = False
        section = {}
        text = path.read_text(encoding="utf-8-sig", errors="replace") if path.exists() else ""
        for line in text.split("\n"):
            if line.startswith("["):
                section = self.sections.setdefault(line.strip()[1:-1], {})
            elif "=" in line:
                key, value = line.split("=", 1)
                section[key] = value

    def get(self, section, key):
        return self.sections.get(section, {}).get(key, "")

    def number(self, section, key):
        return int(self.get(section, key) or 0)

    def set(self, section, key, value):
        assert "\n" not in str(value), "a stored value must be one line"
        self.sections.setdefault(section, {})[key] = str(value)
        self.dirty = True

    def write(self, tearing=None):
        """With a random generator as `tearing`, keys are shuffled and the write stalls midway."""
        text = ""
        for name, section in self.sections.items():
            lines = [f"{key}={value}\n" for key, value in section.items()]
            if tearing:
                tearing.shuffle(lines)
            text += f"[{name}]\n{''.join(lines)}\n"
        data = text.encode()
        cut = tearing.randrange(len(data)) if tearing else 0
        self.dirty = False
        if not self.path.parent.is_dir():
            return
        with self.path.open("wb", buffering=0) as file:
            file.write(data[:cut])
            if tearing:
                time.sleep(tearing.uniform(0, 0.04))
            file.write(data[cut:])


class Storage:
    def __init__(self, root, save_dir, tearing, store_seconds):
        self._bases = {
            "save": save_dir,
            "settings": save_dir,
            "world": root,
            "level": root,
            "lang": root / "Data" / "Languages",
        }
        self._tearing = tearing
        self._store_seconds = store_seconds
        self._files = {}  # each is loaded once, so a change on disk is never seen
        self.slots = {}

    def set_file(self, slot, name):
        path = Path(self._bases[slot], name)
        if path not in self._files:
            self._files[path] = IniFile(path)
        self.slots[slot] = self._files[path]

    def store(self, slot, section, key, text):
        self.slots[slot].set(section, key, text)
        if self._store_seconds:
            self.flush()
            time.sleep(self._store_seconds)

    def read(self, slot, section, key):
        return self.slots[slot].get(section, key)

    def flush(self):
        for file in self._files.values():
            if file.dirty:
                file.write(self._tearing)
