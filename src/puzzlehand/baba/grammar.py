"""The spellings of Baba's moves: the original's, plus `wait` and the second player's arrows."""

from msgspec.structs import replace

from puzzlehand.core.actions import Action, Command, Grammar
from puzzlehand.core.moves import Move

_ALIASES: dict[Action, str] = {
    Move.LEFT: "l",
    Move.RIGHT: "rgt",
    Move.DOWN: "d",
    Move.UP: "u",
    Move.UNDO: "z",
    # In the game, Space and Enter both wait; on a map they enter the level under the cursor.
    Move.WAIT: "idle confirm space enter return",
    Command.RESTART: "restart r",
    Command.LEAVE: "leave",
    Command.ESCAPE: "escape esc ese",
}

GRAMMAR = Grammar(
    names={move.value: move for move in Move}
    | {name: action for action, names in _ALIASES.items() for name in names.split()},
    valid="up, down, left, right, wait, undo, restart",
    menus=True,
)

CAMPAIGN_GRAMMAR = replace(
    GRAMMAR,
    names={**GRAMMAR.names, **dict.fromkeys(("enter", "return", "confirm"), Command.ENTER)},
    valid=f"{GRAMMAR.valid}, enter, leave",
)
"""The simulator can tell entering from waiting."""
