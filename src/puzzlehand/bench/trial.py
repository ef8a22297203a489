"""One trial in an agent's hands: a locked run of one level, with a clock."""

import threading
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Self

from puzzlehand.backends.pack_levels import LevelSource
from puzzlehand.core.settings import Assist, run_folder
from puzzlehand.registry import AnySpec, find_game
from puzzlehand.runs import events
from puzzlehand.runs.journal import Journal, JournalError
from puzzlehand.runs.run import Run
from puzzlehand.runs.session import Session
from puzzlehand.runs.state import RunState
from puzzlehand.runs.store import RunStore
from puzzlehand.runs.trial_workspace import TrialWorkspace
from puzzlehand.tools.schemas import ToolSchema, tool_schemas
from puzzlehand.tools.start import primer_for


class TrialRun:
    def __init__(self, store: RunStore, header: events.Header, levels: str | LevelSource) -> None:
        """`levels` is where the pack is now, or stands in for one that is not on this machine."""
        assert header.trial
        self.spec = find_game(header.game)
        self.limits = header.trial
        self.assist = header.assist
        self.place = header.levels[0].place
        self.mover = self.spec.guide.mover
        self.store = store
        self.folder = store.folder
        self.workspace = TrialWorkspace(self.spec, header, store, levels)
        # Other threads must be able to read while a call plays, so they get a run of their own.
        self._run = Run(store) if store.is_shared else self.workspace.open_run(store)
        self._reading = threading.Lock()

    @classmethod
    def in_home(cls, home: Path, header: events.Header, levels: str | LevelSource) -> Self:
        return cls(RunStore(run_folder(home, header.run_id)), header, levels)

    def session(self) -> AbstractContextManager[Session[Any, Any]]:
        return self.workspace.session(self.workspace.settings(), [])

    def record(self, event: events.Event) -> None:
        with self.session() as session:
            session.record(event)

    def state(self) -> RunState:
        """As the journal stands now."""
        with self._reading:
            self._run.catch_up()
            if not self._run.exists:
                raise JournalError(f"{self._run.journal.path} is gone.")
            return self._run.state

    def seconds_left(self) -> float:
        return self.state().seconds_left()

    def is_settled(self) -> bool:
        """Whether its moves alone give the score, whatever becomes of the agent."""
        state = self.state()
        return self._is_won(state) or state.spent_allowance() is not None

    def is_decided(self) -> bool:
        """Whether no further move could change the score."""
        state = self.state()
        return self._is_won(state) or state.spent_limit() is not None

    def _is_won(self, state: RunState) -> bool:
        return state.has_passed(self.place) or state.has_finished_campaign

    def ending(self) -> events.Closed:
        """For an agent that has stopped, or is being stopped, with no fault of another kind."""
        if self.seconds_left():
            return events.Closed("unsolved")
        return events.Closed("timed_out", f"still playing after {self.limits.max_seconds:g} s")

    def prompt(self) -> str:
        """What a model is told."""
        if self.state().header.campaign:
            return self._campaign_prompt()
        return level_prompt(self.spec, self.assist, self.limits)

    def tools(self, without: str) -> list[ToolSchema]:
        """Those that its MCP server lists, less one argument."""
        return tool_schemas(self.spec, self.assist, locked=True, without=without)

    def _campaign_prompt(self) -> str:
        state = self.state()
        notes = "".join(f"\n- {note}" for note in notes_in(self.folder))
        return (
            f"Play the campaign of {self.spec.title} with the puzzlehand tools, and use no others. "
            "Nobody will answer questions. Begin with start_benchmark, which shows where you are. "
            "When a level is passed, give record_pass a note of what you learned. Skip a level "
            "that you cannot pass, and stop only when you can gain nothing more. For the whole "
            f"campaign you have {max(0, self.limits.max_steps - state.steps)} steps, on levels and "
            f"maps alike, and {state.seconds_left():.0f} seconds. Your score is your wins, and "
            "then how few steps each level took, across undos and restarts.\n\n"
            f"{primer_for(self.spec, state.header)}\n"
            + (notes and f"\nYour notes from earlier levels:{notes}\n")
        )


def level_prompt(spec: AnySpec, assist: Assist, limits: events.Trial) -> str:
    return (
        f"Play one level of {spec.title} with the puzzlehand tools, and use no others. "
        "Nobody will answer questions. The level is already open, and there is no other: "
        f"stop once it is passed. You have {limits.max_steps} steps and "
        f"{limits.max_seconds:g} seconds. Every step counts against your score, across "
        f"undos and restarts.\n\n{spec.primer(assist)}\n"
    )


def notes_in(folder: Path) -> list[str]:
    """What a trial's agent gave to record_pass."""
    try:
        notes = [event for event, _ in Journal(folder).read() if isinstance(event, events.Recorded)]
    except JournalError:
        return []
    return [f"{event.result.place.level}: {event.note}" for event in notes if event.note]
