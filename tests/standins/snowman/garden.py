"""The stand-in's own garden, rules and save. It shares no code with puzzlehand."""

import copy
import time

ROOMS = [
    ("Ada", (0, 0), ["#########", "#'''''''#", "#q1'4.1'#", "#'''''''#", "#########"]),
    ("Bo", (0, -4), ["########", "#q'''''#", "#'1'6''#", "#''''''#", "########"]),
    ("Unused", None, ["#####", "#q16#", "#####"]),
    ("Cy", (8, 0), ["#######", "#''4'q#", "#'1'1'#", "#'''''#", "#######"]),
]
GATES = [(3, 0), (8, 2), (3, 4)]
PATH = [(3, 5), (3, 6)]
STEPS = {"Right": (1, 0), "Up": (0, -1), "Left": (-1, 0), "Down": (0, 1)}
KINDS = {1: "small", 2: "medium", 4: "large"}
PARTS = {1: "snowman_head", 2: "snowman_middle", 4: "snowman"}


def write_resources(folder):
    blocks = ["\n".join([name, "buttons", "1", *rows]) for name, _, rows in ROOMS]
    places = ["{},{}".format(*origin) if origin else "x" for _, origin, _ in ROOMS]
    gates = [f"entrance_gate,{x},{y}" for x, y in GATES]
    folder.mkdir(parents=True)
    (folder / "levels.txt").write_text("\n\n".join(blocks), encoding="utf-8")
    layout = "\n".join(["LAYOUT VERSION 1", "", *places, "", *gates, ""])
    (folder / "layout.txt").write_text(layout, encoding="utf-8")


class Room:
    """All cells are in the garden's coordinates."""

    def __init__(self, origin, rows):
        self.origin = origin
        self.cells = {
            (origin[0] + x, origin[1] + y): letter
            for y, row in enumerate(rows)
            for x, letter in enumerate(row)
        }
        self.spawn = next(cell for cell, letter in self.cells.items() if letter == "q")
        self.last_seen = None
        self.completed = False
        self.reset()

    def reset(self):
        self.cleared = []
        self.balls = [
            {"size": size, "at": cell, "touched": False}
            for cell, letter in self.cells.items()
            for size in (4, 2, 1)
            if letter.isdigit() and int(letter) & size
        ]

    def is_floor(self, cell):
        return self.cells.get(cell, "#") != "#"

    def pile(self, cell):
        """From the top down."""
        return sorted((ball for ball in self.balls if ball["at"] == cell), key=lambda b: b["size"])

    def local(self, cell):
        return {"x": cell[0] - self.origin[0], "y": cell[1] - self.origin[1]}

    def saved(self):
        entities = {"1": {"type": "player", **self.local(self.last_seen)}}
        for number, ball in enumerate(self.balls, start=2):
            built = len(self.pile(ball["at"])) == 3
            if ball["touched"] or built:
                kind = (PARTS if built else KINDS)[ball["size"]]
                entities[str(number)] = {"type": kind, **self.local(ball["at"])}
        for number, cell in enumerate(self.cleared, start=50):
            entities[str(number)] = {"type": "grass", **self.local(cell)}
        built = [cell for cell in self.cells if len(self.pile(cell)) == 3]
        return {
            "completed": self.completed,
            "resetX": self.local(self.spawn)["x"],
            "resetY": self.local(self.spawn)["y"],
            "entities": entities,
            "snowmen": [
                {"index": index, **self.local(cell), "hugged": False}
                for index, cell in enumerate(built)
            ],
        }


class Garden:
    """Nobody knows on which step through a gate the real game changes room, so both can be had."""

    def __init__(self, *, changes_room_in_gate=False, snow_grows_balls=True):
        self.rooms = {n: Room(origin, rows) for n, (_, origin, rows) in enumerate(ROOMS) if origin}
        self.number = 0
        self.room.last_seen = self.room.spawn
        self.history = []
        self.leaning = False
        self.changes_room_in_gate = changes_room_in_gate
        self.snow_grows_balls = snow_grows_balls

    @property
    def room(self):
        return self.rooms[self.number]

    def press(self, key):
        leaning, self.leaning = self.leaning, False
        if key in STEPS and not leaning:
            before = copy.deepcopy((self.rooms, self.number))
            self.leaning = not self.step(*STEPS[key])
            self.history += [] if self.leaning else [before]
        elif key in ("z", "BackSpace") and self.history:
            self.rooms, self.number = self.history.pop()
        elif key == "r":
            self.history.append(copy.deepcopy((self.rooms, self.number)))
            self.room.reset()
            self.room.last_seen = self.room.spawn

    def step(self, dx, dy):
        room, (x, y) = self.room, self.room.last_seen
        ahead, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        pile, target = room.pile(ahead), room.pile(beyond)
        if not pile:
            return self.walk(ahead)
        if len(pile) == 3 or not room.is_floor(beyond):
            return False
        if target and (len(pile) == 2 or target[0]["size"] <= pile[0]["size"]):
            return False
        self.roll(pile[0], beyond)
        if len(pile) == 1:
            room.last_seen = ahead
        return True

    def roll(self, ball, cell):
        room = self.room
        ball.update(at=cell, touched=True)
        if room.cells[cell] == "." and cell not in room.cleared:
            room.cleared.append(cell)
            if self.snow_grows_balls:
                ball["size"] = min(4, 2 * ball["size"])
        room.completed |= all(len(room.pile(each["at"])) == 3 for each in room.balls)

    def walk(self, cell):
        near = [number for number, room in self.rooms.items() if cell in room.cells]
        if cell in GATES and any(self.rooms[number].completed for number in near):
            others = [number for number in near if number != self.number]
            arrival = others[0] if others and self.changes_room_in_gate else self.number
        elif cell in PATH:
            arrival = self.number
        else:
            arrival = next((number for number in near if self.rooms[number].is_floor(cell)), None)
        if arrival is None:
            return False
        if arrival != self.number:
            self.number, self.rooms[arrival].spawn = arrival, cell
        self.room.last_seen = cell
        return True

    def saved(self):
        return {
            "version": 6,
            "level": self.number,
            "timestamp": int(time.time()) * 1000,
            "hasPlayed": True,
            "levels": {str(n): room.saved() for n, room in self.rooms.items() if room.last_seen},
        }
