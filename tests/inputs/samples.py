"""One clean file of every format that people hand us, and the commands that read each."""

import contextlib
import io
import json
import os
import shlex

import msgspec

from puzzlehand.baba.levels.text_format import parse_level
from puzzlehand.baba.view.snapshot import Meta, snapshot_of
from puzzlehand.cli.main import run
from puzzlehand.snowman.levels.garden import Garden
from tests.playing import WALK, Answer
from tests.snowman.saves import saved_room, write_garden
from tests.standins.baba import world

_WORLD = "Data/Worlds/demo"
_GAME = "--game-root @/Data/Worlds --save-dir @/saves"
_GARDEN = "snowman read-state --progress @/progress.json --resources @/garden"
_RULES = f"baba parse-rules --pack @/{_WORLD} --level yard --no-rules-only"
_CAMPAIGN = "baba try-moves right,enter,right*3 --show-board --campaign --pack @/world"

READERS = {
    "baba_config.json": "baba try-moves right --config @/baba_config.json",
    "snowman_config.json": "snowman config-status --config @/snowman_config.json",
    "pack/pack.json": "baba read-state --pack @/pack",
    "pack/walk.txt": "baba read-state --pack @/pack",
    "world/pack.json": _CAMPAIGN,
    "world/top.txt": _CAMPAIGN,
    "world.ba": f"{_CAMPAIGN} --campaign-save @/world.ba",
    "board.json": "solve @/board.json --optimal moves --seconds 2",
    "state.json": "baba read-state --path @/state.json",
    "routes.json": "baba play-known-route --routes @/routes.json --execute --pack @/pack "
    "--assist solver",
    "Data/values.lua": _RULES,
    f"{_WORLD}/yard.l": _RULES,
    f"{_WORLD}/yard.ld": _RULES,
    f"{_WORLD}/map.ld": f"baba map-route {_GAME}",
    f"{_WORLD}/world_data.txt": f"baba navigate-next --dry-run --pack @/{_WORLD}",
    "saves/0ba.ba": f"baba map-route {_GAME}",
    "saves/SettingsC.txt": f"baba map-route {_GAME}",
    "rooms/text.txt": "snowman read-state --pack @/rooms",
    "bare.lvl": "solve @/bare.lvl --optimal moves --seconds 2",
    "garden/levels.txt": "snowman read-state --pack @/garden --level 2",
    "garden/layout.txt": _GARDEN,
    "progress.json": _GARDEN,
}
"""By file. `@` stands for the folder that holds them all."""

BABA_LEVEL = f"puzzlehand baba 1\nname: Walk\npar: 3\n{WALK}"
MAP = """puzzlehand baba 1
open: walk
locked: far
clear: 2
then: far
words: rock
cursor @walk - -[wins=1] = key@far
ROCK IS LEVEL . =[orbs=1] @top
"""
SAVE = """[world]
far=3
top,3,1=3
Previous=far
leveltree=top
levelsurrounds=0,r,line,u,-,o,cursor,
end=1
[world_prize]
top=1
total=1
[world_bonus]
total=1
[world_top_convert]
converts=1
0=walk,rock,
"""
GRID = "x#####\n#q1'6#\n#''.'#\n######\n"
_UNITS = [("text_baba", 1, 1), ("text_is", 2, 1), ("text_you", 3, 1), ("baba", 1, 2)]
_UNITS += [("text_flag", 1, 3), ("text_is", 2, 3), ("text_win", 3, 3), ("flag", 3, 2)]


def write_samples(folder):
    world.write_world(folder / "Data")
    room = Garden(write_garden(folder / "garden") / "levels.txt").load("0")
    board = parse_level(BABA_LEVEL).new_game().board()
    units = [{"name": name, "x": x, "y": y, "dir": 0} for name, x, y in _UNITS]
    files = {
        "baba_config.json": {"backend": "sim", "pack": "pack", "assist": "bare", "seed": 4},
        "snowman_config.json": {
            "backend": "live",
            "game_app": "garden",
            "save_dir": ".",
            "hold_ms": 20,
            "input_delay": 0.25,
            "current_run_id": "007_snow",
        },
        "pack/pack.json": {"format": 1, "game": "baba", "description": "One walk."},
        "pack/walk.txt": BABA_LEVEL,
        "world/pack.json": {"format": 1, "game": "baba", "start": "top"},
        "world/top.txt": MAP,
        "world/walk.txt": BABA_LEVEL,
        "world/far.txt": BABA_LEVEL,
        "world.ba": SAVE,
        "board.json": {"width": 4, "height": 3, "units": units},
        "state.json": msgspec.to_builtins(snapshot_of(board, Meta(level="walk", turn=2))),
        "routes.json": {
            "schema": "baba-agent-known-routes-v1",
            "routes": {"walk": {"name": "Walk", "moves": "right*3", "best_score_steps": 3}},
        },
        "saves/0ba.ba": world.SAVE,
        "saves/SettingsC.txt": "[savegame]\nslot=0\nworld=demo\n[settings]\nrestartask=1\n",
        "rooms/text.txt": f"puzzlehand snowman 1\nname: Two\npar: 2\n\n{GRID}",
        "bare.lvl": GRID,
        "progress.json": {"version": 6, "level": 0, "levels": {"0": saved_room(room, "UR")}},
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, indent=2) + "\n"
        write_settled(folder / name, text.encode())
    return folder


def arguments(command, folder):
    return [word.replace("@", str(folder)) for word in shlex.split(command)]


def answer_to(words):
    """What the command line prints. Anything that would be a traceback is raised."""
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        exit_code = run(words)
    return Answer(printed.getvalue(), exit_code)


def write_settled(path, data):
    """A save that has only just changed is waited on, in case the game is still writing it."""
    path.write_bytes(data)
    os.utime(path, (1e9, 1e9))
