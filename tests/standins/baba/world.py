"""A small made-up world in the game's own files, and a save that has just begun it."""

from puzzlehand.baba.levels.text_format import parse_level
from tests.baba.levels.game_folder import layer, level_bytes

LEVELS = {
    "home": """
        BABA IS YOU FLAG IS WIN
        baba .  flag .   .  .
    """,
    "first": """
        BABA IS   YOU  .    FLAG IS   WIN
        .    .    .    .    .    .    .
        baba rock .    flag .    .    .
        .    .    .    .    .    .    .
        .    .    ROCK IS   PUSH .    .
        .    .    .    .    .    .    .
    """,
    "yard": """
        BABA IS   YOU  .    .    .    .
        KEKE ON   ROCK IS   STOP .    .
        #    #    #    #    #    #    #
        .    .    .    .    .    .    .
        .    .    baba .    rock .    .
        .    .    .    .    .    .    keke
        #    #    #    #    #    #    #
        WALL IS   STOP .    ROCK IS   PUSH
    """,
    "morph": """
        BABA IS   YOU .     .  .
        baba LEVEL .  IS    ROCK .
        rock .    .   .     .  .
    """,
    "finale": """
        BABA IS YOU FLAG IS END
        baba .  flag .   .  .
    """,
    "curtain": """
        BABA IS  YOU .  .    .
        baba ALL .   IS DONE .
    """,
}
LEVELS |= {"far": LEVELS["home"], "extra": LEVELS["home"], "cove": LEVELS["home"]}

# Icons are (file, x, y, style, number, state); paths are (x, y, style, gate, requirement).
MAPS = {
    "map": (
        (2, 4),
        [
            ("home", 2, 4, 0, 0, 2),
            ("extra", 1, 4, 2, 0, 2),
            ("far", 6, 2, 0, 0, 2),
            ("first", 3, 2, 0, 1, 0),
            ("yard", 4, 2, 0, 2, 2),
            ("isle", 3, 1, -1, 5, 2),
        ],
        [(3, 4, 0, 0, 0), (3, 3, 0, 0, 0), (5, 2, 1, 2, 1)],
    ),
    "isle": ((1, 1), [("map", 1, 1, -1, 0, 2), ("cove", 3, 1, 0, 1, 2)], [(2, 1, 1, 0, 0)]),
    "stack": ((1, 1), [("home", 1, 1, 0, 0, 2), ("cove", 1, 1, 0, 1, 2)], []),
}
EMPTY_MAP = "\n".join([". " * 8] * 5)
SAVE = "[demo]\nhome=3\nfirst=2\nPrevious=home\nleveltree=map\n[demo_prize]\ntotal=1\nmap=1\n"


def write_world(data, name="demo"):
    folder = data / "Worlds" / name
    folder.mkdir(parents=True)
    grids = LEVELS | dict.fromkeys(MAPS, EMPTY_MAP)
    levels = {stem: parse_level(f"puzzlehand baba 1\n{grid}") for stem, grid in grids.items()}
    names = sorted({unit.name for level in levels.values() for unit in level.units})
    words = {word: kind for level in levels.values() for word, kind in level.words.items()}
    _write(data / "values.lua", _values(names, words))
    _write(folder / "world_data.txt", "[general]\nname=demo\nstart=map\nfirstlevel=home\n")
    for stem, level in levels.items():
        codes = {(unit.x, unit.y): names.index(unit.name) + 1 for unit in level.units}
        cells = layer(level.width, level.height, codes, {})
        (folder / f"{stem}.l").write_bytes(level_bytes(cells))
        more = map_description(*MAPS[stem]) if stem in MAPS else ""
        _write(folder / f"{stem}.ld", f"[general]\nname=the {stem}\n{more}")


def _values(names, words):
    slots = ""
    for index, name in enumerate(names):
        word = name.removeprefix("text_")
        kind, word_type = ("object", 0) if word == name else ("text", int(words[word].type))
        slots += (
            f'\tobject{index:03} = {{ name = "{name}", unittype = "{kind}", type = {word_type}, '
            f"tile = {{{index + 1}, 0}}, {'argtype = {0, 2},' if word == 'is' else ''} }},\n"
        )
    return f"tileslist =\n{{\n{slots}}}\n"


def map_description(selector, icons, paths):
    text = f"leveltype=1\nselectorX={selector[0]}\nselectorY={selector[1]}\n"
    text += f"levels={len(icons)}\npaths={len(paths)}\n"
    for section, fields, records in (
        ("levels", "file X Y style number state", icons),
        ("paths", "X Y style gate requirement", paths),
    ):
        text += f"[{section}]\n"
        for index, record in enumerate(records):
            for field, value in zip(fields.split(), record, strict=True):
                text += f"{index}{field}={value}\n"
    return text


def _write(path, text):
    path.write_text(text, encoding="utf-8")
