"""A campaign's score: what the agent gained, of what there was to gain."""

from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from puzzlehand.backends.campaign import Achievements, Campaign
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.runs.state import RunState


class CampaignScore(Report, kw_only=True):
    """A save that the run began from is in neither the counts nor the totals."""

    wins: float
    total_wins: int
    """With the levels that were left out, as what lies behind them cannot be told apart."""
    clears: float
    total_clears: int
    orbs: float
    total_orbs: int
    endings: list[str]
    efficiency: float | None
    """The mean over the levels won that have a par."""
    steps: float
    """On levels and maps alike."""
    from_save: Achievements | None

    @property
    def share_won(self) -> float:
        return min(1.0, self.wins / self.total_wins) if self.total_wins else 0.0

    def counts(self) -> dict[str, object]:
        return {
            "wins": f"{self.wins:g}/{self.total_wins}",
            "clears": f"{self.clears:g}/{self.total_clears}",
            "orbs": f"{self.orbs:g}/{self.total_orbs}",
            "endings": ",".join(self.endings) or "none",
            "efficiency": self.efficiency,
            "steps": f"{self.steps:.0f}",
        }

    def text(self) -> str:
        before = None
        if save := self.from_save:
            before = f"from_save {pairs(wins=save.wins, clears=save.clears, orbs=save.orbs)}"
        return lines([before, f"campaign {pairs(**self.counts())} (cursor moves included)"])


def campaign_score(
    state: RunState, campaign: Campaign, efficiencies: Sequence[float]
) -> CampaignScore:
    gained, totals = (
        each.less(campaign.achieved_in_save) for each in (state.achieved, campaign.totals)
    )
    return CampaignScore(
        wins=gained.wins,
        total_wins=totals.wins,
        clears=gained.clears,
        total_clears=totals.clears,
        orbs=gained.orbs,
        total_orbs=totals.orbs,
        endings=list(gained.endings),
        efficiency=fmean(efficiencies) if efficiencies else None,
        steps=state.steps,
        from_save=campaign.achieved_in_save if campaign.saved else None,
    )


def mean_score(scores: Sequence[CampaignScore]) -> CampaignScore | None:
    """Over the repeats of a bench, with the endings that any of them reached."""
    if len(scores) < 2:
        return scores[0] if scores else None
    rated = [score.efficiency for score in scores if score.efficiency is not None]
    counts = ("wins", "clears", "orbs", "steps")
    return replace(
        scores[0],
        **{name: fmean(getattr(score, name) for score in scores) for name in counts},
        endings=sorted({ending for score in scores for ending in score.endings}),
        efficiency=fmean(rated) if rated else None,
    )
