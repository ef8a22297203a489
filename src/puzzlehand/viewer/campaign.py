"""A campaign as the page takes it: every attempt, with what had been achieved by then."""

from itertools import pairwise

import msgspec

from puzzlehand.backends.campaign import Achievements
from puzzlehand.backends.protocol import Place
from puzzlehand.runs.state import RunState
from puzzlehand.viewer.watched import WatchedRun


class PlayedAttempt(msgspec.Struct):
    """On a level or a map. Its figures are those at its last frame."""

    place: int
    """An index into the history's places."""
    first: int
    last: int
    steps: int
    total_steps: int
    run_steps: int
    seconds: float
    """Since the run's first frame."""
    passed: bool
    outcome: str | None
    achieved: Achievements


class History(msgspec.Struct):
    places: list[Place]
    """Those that were entered, in that order."""
    attempts: list[PlayedAttempt]


def gained(achieved: Achievements, state: RunState | None) -> Achievements | None:
    """Less what the save that the run began from had. None outside a campaign."""
    campaign = state.header.campaign if state else None
    return achieved.less(campaign.achieved_in_save) if campaign else None


def totals(state: RunState | None) -> Achievements | None:
    """What there was to gain."""
    return gained(state.header.campaign.totals, state) if state and state.header.campaign else None


def history(run: WatchedRun) -> History | None:
    """None for a run that is not a campaign."""
    if run.state is None or (campaign := run.state.header.campaign) is None:
        return None
    frames, attempts = run.timeline.frames, []
    places: dict[Place, int] = {}
    for first, after in pairwise([*run.timeline.attempt_starts, len(frames)]):
        end = frames[after - 1]
        # An ending is saved after the last move, and no frame follows it.
        achieved = run.state.achieved if after == len(frames) else end.achieved
        attempts.append(
            PlayedAttempt(
                place=places.setdefault(end.attempt.place, len(places)),
                first=first,
                last=after - 1,
                steps=end.steps,
                total_steps=end.total_steps,
                run_steps=end.run_steps,
                seconds=round(end.at - frames[0].at, 2),
                passed=end.passed,
                outcome=end.attempt.outcome,
                achieved=achieved.less(campaign.achieved_in_save),
            )
        )
    return History(list(places), attempts)
