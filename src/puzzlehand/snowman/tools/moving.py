"""send_keys: play moves, and say what they did."""

from typing import Annotated

import msgspec

from puzzlehand.backends.protocol import Observation
from puzzlehand.core.actions import Command, require_some
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.snowman.game import SnowmanGame
from puzzlehand.snowman.grammar import GRAMMAR, name_of
from puzzlehand.snowman.room import Room
from puzzlehand.snowman.tools.reading import SnowmanCall, state_report
from puzzlehand.snowman.view import sections
from puzzlehand.snowman.view.changes import Changes, whole_ways
from puzzlehand.snowman.view.state import StateReport
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.guards import AllowMultiStep, Force, pass_move_guards
from puzzlehand.tools.segment import Segment
from puzzlehand.tools.segment_report import SegmentReport


class KeysArguments(msgspec.Struct):
    moves: Annotated[
        str, arg("Such as left,up*2. Also undo and reset.", positional=True, commas=True)
    ]
    observe: Annotated[bool, arg("Show what each key changed, not only the sum.")] = False
    dry_run: Annotated[bool, arg("Show how the moves are read, and play none.")] = False
    observe_poll: Annotated[
        float | None, arg("Has no effect. The original's instructions pass it.", rare=True)
    ] = None
    force: Force = False
    allow_multi_step: AllowMultiStep = False


class PlannedKeys(Report, kw_only=True):
    moves: list[str]

    def text(self) -> str:
        return pairs(moves=",".join(self.moves))


class KeysReport(PlannedKeys, kw_only=True):
    played: SegmentReport
    before: StateReport | None
    after_each: list[Changes]
    """Shown only when observing, which is when there is a `before`."""
    state: StateReport

    def text(self) -> str:
        played, room = self.played, self.state.room
        return lines(
            [
                super().text(),
                room.frontmost and pairs(frontmost=room.frontmost),
                *(
                    self._observations(self.before)
                    if self.before
                    else [*played.blocked_lines(), played.changes]
                ),
                played.after,
                pairs(confirmed_steps=played.confirmed_steps, stop_reason=played.stop_reason)
                + (f" remaining={played.remaining}" if played.remaining else ""),
                sections.ambiguity(room),
                sections.dead_state_text(self.state.verdict),
                sections.overlay_text(room, legend=False),
                sections.exits_text(room) if room.completed else None,
                played.error and f"check=error reason={played.stop_reason}\n{played.error}",
                played.next and pairs(next=played.next),
            ]
        )

    def _observations(self, before: StateReport) -> list[Report | str | None]:
        steps = [
            sections.section(
                f"after[{key.index}] move={self.moves[key.index - 1]}",
                [*(f"blocked: {why}" for why in key.blocked), *changes.text().splitlines()],
            )
            for key, changes in zip(self.played.keys, self.after_each, strict=False)
        ]
        return ["before:", before, *steps]

    def json_value(self) -> object:
        observed = (
            {"before_state": self.before.json_value(), "after_each": self.after_each}
            if self.before
            else {}
        )
        return {
            **msgspec.to_builtins(self.played.json_value()),
            "moves": self.moves,
            "frontmost": self.state.room.frontmost,
            **observed,
            "state": self.state.json_value(),
        }

    def exit_status(self) -> int:
        return self.played.exit_status()


@tool()
def send_keys(call: SnowmanCall, args: KeysArguments) -> PlannedKeys:
    """Play moves. Answers with what changed, why any key was blocked, and the board."""
    actions = GRAMMAR.parse(args.moves)
    require_some(actions)
    names = [name_of(action) for action in actions]
    if args.dry_run:
        return PlannedKeys(moves=names)

    pass_move_guards(call, actions, force=args.force, allow_multi_step=args.allow_multi_step)
    first = last = call.session.observe_board()
    before = _compact_state(call, first) if args.observe else None
    after_each: list[Changes] = []

    def after_key(seen: Observation[SnowmanGame, Room]) -> None:
        nonlocal last
        after_each.append(Changes.between(last.board, seen.board))
        last = seen

    watched = args.observe or call.session.backend.is_external
    segment = Segment(call, actions, after_key=after_key if watched else None)
    segment.play()
    if not watched:
        last = call.session.observe() or last
    played = segment.report()
    if last.place != first.place:
        played.changes = Changes.between(first.board, last.board)
    elif watched and isinstance(played.changes, Changes) and Command.RESTART not in actions:
        played.changes.balls = whole_ways(after_each)
    state = _compact_state(call, last)
    return KeysReport(moves=names, played=played, before=before, after_each=after_each, state=state)


def _compact_state(call: SnowmanCall, seen: Observation[SnowmanGame, Room]) -> StateReport:
    return msgspec.structs.replace(state_report(call, seen), compact=True)
