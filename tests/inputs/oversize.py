"""Input beyond each limit, with every command that can meet it. benchmarks/limits.py times them."""

import json
import struct
import zlib

from puzzlehand.core.limits import MAX_FILE_BYTES, MAX_MOVES, MAX_SIDE, MAX_UNITS
from tests.baba.levels.game_folder import layer, level_bytes
from tests.inputs.samples import READERS, write_settled

SIDE, UNITS, FILE, MOVES = "256 cells a side", "20,000 units", "16 MB", "10,000 moves"
_ROOM = MAX_FILE_BYTES - 200
"""What a file can hold and still be read."""
_L = "Data/Worlds/demo/yard.l"
_BABA, _SNOWMAN = "puzzlehand baba 1\n", "puzzlehand snowman 1\n"


def _filled(piece):
    return piece * (_ROOM // len(piece))


def _board(width, units):
    return f'{{"width": {width}, "height": 9, "units": [{units}{{"name":"me","x":1,"y":1}}]}}'


def _state(width, units):
    meta = json.dumps({"room_width": width + 2, "room_height": 9})
    return f'{{"meta": {meta}, "rules": [], "units": [{units}{{"name":"me","x":1,"y":1}}]}}'


def _inflating(size):
    packer = zlib.compressobj(1)
    data = b"".join(packer.compress(bytes(1 << 20)) for _ in range(size >> 20)) + packer.flush()
    return level_bytes(
        struct.pack("<II32xB", 9, 9, 1) + b"MAIN" + struct.pack("<I", len(data)) + data
    )


def _crowded_layers():
    cells = {(x, y): 1 for x in range(1, 51) for y in range(1, 51)}
    return level_bytes(*[layer(52, 52, cells)] * 9)


def _routes(moves):
    routes = {"walk": {"moves": moves}}
    return json.dumps({"schema": "baba-agent-known-routes-v1", "routes": routes})


_UNIT = '{"name":"me","x":1,"y":1},'
FILES = {
    "wide text level": ("pack/walk.txt", SIDE, lambda: _BABA + ". " * (MAX_SIDE + 1)),
    "endless row": ("pack/walk.txt", SIDE, lambda: _BABA + _filled("me ")),
    "endless rows": ("pack/walk.txt", SIDE, lambda: _BABA + _filled(".\n")),
    "endless stack": ("pack/walk.txt", UNITS, lambda: _BABA + _filled("me+") + "me"),
    "crowded text level": ("pack/walk.txt", UNITS, lambda: _BABA + ("# " * 177 + "\n") * 113),
    "wide board": ("board.json", SIDE, lambda: _board(10**30, "")),
    "crowded board": ("board.json", UNITS, lambda: _board(9, _UNIT * MAX_UNITS)),
    "endless board": ("board.json", UNITS, lambda: _board(9, _filled(_UNIT))),
    "endless empty units": ("board.json", UNITS, lambda: _board(9, _filled("{},"))),
    "wide state": ("state.json", SIDE, lambda: _state(MAX_SIDE + 1, "")),
    "endless state": ("state.json", UNITS, lambda: _state(9, _filled(_UNIT))),
    "wide .l": (_L, SIDE, lambda: level_bytes(struct.pack("<II32xB", 2**32 - 1, 2**32 - 1, 1))),
    "crowded .l": (_L, UNITS, _crowded_layers),
    "inflating .l": (_L, FILE, lambda: _inflating(4 * MAX_FILE_BYTES)),
    "wide room": ("bare.lvl", SIDE, lambda: _filled("#")),
    "tall room": ("rooms/text.txt", SIDE, lambda: _SNOWMAN + _filled("#\n")),
    "crowded room": ("bare.lvl", UNITS, lambda: "q" + "7" * 99 + ("\n" + "7" * 100) * 66),
    "wide garden": ("garden/levels.txt", SIDE, lambda: f"A\nhat\n{_filled('#')}"),
    "tall garden": ("garden/levels.txt", SIDE, lambda: "A\nhat\n" + _filled("#\n")),
    "long known route": ("routes.json", MOVES, lambda: _routes("up*999999999")),
    "endless known route": ("routes.json", MOVES, lambda: _routes(_filled("up,"))),
}
"""By name: the sample that it replaces, the limit that the refusal names, and its content."""
FILES |= {f"large {name}": (name, FILE, None) for name in READERS}

_LEVEL_COMMANDS = ("replay @/{} R", "solve @/{}", "play @/{}")
_PACK_COMMANDS = {
    "pack": ("bench --pack @/pack", "generate baba --disguise @/pack --out @/out"),
    "rooms": ("bench --game snowman --pack @/rooms",),
}
_MOVE_LISTS = ("up*999999999", "up*" + "9" * 5000, f"up*{MAX_MOVES},left", "U" * (MAX_MOVES + 1))
_MOVE_TOOLS = (
    "baba try-moves",
    "baba check-moves --allow-long --expect-win",
    "baba step",
    "baba send-keys",
    "snowman send-keys",
)
LONG_CALLS = [f"{tool} {moves}" for tool in _MOVE_TOOLS for moves in _MOVE_LISTS] + [
    "baba undo-moves --allow-multi-step --steps 999999999",
    "snowman undo-moves --steps 999999999",
    f"replay baba:starter/01 {'W' * (MAX_MOVES + 1)}",
    f"replay snowman:starter/01 {'W' * (MAX_MOVES + 1)}",
]


def write_oversize(case, folder):
    """Spoil one of the samples in `folder`. Returns the commands that must then refuse it."""
    name, _, content = FILES[case]
    if content is None:
        with (folder / name).open("ab") as file:
            file.truncate(MAX_FILE_BYTES + 1)
    else:
        data = content()
        write_settled(folder / name, data.encode() if isinstance(data, str) else data)
    return _commands(name)


def _commands(name):
    if name in (_L, f"{_L}d", "Data/values.lua"):
        on_live = "baba parse-rules --game-root @/Data/Worlds --world demo --level yard"
        return [READERS[name], on_live, *(command.format(_L) for command in _LEVEL_COMMANDS)]
    commands = [READERS[name].replace("--level 2", ""), *_PACK_COMMANDS.get(name.split("/")[0], ())]
    if name in ("pack/walk.txt", "rooms/text.txt", "board.json", "bare.lvl"):
        commands += [command.format(name) for command in _LEVEL_COMMANDS]
    if name.endswith("_config.json"):
        game = name.removesuffix("_config.json")
        commands.append(f"mcp {game} --config @/{name}")
    return commands
