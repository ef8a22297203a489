"""A session on a campaign, where the way over the maps and all progress are journalled too."""

from typing import cast

from puzzlehand.backends.campaign import CampaignBackend, changes_between
from puzzlehand.backends.protocol import BoardT, GameT, Observation, Place, Step
from puzzlehand.core.actions import Action, Command
from puzzlehand.runs import events
from puzzlehand.runs.session import Session


class CampaignSession(Session[GameT, BoardT]):
    @property
    def world(self) -> CampaignBackend[GameT, BoardT]:
        return cast(CampaignBackend[GameT, BoardT], self.backend)

    def act(self, action: Action, *, replayed: bool = False) -> Step:
        if action not in (Command.ENTER, Command.LEAVE):
            return super().act(action, replayed=replayed)
        self._prepare(action)
        self.world.act(action)
        self._move_on("enter" if action is Command.ENTER else "leave")
        return Step(board_hash=None)

    def enter(self, place: Place) -> None:
        seen = self.observe_board()
        if seen.place == place and not place.is_map:
            if not seen.at_start:
                self.act(Command.RESTART)
            return
        route = self.world.route(place.level)
        assert route is not None
        if route.leaves_level:
            self.act(Command.LEAVE)
        for move in route.moves:
            self.act(move)
        self._prepare(Command.ENTER)
        self.world.enter(place)
        self._move_on("enter")

    def _prepare(self, action: str) -> None:
        if (attempt := self.state.attempt) is None or attempt.outcome:
            self.observe()  # so that what the outcome led to comes first in the journal
        super()._prepare(action)

    def _reconcile(self, seen: Observation[GameT, BoardT] | None) -> None:
        attempt = self.state.attempt
        if attempt and attempt.outcome and not self.world.game.outcome:
            self._move_on("outcome")
        else:
            self._note_progress(None)
            super()._reconcile(seen)

    def _move_on(self, via: events.Via) -> None:
        self._note_progress(via)
        self._arrive()

    def _note_progress(self, via: events.Via | None) -> None:
        changes = changes_between(self.state.saved, self.world.saved())
        if changes or via:
            self.record(events.Progressed(changes, self.world.achieved(), via))
