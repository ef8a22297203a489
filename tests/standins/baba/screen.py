"""A level or a map as the stand-in plays it. All of its rules are the simulator's."""

import msgspec

from puzzlehand.baba.board import Icon, MapTag
from puzzlehand.baba.campaign.loading import load_top
from puzzlehand.baba.campaign.save_file import progress_in
from puzzlehand.baba.campaign.world import ways_in
from puzzlehand.baba.levels.game_files import read_game_file

STEPS = {"right": (1, 0), "up": (0, -1), "left": (-1, 0), "down": (0, 1)}
FIRST_ID = 1000  # the game's ids are not the simulator's


class Screen:
    def __init__(self, folder, stem, save, came_from, just_won=None):
        self.stem = stem
        self._file = read_game_file(folder / f"{stem}.l")
        self.info = self._file.info
        self._world = folder.name
        self._save = save
        self._came_from = came_from or ""
        self.game = None
        self.reveal(but=just_won)

    def icons_under_cursor(self):
        return [Icon(stem, "", unit.x, unit.y, 2) for stem, unit in ways_in(self.game)]

    def step(self, key, player):
        self.game.step("wait" if key == "idle" else key + ("2" if player == 2 else ""))

    def rules(self):
        return [
            msgspec.structs.replace(rule, unit_ids=[FIRST_ID + each for each in rule.unit_ids])
            for rule in self.game.rules()
        ]

    def unit_rows(self):
        tags = self.game.map_tags()
        return [
            [FIRST_ID + u.id, u.name, u.x, u.y, u.dir, u.floating, u.visible, tag.link, tag.status]
            for u in self.game.units()
            for tag in [tags.get(u.id, MapTag())]
        ]

    def reveal(self, but=None):
        """The game shows what the win of `but` opens only after a while."""
        history = self.game.native.history() if self.game else None
        progress = progress_in(self._save.sections, self._world)
        progress.stack, progress.previous = [self.stem], self._came_from
        if but:
            progress.statuses[but] = 2
        before = dict(progress.statuses)
        self.game = load_top(self._file, progress).new_game()
        if history:
            self.game.native.replay(history)
        for key, status in progress.statuses.items() - before.items():
            self._save.set(self._world, key, status)
