"""What a view may leave out: objects that cannot matter, and facings that cannot."""

from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.level import WordType
from puzzlehand.baba.view.properties import Properties, among
from puzzlehand.baba.vocabulary import WORDS

_TOUCH_ANYTHING = frozenset({"all", "not", "empty", "lonely", "weak", "sink", "boom", "hold"})
"""Words by which an object can matter without being named."""

_USE_FACING = frozenset({"move", "shift", "auto", "facing", "seeing", "3d"})


def decoration(board: Board, properties: Properties) -> set[str]:
    """The names of the objects that no rule, standing or possible, can bring into play."""
    words = _words_in_play(board)
    if words & _TOUCH_ANYTHING or any(map(_may_mean_anything, words)):
        return set()
    objects = {unit.name for unit in board.units if unit.word is None}
    return (
        objects
        - words
        - {"level", "cursor"}
        - _on_the_way(board)
        - {unit.name for unit in board.units if properties[unit.id]}
    )


def _on_the_way(board: Board) -> set[str]:
    """What a map's paths, gates and transformed icons are made of."""
    cells = {*board.paths, *((gate.x, gate.y) for gate in board.gates)}
    names = {unit.name for unit in board.units if (unit.x, unit.y) in cells} if cells else set()
    return names | {icon.unit for icon in board.icons} | ({"line"} if board.icons else set())


def facing_matters(board: Board, properties: Properties) -> tuple[set[int], set[str]]:
    """The ids of units that act on their facing now, and the objects that could come to."""
    watching = {
        rule.subject
        for rule in board.rules
        if any(each.name.removeprefix("not ") in _USE_FACING for each in rule.conditions)
    }

    def acts_on_facing(unit: Unit) -> bool:
        return unit.rule_name in watching or bool(among(properties[unit.id], _USE_FACING))

    words = _words_in_play(board)
    now = {unit.id for unit in board.units if acts_on_facing(unit)}
    return now, words if words & _USE_FACING else set()


def _words_in_play(board: Board) -> set[str]:
    """On a tile or in a rule, which letters, WORD objects and mods make without a tile."""
    words = {unit.word for unit in board.units if unit.word is not None}
    for rule in board.rules:
        if not (rule.base and rule.subject == "text"):
            words.update(rule.text.split())
    return words


def _may_mean_anything(word: str) -> bool:
    """Letters can spell any word, and a mod's word can do anything."""
    return word not in WORDS or WORDS[word].type == WordType.LETTER
