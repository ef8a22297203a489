"""The original's two small scripts for sending keys. They are served on the command line only."""

from contextlib import closing
from typing import Annotated

import msgspec

from puzzlehand.baba.grammar import GRAMMAR
from puzzlehand.baba.live.link import Link
from puzzlehand.baba.tools.moving import Moves, TryArguments, try_moves
from puzzlehand.baba.tools.position import BabaCall, is_live
from puzzlehand.baba.tools.reading import ReadArguments, read_state
from puzzlehand.core.actions import Action, Command, require_some
from puzzlehand.core.errors import MoveError
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.desktop.mover import sole_mover
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.guards import AllowMultiStep, Force, pass_move_guards
from puzzlehand.tools.moving import DryRun
from puzzlehand.tools.segment import Focus, Limit, Segment
from puzzlehand.tools.segment_report import SegmentReport

# Unobserved keys also work menus, where Enter is Enter and `esc,down,enter` is three keys.
_NAMED_KEYS = dict.fromkeys(("enter", "return"), Command.ENTER) | dict.fromkeys(
    ("confirm", "space"), Command.CONFIRM
)
_KEY_GRAMMAR = msgspec.structs.replace(GRAMMAR, names={**GRAMMAR.names, **_NAMED_KEYS}, menus=False)


class SendArguments(msgspec.Struct):
    moves: Moves
    observe: Annotated[bool, arg("Confirm each key and show what changed, as try-moves.")] = False
    observe_timeout: Annotated[float | None, arg("Seconds to wait for each key.")] = None
    dry_run: DryRun = False
    focus: Focus = ""
    limit: Limit = 20
    force: Force = False
    allow_multi_step: AllowMultiStep = False


class KeysReport(Report, kw_only=True):
    moves: str
    frontmost: str | None = None
    sent: str | None = None
    dry_run: bool | None = None


@tool(listed=False)
def send_keys(call: BabaCall, args: SendArguments) -> Report:
    """Press keys in the real game's window, menus included. Only --observe confirms them."""
    keys = _KEY_GRAMMAR.parse(args.moves)
    require_some(keys)
    if not args.dry_run and (args.observe or not is_live(call)):
        if args.observe_timeout is not None:
            flags = {**call.settings.flags, "timeout": args.observe_timeout}
            call.settings = msgspec.structs.replace(call.settings, flags=flags)
        return try_moves.run(call, msgspec.convert(args, TryArguments, from_attributes=True))
    if args.dry_run:
        return KeysReport(moves=",".join(keys), dry_run=True)
    frontmost = _press_all(Link(call.settings), keys)
    return KeysReport(moves=",".join(keys), frontmost=frontmost, sent=f"{len(keys)}/{len(keys)}")


def _press_all(link: Link, keys: list[Action]) -> str:
    """Returns the name of the window that took them."""
    sent = 0
    try:
        with sole_mover(link.save_dir), closing(link.controls) as controls:
            window = controls.prepare().keyboard.frontmost()
            for key in keys:
                controls.send(key)
                sent += 1
    except MoveError as error:
        raise MoveError(error.reason, f"{error} Keys sent: {sent} of {len(keys)}.") from None
    return window.label if window else ""


class StepArguments(msgspec.Struct):
    moves: Moves
    dry_run: DryRun = False
    no_wait_state: Annotated[bool, arg("Send the keys unconfirmed, as send-keys does.")] = False
    limit: Annotated[int, arg("The most rules and names listed; 0 for all.")] = 12
    force: Force = False
    allow_multi_step: AllowMultiStep = False


class StepReport(Report, kw_only=True):
    played: SegmentReport
    state: Report | None

    def text(self) -> str:
        played = self.played
        keys = (
            f"sent={key.index}/{played.requested} {pairs(move=key.move)}\n"
            f"updated=True {pairs(event=key.event, turn=key.turn, seq=key.seq)}"
            for key in played.keys
        )
        return lines(
            [
                pairs(moves=played.moves),
                *keys,
                played.remaining
                and pairs(stop_reason=played.stop_reason, remaining=played.remaining),
                played.error and f"check=error reason={played.stop_reason}\n{played.error}",
                self.state and self.state.text(),
            ]
        )

    def json_value(self) -> object:
        return self.state.json_value() if self.state else self.played

    def exit_status(self) -> int:
        return self.played.exit_status()


@tool(listed=False)
def step(call: BabaCall, args: StepArguments) -> Report:
    """Play moves, confirming each, and then show the board."""
    if args.dry_run or args.no_wait_state:
        return send_keys.run(call, msgspec.convert(args, SendArguments, from_attributes=True))
    actions = GRAMMAR.parse(args.moves)
    pass_move_guards(call, actions, force=args.force, allow_multi_step=args.allow_multi_step)
    segment = Segment(call, actions)
    segment.play()
    reading = ReadArguments(limit=args.limit, ignore_loop_guard=True)
    state = None if segment.error else read_state.run(call, reading)
    return StepReport(played=segment.report(), state=state)
