"""Plays a list of actions, and reports what each did and what changed over all."""

import time
from collections.abc import Callable, Collection, Sequence
from typing import Annotated, Generic

import msgspec

from puzzlehand.backends.protocol import BoardT, GameT, Observation, Place
from puzzlehand.core.actions import Action, compact, require_some
from puzzlehand.core.errors import BudgetSpent, Error, MoveError
from puzzlehand.core.moves import Move
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.tools.definition import Call, arg
from puzzlehand.tools.status import Moment, completion_status, moment_of

Focus = Annotated[str, arg("Report only these unit names (comma list).", rare=True)]
Limit = Annotated[int, arg("The most entries a list shows; 0 for all.", rare=True)]


class KeyResult(msgspec.Struct):
    index: int
    move: str
    turn: int
    seq: int
    event: str
    command: str
    blocked: list[str]


class SegmentReport(Report, kw_only=True):
    moves: str
    requested: int
    confirmed_steps: int
    remaining: str
    stop_reason: str
    """`moves_finished`, `win`, `rule_change`, `level_change`, an outcome, or an error's code."""
    error: str | None
    keys: list[KeyResult]
    before: Moment | None
    after: Moment | None
    changes: Report | None
    level: str | None
    completion_status: int | None
    next: str | None
    limit: int
    action_id: str | None = None

    def text(self) -> str:
        after = self.after
        return lines(
            [
                pairs(moves=self.moves) + (f" backend={after.backend}" if after else ""),
                *self._key_lines(),
                self._phase(),
                self.before and f"before={self.before.brief()}",
                after and f"after={after.brief()}",
                self.changes,
                pairs(outcome=after.outcome) if after and after.outcome else None,
                self.level and f"completion_status={self.level}={self.completion_status}",
                self.error and f"check=error reason={self.stop_reason}\n{self.error}",
                self.next and pairs(next=self.next),
            ]
        )

    def exit_status(self) -> int:
        if self.stop_reason == "budget_spent":
            return BudgetSpent.exit_code
        return 1 if self.error else 0

    def _phase(self) -> str:
        done = pairs(confirmed_steps=self.confirmed_steps)
        named = f" action_id={self.action_id}" if self.action_id else ""
        if not self.remaining and not self.error:
            return f"phase=completed {done}{named}"
        ended = {"win": "completed", "cancel_requested": "cancelled"}
        phase = "error" if self.error else ended.get(self.stop_reason, "checkpoint")
        left = self.requested - self.confirmed_steps
        rest = pairs(remaining_steps=left, stop_reason=self.stop_reason, remaining=self.remaining)
        return f"phase={phase} {done} {rest}{named}"

    def _key_lines(self) -> list[str]:
        shown = self.keys
        if self.limit and len(shown) > self.limit:
            shown = [*[key for key in shown[:-1] if key.blocked][: self.limit - 1], shown[-1]]
        rows = [
            f"sent={key.index}/{self.requested} "
            + pairs(move=key.move, turn=key.turn, seq=key.seq, event=key.event, command=key.command)
            + (f" {pairs(blocked=key.blocked[:3])}" if key.blocked else "")
            for key in shown
        ]
        if cut := len(self.keys) - len(shown):
            blocked = sum(bool(key.blocked) for key in self.keys)
            rows.append(f"sent_lines_omitted={cut} blocked_keys={blocked} (limit=0 shows all)")
        return rows


