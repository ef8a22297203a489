"""Made-up files of the real game: a small garden, and saves that follow a simulator."""

import json

from puzzlehand.core.moves import ARROWS, MOVE_OF, OFFSETS
from puzzlehand.snowman.board import BALL_NAMES, SNOW, balls_in
from puzzlehand.snowman.game import Effect

LEVELS = """\
Ada
straw_hat
1
#######
#'''''#
#'1.'4#
#q'1''#
#'''''#
#######

Shelved
buttons
#####
#P16#
#####

Bo & Cy
buttons, straw_hat
1
xx###xx
###'###
#61'16#
#''q''#
#######
"""

LAYOUT = """\
LAYOUT VERSION 1

10,-4
x
14,-7

entrance_gate,10,-1
entrance_arch,16,-6
bench,12,1,north
"""


def write_garden(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "levels.txt").write_text(LEVELS, encoding="utf-8")
    (folder / "layout.txt").write_text(LAYOUT, encoding="utf-8")
    return folder


def saved_room(level, route):
    """The save's entry after `route`. It lists only the balls that were pushed."""
    game = level.new_game()
    untouched = {(at, ball) for at, pile in level.start.piles().items() for ball in balls_in(pile)}
    for move in map(MOVE_OF.get, route):
        if game.preview(move) in (Effect.ROLL, Effect.STACK, Effect.POP):
            board, (dx, dy) = game.board(), OFFSETS[ARROWS.index(move)]
            at = board.player[0] + dx, board.player[1] + dy
            untouched.discard((at, balls_in(board.piles()[at])[-1]))
        game.step(move)

    board = game.board()
    things = [("player", board.player)]
    things += [("grass", at) for at in level.start.find(SNOW) if board.at(at) != SNOW]
    for at, pile in board.piles().items():
        if at in board.snowmen():
            things += [(part, at) for part in ("snowman", "snowman_middle", "snowman_head")]
        else:
            things += [(BALL_NAMES[b], at) for b in balls_in(pile) if (at, b) not in untouched]
    return {
        "completed": board.completed,
        "resetX": level.start.player[0],
        "resetY": level.start.player[1],
        "entities": {
            str(number): {"type": kind, "x": x, "y": y}
            for number, (kind, (x, y)) in enumerate(things, start=1)
        },
        "snowmen": [
            {"index": index, "x": x, "y": y, "hugged": False}
            for index, (x, y) in enumerate(board.snowmen())
        ],
    }


def write_save(path, current, rooms):
    save = {"version": 6, "level": current, "timestamp": 1_700_000_000_000, "levels": rooms}
    path.write_text(json.dumps(save), encoding="utf-8")
    return path
