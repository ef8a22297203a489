"""A level or a map as the stand-in plays it. The rules of a turn are the simulator's."""

import msgspec

from puzzlehand.baba.levels.game_files import read_game_sheet
from puzzlehand.baba.levels.metadata import read_level_info

STEPS = {"right": (1, 0), "up": (0, -1), "left": (-1, 0), "down": (0, 1)}
FIRST_ID = 1000  # the game's ids are not the simulator's


class Screen:
    def __init__(self, folder, stem, save, came_from, just_won=None):
        self.stem = stem
        self.info = read_level_info(folder / f"{stem}.l")
        self.game = read_game_sheet(folder / f"{stem}.l").level.new_game()
        self._world = folder.name
        self._save = save
        self.cursor = self.info.selector
        self.reveal(but=just_won)
        for icon in self.info.icons:
            if icon.level == came_from and self.status(icon) >= 2:
                self.cursor = icon.x, icon.y

    def status(self, icon):
        return self._save.number(self._world, icon.level) or icon.status

    def icons_under_cursor(self):
        here = [icon for icon in self.info.icons if (icon.x, icon.y) == self.cursor]
        return [icon for icon in here if self.status(icon) >= 2]

    def step(self, key, player):
        move = "wait" if key == "idle" else key + ("2" if player == 2 else "")
        self.game.step(move)
        if self.cursor and key in STEPS:
            cell = self.cursor[0] + STEPS[key][0], self.cursor[1] + STEPS[key][1]
            icons = [(icon.x, icon.y) for icon in self.info.icons if self.status(icon) >= 2]
            if cell in icons or cell in self._open_paths:
                self.cursor = cell

    def rules(self):
        return [
            msgspec.structs.replace(rule, unit_ids=[FIRST_ID + each for each in rule.unit_ids])
            for rule in self.game.rules()
        ]

    def unit_rows(self):
        rows = [
            [FIRST_ID + u.id, u.name, u.x, u.y, u.dir, u.floating, u.visible, "", 0]
            for u in self.game.units()
        ]
        for index, icon in enumerate(self.info.icons):
            status = self.status(icon)
            rows.append(
                [index + 1, "level", icon.x, icon.y, 0, False, status > 0, icon.level, status]
            )
        for index, cell in enumerate(sorted(self._open_paths)):
            rows.append([index + 500, "line", *cell, 0, False, True, "", 3])
        if self.cursor:
            rows.append([FIRST_ID - 1, "cursor", *self.cursor, 0, False, True, "", 0])
        return rows

    def reveal(self, but=None):
        """A won level opens the icons beside it, and the paths from it up to a shut gate."""
        paths = {(path.x, path.y): path for path in self.info.paths}
        self._open_paths = {
            cell for cell, path in paths.items() if path.starts_open and self._lets_through(path)
        }
        won = [icon for icon in self.info.icons if self.status(icon) == 3 and icon.level != but]
        todo = [(icon.x, icon.y) for icon in won]
        seen = set(todo)
        while todo:
            x, y = todo.pop()
            for cell in {(x + dx, y + dy) for dx, dy in STEPS.values()} - seen:
                seen.add(cell)
                for icon in self.info.icons:
                    if (icon.x, icon.y) == cell and self.status(icon) < 2:
                        self._save.set(self._world, icon.level, 2)
                if cell in paths:
                    is_open = self._lets_through(paths[cell])
                    key = f"{self.stem},{cell[0]},{cell[1]}"
                    self._save.set(self._world, key, 3 if is_open else 1)
                    if is_open:
                        self._open_paths.add(cell)
                        todo.append(cell)

    def _lets_through(self, path):
        if not path.gate:
            return True
        counter = ("_prize", "_clears", "_bonus", "_prize")[path.gate - 1]
        key = self.stem if path.gate == 4 else "total"
        return self._save.number(self._world + counter, key) >= path.requirement
