"""An action with a name and a record: it can be watched, cancelled, and resumed where it stopped.

Moves that were given no name and ran to their end need none of this.
"""

import os
from collections.abc import Sequence

from puzzlehand.baba.checks.action_files import ActionFiles, ActionRecord, PendingKey
from puzzlehand.baba.checks.trail import BabaSegment
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.core.actions import Action, compact
from puzzlehand.core.errors import Error, MoveError
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.runs.store import RunStore
from puzzlehand.tools.definition import Answered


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
        action_id: str = "",
        resume: bool = False,
    ) -> None:
        """Without an id, it makes one up."""
        require_id(action_id, resume)
        self._call = call
        self._files = ActionFiles(call.session.run.store, action_id)
        fresh = ActionRecord(
            action_id=self._files.action_id, moves=compact(actions), request=request
        )
        self.record = self._resumed(actions, request) if resume else self._claimed(fresh)
        self._done_before = self.record.confirmed_steps
        self.remaining = actions[self._done_before :]

    def before_key(self, segment: BabaSegment) -> str | None:
        if self._files.is_cancelled():
            return "cancel_requested"
        if self._call.session.backend.is_external:
            self._note_progress(segment)
            self.record.phase, self.record.pending = "sending", self._next_key(segment)
            self._files.write(self.record)
        return None

    def close(self, segment: BabaSegment, report: Report, *, is_paused_check: bool = False) -> None:
        """Keep the result, once the journal has the moves."""
        record, session = self.record, self._call.session
        session.run.commit()
        self._note_progress(segment)
        record.pending = self._next_key(segment) if session.state.key_in_flight else None
        record.stop_reason, record.error = segment.stop_reason, segment.error
        record.phase = _final_phase(segment)
        record.start = record.start if segment.is_unfinished else None
        record.exit_code, record.output = report.exit_status(), report.text()
        try:
            self._files.write(record)
            if is_paused_check:
                self._files.mark_paused()
        except Error as error:
            self._call.notices.append(f"{error} The moves are in the journal.")

    def _next_key(self, segment: BabaSegment) -> PendingKey | None:
        done = segment.confirmed_steps
        unplayed = segment.actions[done:]
        return PendingKey(self._done_before + done + 1, unplayed[0]) if unplayed else None

    def _note_progress(self, segment: BabaSegment) -> None:
        record, played = self.record, segment.confirmed_steps
        record.events += [
            {
                "index": self._done_before + it.index,
                "move": it.move,
                "turn": it.turn,
                "sequence": it.seq,
                "elapsed_seconds": round(segment.key_seconds[it.index - 1], 3),
            }
            for it in segment.keys[record.confirmed_steps - self._done_before : played]
        ]
        record.confirmed_steps = self._done_before + played
        record.start = record.start or segment.first_board
        record.fingerprint, record.worker_pid = _fingerprint(self._call), os.getpid()

    def _claimed(self, fresh: ActionRecord) -> ActionRecord:
        if (found := self._files.read()) and found.phase != "submitted":
            raise already_exists(fresh.action_id)
        fresh.wrapper_pid = found.wrapper_pid if found else None
        return fresh

    def _resumed(self, actions: Sequence[Action], request: list[str]) -> ActionRecord:
        found = self._files.require()
        require_resumable(found, actions, request)
        self._call.session.observe()
        if found.fingerprint != _fingerprint(self._call):
            raise _cannot_resume("resume_state_mismatch", "the board has changed since it stopped")
        return found


def _fingerprint(call: BabaCall) -> str | None:
    if (attempt := call.session.state.attempt) is None:
        return None
    return f"{attempt.place.key} {attempt.turns} {len(attempt.keys)} {attempt.state}"


def paused_check(call: BabaCall) -> dict[str, object] | None:
    """The arguments that finish the check which paused at this very position, if one did."""
    record = ActionFiles.last_paused(call.session.run.store)
    if not (record and record.phase == "checkpoint" and record.fingerprint == _fingerprint(call)):
        return None
    whole, _ = whole_action(call, record.action_id, [])
    return resumption(record.action_id, compact(whole[record.confirmed_steps :]))


def resumption(action_id: str | None, remaining: str) -> dict[str, object]:
    return {"moves": remaining, "action_id": action_id, "resume": True}


def _final_phase(segment: BabaSegment) -> str:
    if segment.error:
        return "error"
    if segment.stop_reason == "cancel_requested":
        return "cancelled"
    return "checkpoint" if segment.is_unfinished else "completed"


def whole_action(
    call: BabaCall, action_id: str, given: list[Action]
) -> tuple[list[Action], list[str]]:
    """The moves and expectations of an action to resume, whose call may give only what remains."""
    require_id(action_id, True)
    found = ActionFiles(current_store(call), action_id).require()
    whole = call.grammar.parse(found.moves) if isinstance(found.moves, str) else given
    request = list(map(str, found.request)) if isinstance(found.request, list) else []
    return whole if given in ([], whole[found.confirmed_steps :]) else given, request


def current_store(call: BabaCall) -> RunStore:
    """Found without the run's lock, which the action being asked about may hold."""
    if call.settings.run_id is None:
        raise MoveError("action_not_found", "No run has begun, so there is no action yet.")
    return call.workspace.store(call.settings)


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
