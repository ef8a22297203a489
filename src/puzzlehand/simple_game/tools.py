"""The two tools that a game must have: one to look, and one to move."""

from typing import Annotated

import msgspec

from puzzlehand.core.report import Report
from puzzlehand.tools.definition import AnyCall, NoArguments, arg, tool
from puzzlehand.tools.guards import AllowMultiStep, Force, pass_move_guards
from puzzlehand.tools.segment import Segment, ShowBoard
from puzzlehand.tools.status import look


@tool(read_only=True)
def read_state(call: AnyCall, args: NoArguments) -> Report:
    """Show the board."""
    return look(call)


class MoveArguments(msgspec.Struct):
    moves: Annotated[str, arg("Such as left,up*2.", positional=True, commas=True)]
    show_board: ShowBoard = False
    force: Force = False
    allow_multi_step: AllowMultiStep = False


@tool()
def try_moves(call: AnyCall, args: MoveArguments) -> Report:
    """Play all the moves, or up to a win, and see what changed."""
    actions = call.grammar.parse(args.moves)
    pass_move_guards(call, actions, force=args.force, allow_multi_step=args.allow_multi_step)
    segment = Segment(call, actions)
    segment.play()
    return segment.report(show_board=args.show_board)
