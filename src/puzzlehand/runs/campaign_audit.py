"""Follows a campaign's journal through its world: every map, and all that each outcome saved."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from puzzlehand.backends.campaign import CampaignBackend, with_changes
from puzzlehand.backends.pack_levels import LevelMissing
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.errors import Error
from puzzlehand.runs import events
from puzzlehand.runs.audit import Audit
from puzzlehand.runs.events import Event, Header

World = CampaignBackend[Any, Any]


class CampaignAudit(Audit):
    """Where it cannot follow, it takes up the journal's progress again at the next load."""

    def __init__(
        self,
        spec: GameSpec[Any, Any],
        folder: Path,
        header: Header,
        open_world: Callable[[], World],
    ) -> None:
        super().__init__(spec, folder, header, _no_level_alone)
        assert header.campaign is not None
        self._places = set(header.campaign.places)
        self._open_world = open_world
        self._world: World | None = None
        self._is_unsaved = False
        """Whether the world has had an outcome that the journal has yet to take in."""

    def _replay(self, event: Event) -> str | None:
        if isinstance(event, events.Moved):
            self.moves += 1
        try:
            fault = self._follow(event)
        except LevelMissing as error:
            self.missing = self.missing or error
            self.doubt, fault = str(error), None
        except Error as error:
            fault = self._disagree(f"that this can be done ({error})")
        if self.doubt and isinstance(event, events.Progressed):
            self._world = None
            if self.state.attempt and event.achieved != self.state.achieved:
                self.state.unconfirmed.setdefault(self.state.attempt.place.key, self.doubt)
        return fault

    def _follow(self, event: Event) -> str | None:
        match event:
            case events.Entered():
                return self._arrive(event)
            case events.Restarted() if self.state.attempt:
                if self.doubt:
                    self._world = None
                elif self._is_unsaved:
                    return "a restart before the outcome was saved"
                self._current().restart()
                return self._begin(event.state)
            case events.Moved() if not self.doubt:
                return self._step(event)
            case events.Progressed() if not self.doubt:
                return self._check_progress(event)
            case events.Left() | events.External() | events.Restarted():
                return "an event that no campaign has"
        return None

    def _current(self) -> World:
        if self._world is None:
            world = self._open_world()
            world.restore(self.state.saved)
            world.resume(None)
            self._world, self._is_unsaved = world, False
        return self._world

    def _arrive(self, event: events.Entered) -> str | None:
        if self.state.attempt or event.midway:
            return "a level was entered from nowhere"
        if self._current().place != event.place:
            return self._disagree(f"that play is now on {event.place.key}")
        return self._begin(event.state)

    def _begin(self, state: str | None) -> str | None:
        self.doubt, self.game = None, self._current().game
        return self._compare(state, "at the start")

    def _step(self, event: events.Moved) -> str | None:
        if self._is_unsaved:
            return "a move before the outcome was saved"
        world = self._current()
        step = world.act(event.move)
        self._is_unsaved = bool(step.outcome) and not world.game.outcome
        fault = self._compare(event.state, f"after '{event.move}'")
        if not self.doubt and (step.passed, step.outcome) != (bool(event.passed_by), event.outcome):
            return self._disagree(f"on the outcome of '{event.move}'")
        return fault

    def _check_progress(self, event: events.Progressed) -> str | None:
        world, saved = self._current(), with_changes(self.state.saved, event.changes)
        if self._is_unsaved != (event.via == "outcome"):
            return self._disagree("on whether the level has ended")
        self._is_unsaved = False
        if event.via == "leave":
            world.leave()
        elif event.via == "enter":
            world.enter(world.place_in(saved))
        if world.saved() != saved or world.achieved() != event.achieved:
            return self._disagree("on the progress")
        return None


def _no_level_alone(place: Any) -> Any:
    raise LevelMissing("A campaign's levels are played only within their world.")
