"""Plays a list of actions, and notes what each did."""

import time
from collections.abc import Callable, Collection, Sequence
from typing import Annotated, Generic, Self

from puzzlehand.backends.guide import BOARD_LOOK
from puzzlehand.backends.protocol import BoardT, GameT, Observation, Place
from puzzlehand.core.actions import Action, Command, compact, require_some
from puzzlehand.core.caller import KEYS_PLAYED, Cancelled, caller
from puzzlehand.core.errors import BudgetSpent, Error, MoveError
from puzzlehand.core.moves import Move
from puzzlehand.core.report import Report
from puzzlehand.tools.definition import Call, arg
from puzzlehand.tools.guards import would_allow
from puzzlehand.tools.segment_report import KeyResult, RuleChange, SegmentReport
from puzzlehand.tools.status import (
    Moment,
    completion_status,
    event_of,
    look,
    look_on_arrival,
    moment_now,
    new_meanings,
)

Focus = Annotated[str, arg("Report only these unit names (comma list).", rare=True, commas=True)]
Limit = Annotated[int, arg("The most entries a list shows; 0 for all.", rare=True)]
ShowBoard = Annotated[bool, arg("Add the board.")]


class Segment(Generic[GameT, BoardT]):
    """On the simulator it makes a board at each end only: one costs as much as hundreds of moves.

    `pause_at` says which rule changes stop it.
    """

    def __init__(
        self,
        call: Call[GameT, BoardT],
        actions: Sequence[Action],
        *,
        pause_at: Callable[[RuleChange], bool] | None = None,
        replayed: bool = False,
        after_key: Callable[[Observation[GameT, BoardT]], None] | None = None,
    ) -> None:
        require_some(actions)
        self.actions = actions
        self.keys: list[KeyResult] = []
        self.key_seconds: list[float] = []
        """When each key was confirmed, counted from the segment's making."""
        self.rule_changes: list[RuleChange] = []
        self.stop_reason = "moves_finished"
        self.error: str | None = None
        self.passed = False
        self._made_at = time.monotonic()
        self._call = call
        self._pause_at = pause_at
        self._replayed = replayed
        self._after_key = after_key

        call.session.refuse_unsupported(actions)
        seen = call.session.observe_board()
        self.place: Place = seen.place
        self.game = seen.game
        """Like the boards it is of `place`, even if the last key left it."""
        self.board_hash: int | None = seen.board_hash
        self.first_board = self._last_board = seen.board
        self._board_is_stale = False
        self._is_external = call.session.backend.is_external
        self._rules = self._rules_now()
        self._before = moment_now(call)
        self._ending: Moment | None = None

    @property
    def last_board(self) -> BoardT:
        if self._board_is_stale:
            self._look()
        return self._last_board

    @property
    def confirmed_steps(self) -> int:
        return len(self.keys) - (self.stop_reason == "key_swallowed")  # that one is still to do

    @property
    def is_unfinished(self) -> bool:
        return self.confirmed_steps < len(self.actions) and not self.passed

    def play(self, before_key: Callable[[Self], str | None] | None = None) -> None:
        """`before_key` may name a reason to stop."""
        patience = self._call.settings.flags.get("command_timeout_seconds")
        waiting, total = caller(), len(self.actions)
        try:
            for done, action in enumerate(self.actions):
                if done and patience and self.key_seconds[-1] > patience:
                    raise MoveError("timed_out", f"{patience} s passed; no further key was sent.")
                if not (reason := before_key and before_key(self)):
                    reason = self._press(action)
                    waiting.tell_progress(done + 1, total, KEYS_PLAYED)
                if reason:
                    self.stop_reason = reason
                    return
        except Cancelled as cancelled:
            self.stop_reason = cancelled.reason
        except Error as error:
            if not self.keys and not isinstance(error, MoveError):
                raise
            other = "budget_spent" if isinstance(error, BudgetSpent) else "failed"
            self.stop_reason = error.reason if isinstance(error, MoveError) else other
            self.error = f"{error} Keys confirmed: {len(self.keys)} of {total}."

    def _press(self, action: Action) -> str | None:
        session = self._call.session
        is_turn = not (isinstance(action, Command) or self.place.is_map)
        blocked = self._call.spec.explain_block(self.game, action) if is_turn else []
        had_passed = bool(session.state.attempt and session.state.attempt.passed)
        if self._board_is_stale and not is_turn:
            self._look()  # this key may leave the level

        step = session.act(action, replayed=self._replayed)
        if step.swallowed:
            blocked = ["the game swallowed this key; it was no turn"]
        elif step.blocked is not None:
            blocked = list(step.blocked)
        elif action is Move.UNDO and step.board_hash == self.board_hash:
            # A turn whose moves cancelled out is undone with no change either.
            blocked = [] if self.game.clone().undo() else ["nothing to undo"]
        self._note_key(action, blocked)
        self.board_hash = step.board_hash
        self.passed |= step.passed and not had_passed

        if step.outcome and not (self._is_external or had_passed):
            # A campaign will have moved on by the next look.
            self._ending = moment_now(self._call)
            self._last_board = self._call.spec.board_of(self.game, self.place)
        must_look = self._is_external or self._after_key or step.outcome
        self._board_is_stale = is_turn and not must_look
        stayed = self._board_is_stale or self._look()
        change = self._note_rules() if stayed else None
        if step.outcome and not had_passed:
            return step.outcome
        if not stayed:
            return "level_change"
        if step.swallowed:
            return "key_swallowed"
        more_to_play = len(self.keys) < len(self.actions)
        pauses = change and more_to_play and self._pause_at and self._pause_at(change)
        return "rule_change" if pauses else None

    def _look(self) -> bool:
        """Returns whether the level is still the one that the segment began in."""
        seen, self._board_is_stale = self._call.session.observe(), False
        if seen and self._after_key:
            self._after_key(seen)
        if seen is None or seen.place.key != self.place.key:
            return False
        self.game, self.board_hash, self._last_board = seen.game, seen.board_hash, seen.board
        return True

    def _note_key(self, action: Action, blocked: list[str]) -> None:
        state, keys = self._call.session.state, self.keys
        if attempt := state.attempt:
            turn, (event, command) = attempt.turns, event_of(attempt, self._call.spec.guide)
        else:
            turn, event, command = 0, "map", str(action)
        keys.append(KeyResult(len(keys) + 1, action, turn, state.sequence, event, command, blocked))
        self.key_seconds.append(time.monotonic() - self._made_at)

    def _rules_now(self) -> Sequence[str]:
        """The real game's own board is the truth about its rules."""
        spec = self._call.spec
        return (
            spec.guide.rules_on(self._last_board)
            if self._is_external
            else spec.guide.rules_in(self.game)
        )

    def _note_rules(self) -> RuleChange | None:
        before, after, key = self._rules, self._rules_now(), self.keys[-1]
        if before == after:
            return None
        self._rules = after
        added, removed = sorted({*after} - {*before}), sorted({*before} - {*after})
        self.rule_changes.append(RuleChange(key.index, key.turn, added, removed))
        return self.rule_changes[-1]

    def report(
        self, focus: Collection[str] = (), limit: int = 20, *, show_board: bool = False
    ) -> SegmentReport:
        call, scored = self._call, not self.place.is_map
        formed = " ".join(rule for change in self.rule_changes for rule in change.added)
        changes = None
        if self.keys:
            changes = call.spec.changes(self.first_board, self.last_board, focus, limit)
        return SegmentReport(
            moves=compact(self.actions),
            requested=len(self.actions),
            confirmed_steps=self.confirmed_steps,
            remaining=compact(self.actions[self.confirmed_steps :]),
            stop_reason=self.stop_reason,
            error=self.error,
            keys=self.keys,
            rule_changes=self.rule_changes,
            before=self._before,
            after=self._ending or moment_now(call),
            changes=changes,
            level=self.place.level if scored else None,
            completion_status=completion_status(call.session.state, self.place) if scored else None,
            board=self._board() if show_board and not self.error else None,
            meanings=new_meanings(call, self.last_board, formed) if formed else {},
            next=self.next_step(),
            limit=limit,
        )

    def _board(self) -> Report | None:
        """Keys that cost nothing and do nothing are no way round the loop guard."""
        acted = any(key.move != Move.UNDO or not key.blocked for key in self.keys)
        if self.stop_reason == "level_change":
            return look_on_arrival(self._call)
        return look(self._call) if acted or would_allow(self._call, BOARD_LOOK) else None

    def next_step(self) -> str | None:
        if self.passed:
            return "record_pass"
        attempt = self._call.session.state.attempt
        if attempt and attempt.outcome and not attempt.passed and not self.error:
            back = "return_to_map" if self._call.is_campaign else "undo_moves"
            return f"{back} or restart_level, as that outcome is no pass"
        return None


def names_in(focus: str) -> list[str]:
    return [name.strip().lower() for name in focus.split(",") if name.strip()]
