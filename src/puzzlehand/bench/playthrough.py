"""An assignment in play: answers the agent's calls, and takes it from one trial to the next."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.backends.pack_levels import LevelSource
from puzzlehand.bench.assignment import Assignment
from puzzlehand.bench.trial import TrialRun, notes_in
from puzzlehand.core.errors import BudgetSpent
from puzzlehand.runs.events import Closed, Connected, Failed, Opened, Spent, Usage
from puzzlehand.runs.journal import JournalUnwritable
from puzzlehand.tools.dispatch import call_tool
from puzzlehand.tools.reply import Reply

Ending = Closed | Failed


class Interrupted(Exception):
    """The bench was told to stop. The trial stays open, to be resumed."""


class Playthrough:
    def __init__(
        self,
        assignment: Assignment,
        home: Path,
        stop: threading.Event,
        tell: Callable[[str], None],
        levels: LevelSource | None = None,
    ) -> None:
        """`tell` takes a line for whoever runs the bench."""
        self.assignment = assignment
        self.home = home
        self.tell = tell
        self.connected = False
        """Whether the agent has reached the server since it was last started."""
        self.on_call: Callable[[], None] = lambda: None
        """Told of each tool call before it is answered."""
        self.unwritable: JournalUnwritable | None = None
        """Set once a move was refused through no fault of the agent's."""
        self.max_cost = assignment.max_cost
        self._stop = stop
        self._levels = levels or assignment.pack
        self._notes = list(assignment.notes)
        self._later = list(assignment.trials[1:])
        self._turn = threading.RLock()
        self.trial = TrialRun.in_home(home, assignment.trials[0], self._levels)
        self._since_start = [self.trial]

    @property
    def has_more(self) -> bool:
        return bool(self._later)

    def pause(self, seconds: float = 0.0) -> None:
        """Wait, and raise Interrupted as soon as the bench is told to stop."""
        if self._stop.wait(seconds):
            raise Interrupted

    def open(self) -> None:
        self.connected = False
        self._since_start = [self.trial]
        self.trial.record(Opened())

    def refund_wait(self) -> None:
        """Give back the time since the agent's last call."""
        with self._turn:
            if not self.trial.is_decided():
                self.trial.record(Opened())

    def note_contact(self) -> None:
        with self._turn:
            if not self.connected:
                self.connected = True
                self.trial.record(Connected())

    def record_usage(self, spent: Spent) -> None:
        """Clients give one total, so the trials of one sitting share it equally."""
        shares = _shares(spent.usage, len(self._since_start))
        for trial, share in zip(self._since_start, shares, strict=True):
            trial.record(msgspec.structs.replace(spent, usage=share))
        if self.max_cost is not None:
            self.max_cost -= spent.usage.cost_usd or 0

    def end(self, ending: Ending) -> Failed | None:
        """Journal how the agent ended. Returns the failure, if it leaves a trial to go on with."""
        if isinstance(ending, Failed) and self.trial.is_settled():
            if not self._later:
                self.trial.record(Closed("unsolved"))
                return None
            self._move_on(Closed("unsolved"))
        if isinstance(ending, Failed):
            self.trial.record(ending)
            return ending
        while self._later:
            self._move_on(ending)
            ending = Closed(ending.ending, "the sitting ended before this level")
        self.trial.record(ending)
        return None

    def prompt(self) -> str:
        trial = self.trial
        if not self.assignment.agent.one_sitting:
            return trial.prompt()
        notes = "".join(f"\n- {note}" for note in self._notes)
        return (
            f"Play {len(self._later) + 1} levels of {trial.spec.title} in order, with the "
            "puzzlehand tools, and use no others. Nobody will answer questions. The first level is "
            "already open. When a level is passed, give record_pass a note of what you learned, "
            "and call navigate_next for the next. To give a level up, name the next as "
            "navigate_next's target. You cannot go back, and levels that you do not reach score "
            f"nothing. On each level you have {trial.limits.max_steps} steps and "
            f"{trial.limits.max_seconds:g} seconds. Every step counts against your score, across "
            f"undos and restarts.\n\n{trial.spec.primer(trial.state().header.assist)}\n"
            + (notes and f"\nYour notes from earlier levels:{notes}\n")
        )

    def call(self, name: str, arguments: Mapping[str, Any]) -> Reply:
        with self._turn:
            self.on_call()
            try:
                return self._answer(name, arguments)
            except JournalUnwritable as error:
                self.unwritable = error
                raise
            except BudgetSpent as error:
                if self._later and self.trial.is_decided():
                    raise BudgetSpent(f"{error} {self._way_on()}") from None
                raise

    def _answer(self, name: str, arguments: Mapping[str, Any]) -> Reply:
        if steps := self._levels_to_move_on(name, arguments):
            for _ in range(steps):
                self._move_on(self.trial.ending())
            self.trial.record(Opened())
            self._since_start.append(self.trial)
            arguments = {key: value for key, value in arguments.items() if key != "target"}
        reply = call_tool(self.trial.workspace, name, arguments)
        stays = name == "navigate_next" and not steps
        if self._later and (stays or self.trial.is_decided()):
            reply.notices.append(self._way_on())
        return reply

    def _levels_to_move_on(self, name: str, arguments: Mapping[str, Any]) -> int:
        asks = name == "navigate_next" or (
            name == "start_benchmark" and arguments.get("enter_next")
        )
        if not (asks and self._later) or arguments.get("dry_run"):
            return 0
        if not (target := arguments.get("target")):
            return int(self.trial.is_decided())
        places = (header.levels[0].place for header in self._later)
        found = (n for n, it in enumerate(places, 1) if target in (it.level, it.key, it.name))
        return next(found, 0)

    def _way_on(self) -> str:
        level, left = (
            self._later[0].levels[0].place.level,
            f"Levels after this: {len(self._later)}.",
        )
        if self.trial.is_decided():
            return f"{left} navigate_next opens level {level}."
        return f"{left} To give this one up, call navigate_next with target={level}."

    def _move_on(self, ending: Closed) -> None:
        done = self.trial
        done.record(ending)
        self._notes += notes_in(done.folder)
        verdict = "solved" if done.state().has_passed(done.place) else "not solved"
        self.tell(f"{done.folder.name}: {verdict}")
        following = TrialRun.in_home(self.home, self._later[0], self._levels)
        with following.session():  # begins its journal, which other threads read from now on
            pass
        self.trial = following
        del self._later[0]


def _shares(usage: Usage, count: int) -> list[Usage]:
    """Whole numbers that add up to the totals."""
    *tokens, cost = msgspec.structs.astuple(usage)
    shares = (Usage(*[it and (it + nth) // count for it in tokens]) for nth in range(count))
    return [share + Usage(cost_usd=cost and cost / count) for share in shares]
