"""One call's hold on a run: everything done to the backend goes into the journal here."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Generic, TypeVar

from puzzlehand.backends.protocol import Backend, BoardT, GameT, Observation, Place, Step
from puzzlehand.core.actions import Action, Command
from puzzlehand.core.caller import stop_if_cancelled
from puzzlehand.core.errors import BudgetSpent, Error, MoveError, Refusal
from puzzlehand.core.settings import Assist
from puzzlehand.runs import events
from puzzlehand.runs.events import Event, hex_hash
from puzzlehand.runs.run import Run

T = TypeVar("T")

_RESTARTED = "the level started again without us"


class Session(Generic[GameT, BoardT]):
    def __init__(
        self,
        run: Run,
        open_backend: Callable[[], Backend[GameT, BoardT]],
        notices: list[str],
        cleanup: ExitStack,
    ) -> None:
        self.run = run
        self.state = run.state
        self.notices = notices
        self.has_news = False
        """Whether this call has added something that the run's other files report."""
        self._open_backend = open_backend
        self._cleanup = cleanup
        self._backend: Backend[GameT, BoardT] | None = None
        self._in_control = False
        self._seen: Observation[GameT, BoardT] | None = None

    @property
    def assist(self) -> Assist:
        return self.state.header.assist

    @property
    def backend(self) -> Backend[GameT, BoardT]:
        """Opened on first use: a score can be read while the real game is closed."""
        if self._backend is None:
            backend = self._open_backend()
            backend.resume(self.state.position())
            self._backend = backend
            self._restart_if_outdated()
        return self._backend

    def _restart_if_outdated(self) -> None:
        """An attempt from other rules goes on only if today's bring it to the same position."""
        attempt = self.state.attempt
        if not attempt or attempt.rules_version == self.state.release.rules_version:
            return
        if self.backend.is_external or (seen := self.backend.observe()) is None:
            return
        if (hex_hash(seen.board_hash), seen.game.outcome) != (attempt.state, attempt.outcome):
            self.backend.restart()
            self._arrive(restarted=True)
            self.notices.append(
                f"The rules have been corrected since {attempt.place.level} was begun, so it was "
                "restarted. Its steps stay spent, and any pass stands."
            )

    def record(self, event: Event) -> None:
        """Simulated moves wait for the end of the call; what really happened cannot."""
        self.run.add(event)
        self.has_news |= isinstance(event, events.Reported)
        if self._backend and self._backend.is_external:
            # Syncing takes as long as one of the game's frames, so the call's last line does it.
            self.run.commit(sync=False)

    def observe(self) -> Observation[GameT, BoardT] | None:
        """The position now. Whatever the journal did not expect is written to it."""
        if self._seen is None:
            self._seen = self.backend.observe()
            self._reconcile(self._seen)
        return self._seen

    def observe_board(self) -> Observation[GameT, BoardT]:
        if (seen := self.observe()) is None:
            raise MoveError("no_level", "No level is open. Call navigate_next to enter one.")
        return seen

    def refuse_unsupported(self, actions: Sequence[Action]) -> None:
        supported = self.backend.actions
        for action in actions:
            if action not in supported:
                keys = sorted(set(supported) - {Command.LEAVE})
                raise Refusal(
                    f"'{action}' does nothing on the {self.state.header.backend} backend of this "
                    f"game. Nothing moved. Its keys are: {', '.join(keys)}."
                )

    def act(self, action: Action, *, replayed: bool = False) -> Step:
        """Do one action. If it raises, the action is not in the journal as played."""
        self._prepare(action)
        is_command = isinstance(action, Command)
        if is_command and action in (Command.RESTART, Command.LEAVE):
            restarts = action is Command.RESTART
            self._send(self.backend.restart if restarts else self.backend.leave)
            seen = self._arrive(restarted=restarts)
            return Step(board_hash=seen.board_hash if seen and restarts else None)
        step = self._send(self.backend.act, action)
        self.notices += step.notices
        state = hex_hash(step.board_hash)
        if not (is_command or step.swallowed):
            passed_by = (step.evidence or self.state.header.backend) if step.passed else None
            self.record(
                events.Moved(action, step.outcome, passed_by, replayed, state=state, mark=step.mark)
            )
        else:
            self.record(events.Pressed(action, state=state, mark=step.mark))
        return step

    def enter(self, place: Place) -> None:
        self._prepare(f"enter {place.level}")
        self._send(self.backend.enter, place)
        self._arrive()

    def _send(self, send: Callable[..., T], *arguments: object) -> T:
        try:
            return send(*arguments)
        except Error as error:
            if not (isinstance(error, MoveError) and error.key_sent):
                self._close_intent("not sent")
            raise

    def _close_intent(self, fate: str) -> None:
        attempt, action = self.state.attempt, self.state.key_in_flight
        if attempt and action:
            self.record(
                events.Pressed(f"{action} ({fate})", state=attempt.state, mark=attempt.mark)
            )

    def _prepare(self, action: str) -> None:
        stop_if_cancelled()
        if limit := self.state.spent_limit():
            raise BudgetSpent(f"No further move is played: {limit}. This level is over.")
        if self.backend.is_external:
            if not self._in_control:
                self._cleanup.enter_context(self.backend.control())
                self._in_control, self._seen = True, None
            self.observe()
            self.record(events.Intent(action))
        self._seen = None

    def _arrive(self, *, restarted: bool = False) -> Observation[GameT, BoardT] | None:
        seen = self._seen = self.backend.observe()
        attempt = self.state.attempt
        if seen is None:
            self.record(events.Left())
        elif restarted and seen.at_start and attempt and seen.place.start == attempt.place.start:
            self.record(events.Restarted(state=hex_hash(seen.board_hash), mark=seen.mark))
        else:
            midway = not seen.at_start and not seen.place.is_map
            before_run = self.state.sequence == 0
            self.record(
                events.Entered(seen.place, midway, state=hex_hash(seen.board_hash), mark=seen.mark)
            )
            if midway and seen.foreign_turns:
                self._note_external("the level was already in play", seen, before_run)
        return seen

    def _reconcile(self, seen: Observation[GameT, BoardT] | None) -> None:
        attempt = self.state.attempt
        if (seen and seen.place.key) != (attempt and attempt.place.key):
            self._arrive()
            return
        if seen is None or attempt is None:
            return
        state = hex_hash(seen.board_hash)
        changed = attempt.state not in (None, state)
        if not self.backend.is_external:
            if changed:
                raise Error(
                    f"Replaying {attempt.place.key} does not give the journal's board. Check the "
                    "run with puzzlehand verify, or start another with set_current_run_id."
                )
            return
        if seen.mark and seen.mark == attempt.mark and not changed:
            self._close_intent("never arrived")
        elif seen.restarted:
            if not attempt.passed:
                self.record(events.External(_RESTARTED, state=state, mark=seen.mark))
                self.notices.append(f"external: {_RESTARTED}.")
            self._arrive()
        elif cause := (
            (self.state.key_in_flight and f"'{self.state.key_in_flight}' was never confirmed")
            or seen.disturbance
            or (changed and "the board changed without a key of ours")
            or (seen.foreign_turns and "the game played turns that we did not send")
        ):
            self._note_external(str(cause), seen)

    def _note_external(
        self, cause: str, seen: Observation[GameT, BoardT], before_run: bool = False
    ) -> None:
        state = hex_hash(seen.board_hash)
        self.record(
            events.External(cause, seen.foreign_turns, before_run, state=state, mark=seen.mark)
        )
        attempt = self.state.attempt
        if attempt and not attempt.place.is_map and not attempt.passed:
            self.notices.append(
                f"external: {cause}. This attempt is unverified until the level is restarted."
            )
