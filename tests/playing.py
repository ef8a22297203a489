"""Calling tools in tests, on small packs written in place."""

import json

from puzzlehand.core.errors import Error
from puzzlehand.registry import find_game
from puzzlehand.runs.workspace import Workspace
from puzzlehand.tools.dispatch import call_tool

WALK = """
BABA IS YOU . .
FLAG IS WIN . .
baba . . flag .
"""

MAKE_WIN = """
BABA IS YOU . .    .
FLAG IS .   WIN baba .
.    .  flag .  .    .
"""

JAM = """
BABA IS   YOU  .    .    .
ROCK IS   PUSH .    .    .
WALL IS   STOP .    .    .
baba rock .    wall .    .
.    .    FLAG IS   WIN  flag
"""


def write_pack(folder, **levels):
    """Each level is its rows, or (rows, par)."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, level in levels.items():
        rows, par = level if isinstance(level, tuple) else (level, None)
        header = "puzzlehand baba 1\n" + (f"par: {par}\n" if par else "")
        (folder / f"{name}.txt").write_text(header + rows, encoding="utf-8")
    return str(folder)


class Answer:
    def __init__(self, text, exit_code, report=None):
        self.text = text
        self.exit_code = exit_code
        self.report = report

    def __contains__(self, part):
        return part in self.text

    def __repr__(self):
        return f"<exit {self.exit_code}>\n{self.text}"

    def json(self):
        return json.loads(self.text)


class Agent:
    """`agent.try_moves(moves="up")` calls that tool, as one server would over its lifetime."""

    def __init__(self, game="baba", locked=False, **flags):
        self.workspace = Workspace(find_game(game), flags, locked=locked)

    def __getattr__(self, tool):
        def call(**arguments):
            try:
                reply = call_tool(self.workspace, tool, arguments)
            except Error as error:
                return Answer(f"error: {error}", error.exit_code)
            return Answer(reply.render(), reply.exit_code, reply.report)

        return call

    def follow(self, call):
        """A call as a reply spells it: the tool's name, then any arguments as JSON."""
        tool, _, arguments = call.partition(" ")
        return getattr(self, tool)(**json.loads(arguments or "{}"))

    def snapshot(self):
        return self.read_state(raw_json=True, ignore_loop_guard=True).json()

    def cell_of(self, name):
        (unit,) = (unit for unit in self.snapshot()["units"] if unit["name"] == name)
        return unit["x"], unit["y"]

    def turn(self):
        return self.snapshot()["meta"]["turn"]

    def run_folder(self):
        settings = self.workspace.settings()
        return settings.home / "runs" / settings.run_id


def agent_on(folder, assist="guided", **levels):
    return Agent(pack=write_pack(folder / "pack", **levels), assist=assist)
