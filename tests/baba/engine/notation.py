"""Small boards on one line.

Cells are separated by spaces and rows by `/`. Lower case is an object, upper case a word, `+`
stacks them, and `^ < _` face up, left and down. Given rules, separated by `;`, are in force
without tiles; `Y` is short for `baba is you`. `level:a2` has the link `a` and status 2, and
`line:3` only a status.
"""

import msgspec

from puzzlehand.baba.blueprint import MapUnit
from puzzlehand.baba.level import Placement
from puzzlehand.baba.levels.assembly import level_of
from puzzlehand.baba.vocabulary import OBJECTS, WORDS

FACINGS = ">^<_"


def placement(spelling, x, y):
    if ":" in spelling:
        spelling, tag = spelling.split(":")
        return MapUnit(*msgspec.structs.astuple(placement(spelling, x, y)), tag[:-1], int(tag[-1]))
    name = spelling.rstrip(FACINGS)
    facing = FACINGS.index(spelling[len(name) :] or ">")
    return Placement(name if name.islower() else f"text_{name.lower()}", x, y, facing)


def level(grid, given="", *, table=(), **settings):
    """`table` has further words for letters to spell."""
    rows = [row.split() for row in grid.split("/")]
    units = [
        placement(spelling, x, y)
        for x, column in enumerate(zip(*rows, strict=True), start=1)
        for y, cell in enumerate(column, start=1)
        if cell != "."
        for spelling in cell.split("+")
    ]
    sentences = [part.strip() for part in given.split(";") if part.strip()]
    sentences = tuple("baba is you" if part == "Y" else part for part in sentences)
    names = {unit.name.removeprefix("text_") for unit in units}
    names.update(" ".join(sentences).split(), table)
    return msgspec.structs.replace(
        level_of(len(rows[0]), len(rows), []),
        units=tuple(units),
        objects=OBJECTS & names,
        words={name: WORDS[name] for name in names & WORDS.keys()},
        given=sentences,
        **settings,
    )


def start(grid, given="", *, seed=0, **settings):
    return level(grid, given, **settings).new_game(seed)


def drawn(game):
    """The board in the same notation, with stacks in alphabetical order."""
    cells = {}
    for unit in game.units():
        name = unit.name if unit.word is None else unit.word.upper()
        cells.setdefault((unit.x, unit.y), []).append(name + FACINGS[unit.dir].strip(">"))
    return " / ".join(
        " ".join("+".join(sorted(cells.get((x, y), "."))) for x in range(1, game.width - 1))
        for y in range(1, game.height - 1)
    )


def written_rules(game):
    return [rule.text for rule in game.rules() if not rule.base]
