"""The spellings of Snowman's moves: the original's, plus `wait`."""

from puzzlehand.core.actions import Action, Command, Grammar
from puzzlehand.core.moves import Move

_SPELLINGS: dict[Action, str] = {
    Move.LEFT: "left l h west",
    Move.RIGHT: "right e east rt rgt",
    Move.DOWN: "down d s j south",
    Move.UP: "up u w k north",
    Move.WAIT: "wait",
    Move.UNDO: "undo z",
    Command.RESTART: "reset restart r",
    Command.CONFIRM: "confirm space",
    Command.ENTER: "enter return",
    Command.ESCAPE: "escape esc q",
}

GRAMMAR = Grammar(
    names={name: action for action, names in _SPELLINGS.items() for name in names.split()},
    valid="up, down, left, right, undo, reset",
)


def name_of(action: Action) -> str:
    return _SPELLINGS.get(action, action).split()[0]
