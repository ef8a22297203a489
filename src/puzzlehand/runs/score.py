"""Scores, computed from a run's state and never supplied by the agent."""

from puzzlehand.backends.protocol import Place
from puzzlehand.core.report import Report, flag, lines, pairs
from puzzlehand.core.settings import Assist
from puzzlehand.runs.campaign_score import CampaignScore, campaign_score
from puzzlehand.runs.events import LeftOut, Release
from puzzlehand.runs.state import LevelTotals, RunState

FAILURES = ("crashed", "never_connected", "provider_error")
"""Statuses that say that the agent could not play, and not that it played badly."""
UNSCORED = ("unplayed", "interrupted", *FAILURES)
"""What `--resume` plays."""


class LevelScore(Report, kw_only=True):
    world: str
    level: str
    name: str
    band: str | None
    par: int | None
    par_proven: bool
    solved: bool
    score_steps: int | None
    """Of the best pass."""
    total_steps: int
    efficiency: float | None
    marks: list[str]
    """`unverified`, `unconfirmed`, `replayed` or `searched`, for a pass that counts."""

    def text(self) -> str:
        figures = pairs(
            level=self.level,
            solved=flag(self.solved),
            score_steps=self.score_steps,
            total_steps=self.total_steps,
            par=self.par,
            efficiency=self.efficiency,
            par_proven=flag(self.par_proven),
        )
        return " ".join([figures, *self.marks])


class Conditions(Report, kw_only=True):
    """What a score must be read with. Scores compare only where these agree."""

    run_id: str
    game: str
    backend: str
    pack: str | None
    pack_hash: str | None
    assist: Assist
    seed: int
    version: str
    rules_version: int
    tools_version: int
    proctored: bool
    campaign: bool = False
    sealed: bool = False
    """Whether the agent was kept from the runs, the pack and the solver."""
    played_by: list[Release] = []
    """The releases under which moves were played, if not just the one that began it."""

    def text(self) -> str:
        pack = {"pack": self.pack, "pack_hash": self.pack_hash} if self.pack else {}
        facts = pairs(run_id=self.run_id, backend=self.backend, **pack, assist=self.assist)
        return facts + " campaign" * self.campaign + " unproctored" * (not self.proctored)


class RunScore(Report, kw_only=True):
    conditions: Conditions
    levels: list[LevelScore]
    solved: int
    share_solved: float | None
    mean_efficiency: float | None
    unverified_earlier_scores: dict[str, int | None] = {}
    """From before the run had a journal. They count for nothing."""
    left_out: list[LeftOut] = []
    unconfirmed: list[str] = []
    """Each pass that today's simulator could not repeat, with the reason."""
    campaign: CampaignScore | None = None
    unscored: str | None = None
    """Why a bench's trial has no score, or none yet."""

    def text(self) -> str:
        total = self.campaign or pairs(
            solved=f"{self.solved}/{len(self.levels)}",
            share_solved=self.share_solved,
            mean_efficiency=self.mean_efficiency,
        )
        played = [level.text() for level in self.levels if level.total_steps or level.solved]
        earlier = [
            f"{pairs(earlier_level=level, score_steps=steps)} unverified"
            for level, steps in self.unverified_earlier_scores.items()
        ]
        doubts = [pairs(unconfirmed=reason) for reason in self.unconfirmed]
        notes = [*doubts, left_out(self.left_out), self.unscored and pairs(unscored=self.unscored)]
        return lines([self.conditions, *earlier, *played, *notes, total])


def left_out(levels: list[LeftOut]) -> str:
    return lines(pairs(left_out=each.level, reason=each.reason) for each in levels)


def efficiency(par: int | None, solved: bool, total_steps: int) -> float | None:
    if par is None:
        return None
    return min(1.0, par / max(1, total_steps)) if solved else 0.0


def level_score(state: RunState, place: Place, band: str | None = None) -> LevelScore:
    totals = state.level_totals.get(place.key) or LevelTotals(place)
    passes = [each for each in (totals.first_pass, totals.best_pass) if each]
    doubt = {"unconfirmed"} if place.key in state.unconfirmed else set()
    return LevelScore(
        world=place.world,
        level=place.level,
        name=place.name,
        band=band,
        par=place.par,
        par_proven=place.par_proven,
        solved=bool(passes),
        score_steps=totals.best_pass.score_steps if totals.best_pass else None,
        total_steps=totals.total_steps,
        efficiency=efficiency(place.par, bool(passes), totals.total_steps),
        marks=sorted({mark for each in passes for mark in each.marks} | doubt),
    )


def conditions(state: RunState) -> Conditions:
    header = state.header
    return Conditions(
        run_id=header.run_id,
        game=header.game,
        backend=header.backend,
        pack=header.levels[0].place.world if header.levels else None,
        pack_hash=header.pack_hash,
        assist=header.assist,
        seed=header.seed,
        version=header.version,
        rules_version=header.rules_version,
        tools_version=header.tools_version,
        proctored=state.proctored,
        campaign=header.campaign is not None,
        played_by=[] if state.played_by == [header.release] else state.played_by,
    )


def score_campaign(state: RunState) -> CampaignScore | None:
    if (campaign := state.header.campaign) is None:
        return None
    won = (
        level_score(state, totals.place)
        for totals in state.level_totals.values()
        if totals.first_pass
    )
    efficiencies = [it.efficiency for it in won if it.efficiency is not None]
    return campaign_score(state, campaign, efficiencies)


def ending_of(state: RunState, steps: int) -> tuple[str, str]:
    """The status and its detail, for a level that is not passed."""
    clock = state.clock
    if state.header.trial is None:
        return "unsolved" if steps else "unplayed", ""
    if spent := state.spent_allowance():
        return f"out_of_{spent}", ""
    if clock.closed:
        return clock.closed.ending, clock.closed.detail
    if clock.failed:
        return clock.failed.reason, clock.failed.detail
    return "interrupted" if clock.opened else "unplayed", ""


def run_score(state: RunState) -> RunScore:
    """Over the whole pack, unplayed levels counting as 0; with no pack, over those entered.

    A campaign lists only the levels entered, as the others are for the agent to find.
    """
    campaign = score_campaign(state)
    listed = [] if campaign else state.header.levels
    levels = [level_score(state, each.place, each.band) for each in listed] or [
        level_score(state, totals.place) for totals in state.level_totals.values()
    ]
    solved = sum(level.solved for level in levels)
    rated = [level.efficiency for level in levels if level.efficiency is not None]
    score = RunScore(
        conditions=conditions(state),
        levels=levels,
        solved=solved,
        share_solved=solved / len(levels) if levels else 0.0,
        mean_efficiency=sum(rated) / len(rated) if rated else None,
        unverified_earlier_scores=state.earlier_scores,
        left_out=state.header.left_out,
        unconfirmed=[f"{key}: {reason}" for key, reason in state.unconfirmed.items()],
    )
    if campaign:
        score.campaign, score.solved = campaign, int(campaign.wins)
        score.share_solved, score.mean_efficiency = campaign.share_won, campaign.efficiency
    is_done = state.has_finished_campaign if campaign else solved
    if state.header.trial and not is_done and ending_of(state, 0)[0] in UNSCORED:
        failed = state.clock.failed
        score.unscored = f"{failed.reason}: {failed.detail}" if failed else "the trial is not over"
        score.share_solved = score.mean_efficiency = None
        for level in levels:
            level.efficiency = level.efficiency if level.solved else None
    return score