class Segment(Generic[GameT, BoardT]):
    """`pause` stops it at a change that a guided agent should look at first."""

    def __init__(
        self,
        call: Call[GameT, BoardT],
        actions: Sequence[Action],
        *,
        pause: bool = False,
        replayed: bool = False,
        after_key: Callable[[Observation[GameT, BoardT]], None] | None = None,
    ) -> None:
        require_some(actions)
        self.actions = actions
        self.keys: list[KeyResult] = []
        self.key_seconds: list[float] = []
        """When each key was confirmed, counted from the segment's making."""
        self._made_at = time.monotonic()
        self.stop_reason = "moves_finished"
        self.error: str | None = None
        self.passed = False
        self._call = call
        self._pause = pause
        self._replayed = replayed
        self._after_key = after_key

        call.session.refuse_unsupported(actions)
        seen = call.session.observe_board()
        self.place: Place = seen.place
        self.first_board = self._last_board = seen.board
        self._watched = bool(pause or after_key or call.session.backend.is_external)
        self._unseen: Observation[GameT, BoardT] | None = None
        """Set while moves have been played with no look at the board, so its `board` is stale."""
        self._before = moment_of(call.session.state)

    @property
    def last_board(self) -> BoardT:
        """Like `first_board` it is of `place`, even if the last key left it."""
        if self._unseen:
            self._look()
        return self._last_board

    def play(self, before_key: Callable[[int], str | None] = lambda played: None) -> None:
        """`before_key` is told how many keys are confirmed, and may name a reason to stop."""
        patience = self._call.settings.flags.get("command_timeout_seconds")
        deadline = time.monotonic() + patience if patience else None
        try:
            for action in self.actions:
                if self.keys and deadline and time.monotonic() > deadline:
                    raise MoveError("timed_out", f"{patience} s passed; no further key was sent.")
                if reason := before_key(len(self.keys)) or self._press(action):
                    self.stop_reason = reason
                    return
        except Error as error:
            if not self.keys and not isinstance(error, MoveError):
                raise
            other = "budget_spent" if isinstance(error, BudgetSpent) else "failed"
            self.stop_reason = error.reason if isinstance(error, MoveError) else other
            self.error = f"{error} Keys confirmed: {len(self.keys)} of {len(self.actions)}."

    def _press(self, action: Action) -> str | None:
        session, spec = self._call.session, self._call.spec
        before = self._unseen or session.observe_board()
        is_turn = isinstance(action, Move) and not before.place.is_map
        blocked = spec.explain_block(before.game, Move(action)) if is_turn else []
        had_passed = bool(session.state.attempt and session.state.attempt.passed)

        if self._unseen and not is_turn:
            self._look()  # this key may leave the level
        step = session.act(action, replayed=self._replayed)
        if step.swallowed:
            blocked = ["the game swallowed this key; it was no turn"]
        elif step.blocked is not None:
            blocked = list(step.blocked)
        elif action is Move.UNDO and step.board_hash == before.board_hash:
            blocked = ["nothing to undo"]
        self._note_key(action, blocked)
        self.passed |= step.passed and not had_passed

        if is_turn and not self._watched:
            # On a large level, making the board costs hundreds of times as much as the move.
            self._unseen, stayed = msgspec.structs.replace(before, board_hash=step.board_hash), True
        else:
            stayed = self._look()
        if step.outcome and not had_passed:
            return step.outcome
        if not stayed:
            return "level_change"
        if step.swallowed:
            return "key_swallowed"
        return spec.pause_reason(before.board, self.last_board) if self._pause else None

    def _look(self) -> bool:
        """Returns whether the level is still the one that the segment began in."""
        seen, self._unseen = self._call.session.observe(), None
        if seen and self._after_key:
            self._after_key(seen)
        if seen is None or seen.place.key != self.place.key:
            return False
        self._last_board = seen.board
        return True

    def _note_key(self, action: Action, blocked: list[str]) -> None:
        state = self._call.session.state
        now = moment_of(state)
        turn, event, command = (now.turn, now.event, now.command) if now else (0, "map", action)
        index = len(self.keys) + 1
        self.keys.append(KeyResult(index, action, turn, state.sequence, event, command, blocked))
        self.key_seconds.append(round(time.monotonic() - self._made_at, 3))

    def report(self, focus: Collection[str] = (), limit: int = 20) -> SegmentReport:
        state = self._call.session.state
        scored = not self.place.is_map
        played = len(self.keys) - (self.stop_reason == "key_swallowed")  # that one is still to do
        return SegmentReport(
            moves=compact(self.actions),
            requested=len(self.actions),
            confirmed_steps=played,
            remaining=compact(self.actions[played:]),
            stop_reason=self.stop_reason,
            error=self.error,
            keys=self.keys,
            before=self._before,
            after=moment_of(state),
            changes=self._call.spec.changes(self.first_board, self.last_board, focus, limit)
            if self.keys
            else None,
            level=self.place.level if scored else None,
            completion_status=completion_status(state, self.place) if scored else None,
            next=self._next(),
            limit=limit,
        )

    def _next(self) -> str | None:
        if self.passed:
            return "record_pass"
        if self.stop_reason == "rule_change" and len(self.keys) < len(self.actions):
            return "a rule changed; if your plan still holds, send the remaining moves"
        return None


def names_in(focus: str) -> list[str]:
    return [name.strip().lower() for name in focus.split(",") if name.strip()]
