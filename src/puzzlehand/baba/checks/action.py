"""A segment with a name: it can be cancelled between keys, and resumed where it stopped."""

import os
from collections.abc import Sequence
from contextlib import suppress

from puzzlehand.baba.checks.action_files import ActionFiles, ActionRecord, PendingKey
from puzzlehand.baba.checks.trail import Trail
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.core.actions import Action, compact
from puzzlehand.core.errors import Error, MoveError
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.tools.definition import Answered
from puzzlehand.tools.segment import Segment


class CachedResult(Report, kw_only=True):
    phase: str = "cached_result"
    action_id: str
    output: str
    exit_code: int

    def text(self) -> str:
        return lines([pairs(phase=self.phase, action_id=self.action_id), self.output])

    def exit_status(self) -> int:
        return self.exit_code


class NamedAction:
    def __init__(
        self,
        call: BabaCall,
        actions: Sequence[Action],
        request: list[str],
        action_id: str,
        resume: bool,
    ) -> None:
        require_id(action_id, resume)
        self._call = call
        self._files = ActionFiles(call.session.run.folder, action_id)
        self._actions = actions
        fresh = ActionRecord(
            action_id=self._files.action_id, moves=compact(actions), request=request
        )
        self.record = self._resumed(fresh) if resume else self._claimed(fresh)
        self._done_before = self.record.confirmed_steps
        remaining = actions[self._done_before :]
        self.segment = Segment(call, remaining, pause=call.guarded)
        self.segment.first_board = self.record.start = self.record.start or self.segment.first_board
        self.trail = Trail(remaining, self.record.undos)

    @property
    def is_unfinished(self) -> bool:
        played = self._done_before + len(self.segment.keys)
        return played < len(self._actions) and not self.segment.passed

    def play(self) -> None:
        self.segment.play(self._before_key)
        with suppress(Error):  # the segment has already reported a game that went away
            seen = self._call.session.observe()
            if seen and seen.place.key == self.segment.place.key:
                self.trail.note(len(self.segment.keys), seen)

    def close(self, report: Report) -> None:
        """Keep the result, once the journal has the moves."""
        segment, record, session = self.segment, self.record, self._call.session
        session.run.commit()
        self._note_progress(len(segment.keys))
        if not session.state.key_in_flight:
            record.pending = None
        record.stop_reason, record.error = segment.stop_reason, segment.error
        record.phase = self._final_phase()
        record.start = record.start if self.is_unfinished else None
        record.exit_code, record.output = report.exit_status(), report.text()
        try:
            self._files.write(record)
        except Error as error:
            self._call.notices.append(f"{error} The moves are in the journal.")

    def _final_phase(self) -> str:
        if self.segment.error:
            return "error"
        if self.segment.stop_reason == "cancel_requested":
            return "cancelled"
        return "checkpoint" if self.is_unfinished else "completed"

    def _before_key(self, played: int) -> str | None:
        session = self._call.session
        self.trail.note(played, session.observe_board())
        if self._files.is_cancelled():
            return "cancel_requested"
        if session.backend.is_external:
            self._note_progress(played)
            index = self.record.confirmed_steps
            self.record.phase = "sending"
            self.record.pending = PendingKey(index + 1, self._actions[index])
            self._files.write(self.record)
        return None

    def _note_progress(self, played: int) -> None:
        record = self.record
        record.events += [
            {
                "index": self._done_before + it.index,
                "move": it.move,
                "turn": it.turn,
                "sequence": it.seq,
                "elapsed_seconds": self.segment.key_seconds[it.index - 1],
            }
            for it in self.segment.keys[record.confirmed_steps - self._done_before : played]
        ]
        record.confirmed_steps = self._done_before + played
        record.fingerprint, record.undos = self._fingerprint(), self.trail.undos
        record.worker_pid = os.getpid()

    def _fingerprint(self) -> str | None:
        if (attempt := self._call.session.state.attempt) is None:
            return None
        return f"{attempt.place.key} {attempt.turns} {len(attempt.keys)} {attempt.state}"

    def _claimed(self, fresh: ActionRecord) -> ActionRecord:
        if (found := self._files.read()) and found.phase != "submitted":
            raise already_exists(fresh.action_id)
        fresh.wrapper_pid = found.wrapper_pid if found else None
        return fresh

    def _resumed(self, wanted: ActionRecord) -> ActionRecord:
        found = self._files.require()
        require_resumable(found, self._actions, wanted.request)
        self._call.session.observe()
        if found.fingerprint != self._fingerprint():
            raise _cannot_resume("resume_state_mismatch", "the board has changed since it stopped")
        return found


def require_id(action_id: str, resume: bool) -> None:
    if resume and not action_id:
        raise MoveError(
            "action_not_found",
            "resume needs the action_id that the paused call printed. Nothing moved.",
        )


def require_resumable(found: ActionRecord, actions: Sequence[Action], request: object) -> None:
    """What the record alone can tell. A finished action ends the call with its result."""
    if found.moves != compact(actions):
        raise _cannot_resume("resume_moves_mismatch", f"its moves were {found.moves[:200]}")
    if found.request != request:
        raise _cannot_resume("resume_expectations_mismatch", "it had other expectations")
    if found.phase == "completed" or found.confirmed_steps >= len(actions):
        raise Answered(
            CachedResult(
                action_id=found.action_id, output=found.output, exit_code=found.exit_code or 0
            )
        )
    if found.pending:
        raise _cannot_resume("action_uncertain", f"key {found.pending.index} is unconfirmed")


def already_exists(action_id: str) -> MoveError:
    return MoveError(
        "action_already_exists",
        f"The action id {action_id} is used. Nothing moved; give resume, or another id.",
    )


def _cannot_resume(reason: str, cause: str) -> MoveError:
    return MoveError(
        reason, f"Cannot resume: {cause}. Nothing moved; read the state and start a new action."
    )
