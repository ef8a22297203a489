"""try_moves: play, and see what changed."""

from typing import Annotated

import msgspec

from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.core.report import Report
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.segment import Focus, Limit, Segment, names_in

Moves = Annotated[str, arg("Such as left,up*2.", positional=True)]


class TryArguments(msgspec.Struct):
    moves: Moves
    focus: Focus = ""
    limit: Limit = 20


@tool()
def try_moves(call: BabaCall, args: TryArguments) -> Report:
    """Play moves, and see what changed and which keys were blocked. Stops at a win."""
    actions = call.spec.grammar.parse(args.moves)
    segment = Segment(call, actions, pause=call.guarded)
    segment.play()
    return segment.report(names_in(args.focus), args.limit)
