"""One level, played by a person at the keyboard. Nothing is journalled or scored."""

import textwrap
from typing import Any

from puzzlehand.art.ansi import Colours, Drawing, drawing
from puzzlehand.art.scene import Scene
from puzzlehand.backends.protocol import Place
from puzzlehand.core.game import Game, Level
from puzzlehand.core.moves import ARROWS, Move, letter_of, own_moves
from puzzlehand.core.report import par_text, printable
from puzzlehand.registry import AnySpec

_SECOND_PLAYER = (Move.RIGHT2, Move.UP2, Move.LEFT2, Move.DOWN2)
_MOVE_KEYS = {
    **{move.value: move for move in ARROWS},
    **dict(zip("dwas", ARROWS, strict=True)),
    **dict(zip("lijk", _SECOND_PLAYER, strict=True)),
    **dict.fromkeys(" .", Move.WAIT),
    **dict.fromkeys("zu\x1a\x7f\b", Move.UNDO),  # with Ctrl-Z and Backspace
}
RESTART_KEY = "r"
QUIT_KEYS = ("q", "\x1b", "\x03", "\x04")  # with Esc, Ctrl-C and Ctrl-D


def move_keys(spec: AnySpec) -> dict[str, str]:
    """A game's own moves are on the number keys."""
    shared = {key: move for key, move in _MOVE_KEYS.items() if move in spec.moves}
    return {**shared, **dict(zip("123456789", own_moves(spec.moves), strict=False))}


def key_help(spec: AnySpec) -> str:
    own = [f"{key} {move}" for key, move in move_keys(spec).items() if key.isdigit()]
    wait = ["space wait"] * (Move.WAIT in spec.moves)
    return "   ".join(["arrows/WASD move", *own, *wait, "z undo", "r restart"])


class Playing:
    def __init__(
        self, spec: AnySpec, level: Level[Any], title: str, seed: int, built_in: bool = False
    ) -> None:
        """The par of every `built_in` level is proven."""
        self._spec = spec
        self._level = level
        self._title = title
        self._seed = seed
        self._par = par_text(level.par, level.par_proven or built_in)
        self._quit = False
        self._restart()

    @property
    def is_over(self) -> bool:
        return self._quit or self._is_won

    def press(self, key: str) -> None:
        move = move_keys(self._spec).get(key)
        if self.is_over:
            return
        if key in QUIT_KEYS:
            self._quit = True
        elif key == RESTART_KEY:
            self._restart()
        elif move is Move.UNDO:
            self._route += letter_of(move) if self._game.undo() else ""
            self._remark = ""
        elif move and not self._game.outcome:
            self._turn(move)

    def screen(self, columns: int, rows: int, colours: Colours) -> list[str]:
        scene = self._scene()
        drawn = fitted(scene, columns, rows, colours)
        rules = " | ".join(scene.rules)
        warnings = [f"Warning: {warning}" for warning in self._level.warnings]
        texts = [self._remark, rules and f"Rules: {rules}", *warnings, *drawn.notes]
        below = [line for text in texts for line in textwrap.wrap(printable(text), columns)]
        help_line = f"{key_help(self._spec)}   q quit"
        return [*[self._headline(), *drawn.lines, *below][: rows - 1], help_line]

    def result(self, columns: int, rows: int, colours: Colours) -> str:
        """What stays on the screen afterwards. The route is one that `replay` takes."""
        board = fitted(self._scene(), columns, rows, colours).lines if self._is_won else []
        verdict = "Solved" if self._is_won else "Not solved"
        route = [f"Route: {self._route}"] if self._route else []
        return "\n".join([*board, f"{verdict}: {self._headline()}", *route])

    @property
    def _is_won(self) -> bool:
        return self._level.is_passed_by(self._game.outcome)

    def _scene(self) -> Scene:
        return self._spec.pictures.scene(self._spec.board_of(self._game, Place("", self._title)))

    def _restart(self) -> None:
        self._game: Game = self._level.new_game(self._seed)
        self._route = ""
        self._remark = ""

    def _turn(self, move: str) -> None:
        reasons = self._spec.explain_block(self._game, move) if move in ARROWS else []
        self._game.step(move)
        self._route += letter_of(move)
        outcome = self._game.outcome
        if outcome and not self._is_won:
            self._remark = f"The level ended by {outcome}, which is no win. Undo or restart."
        else:
            self._remark = f"Blocked: {reasons[0]}" if reasons else ""

    def _headline(self) -> str:
        steps = len(self._route) - self._route.count(letter_of(Move.UNDO))
        title = printable(" ".join(self._title.split()))
        return f"{title}   steps {steps}   par {self._par}"


def fitted(scene: Scene, columns: int, rows: int, colours: Colours) -> Drawing:
    """Rows for text are set aside first, so that the board keeps its size as the text changes."""
    for_text = max(3, min(6, rows - scene.height))
    return drawing(scene, columns, rows - for_text, colours)
