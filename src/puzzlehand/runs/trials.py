"""The score of one level played once."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from puzzlehand.backends.pack_levels import LevelMissing
from puzzlehand.core.errors import Error
from puzzlehand.runs.campaign_score import CampaignScore
from puzzlehand.runs.events import PackLevel, Release, Usage
from puzzlehand.runs.journal import JournalError
from puzzlehand.runs.plan import Plan
from puzzlehand.runs.run import read_state
from puzzlehand.runs.score import UNSCORED, LevelScore, ending_of, level_score, score_campaign
from puzzlehand.runs.state import RunState

SKIPPED = "skipped"
"""Not to be played: it lies above the rungs on which the bench stopped, or it is left out."""

StateReader = Callable[[Path], RunState | None]
"""Gives the state of the run in a folder, or None if it has not begun. May raise Error."""


class TrialScore(msgspec.Struct, kw_only=True):
    run_id: str
    repeat: int
    status: str
    detail: str
    scored: bool
    """False where nothing was measured. Such a trial is in no mean."""
    solved: bool
    at_par: bool | None
    score_steps: int | None
    total_steps: int
    efficiency: float | None
    seconds: float | None
    usage: Usage | None
    marks: list[str]
    updated_at: float | None
    """When it was last played in; None if it never entered a level."""
    played_by: list[Release]
    outdated: bool
    """Whether it was played under rules that would now give other boards."""
    campaign: CampaignScore | None = None
    models: list[str] = []

    @property
    def share(self) -> float:
        """How much of its task was done."""
        return self.campaign.share_won if self.campaign else float(self.solved)

    @property
    def levels_won(self) -> float:
        return self.campaign.wins if self.campaign else float(self.solved)


def planned_trial(
    runs: Path, plan: Plan, index: int, repeat: int, read: StateReader = read_state
) -> TrialScore:
    """A journal that does not stand scores 0, or damaging one would hide a failure."""
    planned, level = plan.trial_header(index, repeat), plan.header.levels[index]
    blank, folder = RunState.begin(planned), runs / planned.run_id
    try:
        state = read(folder) or blank
        if msgspec.structs.replace(state.header, at=planned.at, pack=planned.pack) != planned:
            raise JournalError(f"{folder} is not the trial that the bench's plan describes.")
    except LevelMissing:
        raise
    except Error as error:
        return msgspec.structs.replace(trial_score(blank, level, "invalid"), detail=str(error))
    return trial_score(state, level)


def trial_score(state: RunState, level: PackLevel, status: str | None = None) -> TrialScore:
    """A run by itself has its whole pack to play, so there an unplayed level is a 0."""
    score, trial = level_score(state, level.place), state.header.trial
    detail = state.unconfirmed.get(level.place.key, "")
    if campaign := score_campaign(state):
        score, detail = _as_one_level(state, score, campaign), "; ".join(state.unconfirmed.values())
    if status is None:
        status, detail = ("solved", detail) if score.solved else ending_of(state, score.total_steps)
    scored = trial is None or status not in UNSCORED
    efficiency = score.efficiency if scored else None
    return TrialScore(
        run_id=state.header.run_id,
        repeat=trial.repeat if trial else 1,
        status=status,
        detail=detail,
        scored=scored,
        solved=score.solved,
        at_par=None if efficiency is None or campaign else efficiency == 1,
        score_steps=score.score_steps,
        total_steps=score.total_steps,
        efficiency=efficiency,
        seconds=round(state.clock.seconds_used, 3) if trial else None,
        usage=state.usage if len(state.header.levels) == 1 else None,
        marks=score.marks + ([] if state.proctored else ["unproctored"]),
        updated_at=state.updated_at
        if level.place.key in state.level_totals or state.saved
        else None,
        played_by=state.played_by,
        outdated=state.outdated,
        campaign=campaign,
        models=sorted(state.models),
    )


def _as_one_level(state: RunState, blank: LevelScore, campaign: CampaignScore) -> LevelScore:
    played = (level_score(state, totals.place) for totals in state.level_totals.values())
    marks = {mark for level in played for mark in level.marks}
    return msgspec.structs.replace(
        blank,
        solved=state.has_finished_campaign,
        total_steps=state.steps,
        efficiency=campaign.efficiency,
        marks=sorted(marks | {"unconfirmed"} if state.unconfirmed else marks),
    )
