"""A bench's scorecard as text, JSON and CSV."""

import shlex
from collections import Counter
from statistics import fmean
from typing import Any

import msgspec

from puzzlehand.bench.spreadsheet import csv_of
from puzzlehand.core.report import Report, flag, lines, pairs, par_text, show, table
from puzzlehand.runs.intervals import Interval
from puzzlehand.runs.plan import Plan
from puzzlehand.runs.score import FAILURES, left_out
from puzzlehand.runs.scorecard import Scorecard
from puzzlehand.runs.summary import LevelSummary, Summary
from puzzlehand.runs.trials import TrialScore

_CSV_COLUMNS = (
    *("scope", "band", "level", "name", "par", "status", "solved", "trials", "mean_total_steps"),
    *("share_solved", "share_solved_low", "share_solved_high"),
    *("mean_efficiency", "mean_efficiency_low", "mean_efficiency_high"),
    *("run_id", "agent", "game", "backend", "pack", "pack_hash", "assist", "seed"),
    *("max_steps", "max_seconds", "repeats", "version", "rules_version", "proctored"),
    *("sealed", "tools_version", "par_proven", "depth", "scored", "share_at_par"),
    *("input_tokens", "output_tokens", "cost_usd", "tokens_per_solved", "cost_per_solved"),
    *("wins", "total_wins", "clears", "total_clears", "orbs", "total_orbs", "endings"),
    *("one_sitting", "model", "effort", "client_version", "runs_code"),
)


class BenchReport(Report, kw_only=True):
    plan: Plan
    card: Scorecard
    unfinished_exit: int = 3
    """`verify` judges only the journals that there are, and gives 0."""

    @property
    def verdict(self) -> str:
        if "invalid" in self.card.statuses:
            return "failed"
        if not self.card.scored_count:
            return "nothing_scored"
        return "unconfirmed" if any("unconfirmed" in it.marks for it in self.card.trials) else "ok"

    @property
    def rerun(self) -> str:
        return _rerun_command(self.plan, self.card.repeats)

    def exit_status(self) -> int:
        if self.verdict == "failed":
            return 1
        return 0 if self.card.is_finished else self.unfinished_exit

    def json_value(self) -> object:
        extra = {"finished": self.card.is_finished, "verify": self.verdict}
        return msgspec.structs.asdict(self.card) | extra | self._player() | {"rerun": self.rerun}

    def _player(self) -> dict[str, object]:
        agent = self.plan.agent
        return {
            "model": agent.model or ", ".join(self.card.models) or None,
            "client_version": agent.client_version,
            "effort": agent.effort,
            "runs_code": agent.runs_code,
        }

    def text(self) -> str:
        card, bench_id = self.card, self.plan.bench_id
        closing = [
            *map(_trouble, card.trials),
            left_out(card.left_out),
            _unscored(card),
            pairs(**{f"pass@{k}": it for k, it in card.pass_at_k.items() if card.repeats > 1}),
            f"depth at half the pass rate: {card.half_depth.text()}" if card.half_depth else None,
            _consumed(card),
            card.campaign,
            pairs(
                solved=f"{card.solved}/{card.scored_count}",
                share_at_par=card.share_at_par,
                share_solved=card.share_solved,
                mean_efficiency=card.mean_efficiency,
                verify=self.verdict,
            ),
            f"Check it again: puzzlehand verify {bench_id}",
            f"Run it again:   {self.rerun}",
        ]
        return "\n\n".join([_heading(card), *map(table, _tables(card)), lines(closing)])

    def csv(self) -> str:
        card = self.card
        rows: list[dict[str, Any]] = [
            {"scope": "all", "status": _statuses(Counter(card.statuses))} | _figures(card),
            *({"scope": "band", "band": name} | _figures(it) for name, it in card.bands.items()),
            *(_level_facts(level) | _figures(level) for level in card.levels),
            *(
                {"scope": "left_out", "level": it.level, "status": it.reason}
                for it in card.left_out
            ),
        ]
        if campaign := card.campaign:
            rows[0] |= msgspec.structs.asdict(campaign) | {"endings": " ".join(campaign.endings)}
        shared = msgspec.structs.asdict(card.conditions) | {"agent": card.agent} | _limits(card)
        shared |= self._player() | {"one_sitting": card.one_sitting}
        shared |= {key: flag(it) for key, it in shared.items() if isinstance(it, bool)}
        return csv_of(_CSV_COLUMNS, [shared | row for row in rows])


def plan_options(plan: Plan) -> dict[str, object]:
    """The options of `puzzlehand bench` that make this plan. None is an option left out."""
    header, agent = plan.header, plan.agent
    part = len(header.levels) < plan.pack_size
    return {
        "game": header.game,
        "pack": plan.pack,
        "levels": ",".join(each.place.level for each in header.levels) if part else None,
        "assist": header.assist,
        "agent": agent.kind,
        "agent_command": agent.command,
        "model": agent.model,
        "effort": agent.effort,
        "seed": header.seed,
        "max_steps": plan.limits.max_steps,
        "max_seconds": plan.limits.max_seconds,
        "repeats": plan.repeats,
        "one_sitting": agent.one_sitting or None,
        "campaign": header.campaign is not None or None,
        "campaign_save": (header.campaign and header.campaign.save_file) or None,
        "unsealed": agent.sealed is False or None,
        "stop_early": plan.stop_early or None,
        "max_cost": plan.max_cost,
    }


def _rerun_command(plan: Plan, repeats: int) -> str:
    chosen = plan_options(plan) | {"repeats": repeats}
    options = {
        name: f"{value:.12g}" if isinstance(value, float) else str(value)
        for name, value in chosen.items()
        if value is not None and value is not True
    }
    if plan.agent.kind == "inspect":
        words = ["inspect", "eval", f"puzzlehand/{options.pop('game')}"]
        words += ["--model", options.pop("model"), "--epochs", str(repeats)]
        options["view"] = str(plan.agent.view)
        del options["agent"], options["repeats"]
        return shlex.join(words + [it for key in options for it in ("-T", f"{key}={options[key]}")])
    flags = [word for key in options for word in (f"--{key.replace('_', '-')}", options[key])]
    flags += [f"--{name.replace('_', '-')}" for name, value in chosen.items() if value is True]
    if address := plan.agent.http:
        flags += ["--http", str(address.port), "--host", address.host]
        flags += [word for alias in address.aliases for word in ("--allow-host", alias)]
    return shlex.join(["puzzlehand", "bench", *flags])


def _limits(card: Scorecard) -> dict[str, object]:
    return {"max_steps": card.max_steps, "max_seconds": card.max_seconds, "repeats": card.repeats}


def _heading(card: Scorecard) -> str:
    facts = card.conditions
    return lines(
        [
            facts.text(),
            pairs(game=facts.game, agent=card.agent, levels=f"{len(card.levels)}/{card.pack_size}")
            + f" {pairs(**_limits(card), seed=facts.seed)}",
            pairs(
                version=facts.version,
                rules_version=facts.rules_version,
                tools_version=facts.tools_version,
                sealed=flag(facts.sealed),
            ),
            pairs(one_sitting="true") if card.one_sitting else None,
            pairs(answered_by=card.models) if card.models else None,
            pairs(played_by=[it.version for it in facts.played_by]) if facts.played_by else None,
        ]
    )


def _tables(card: Scorecard) -> list[list[dict[str, object]]]:
    if card.conditions.campaign:
        return [[_campaign_row(trial) for trial in card.trials], [_summary_row(card)]]
    groups = [*card.bands.items(), ("all", card)]
    bands = [{"band": name} | _summary_row(group) for name, group in groups]
    return [[_level_row(level) for level in card.levels], bands]


def _campaign_row(trial: TrialScore) -> dict[str, object]:
    counts = trial.campaign.counts() if trial.campaign else {}
    return {"repeat": trial.repeat, **counts, "status": " ".join([trial.status, *trial.marks])}


def _trouble(trial: TrialScore) -> str | None:
    if not trial.detail:
        return None
    status = "unconfirmed" if "unconfirmed" in trial.marks else trial.status
    advice = f"; see runs/{trial.run_id}" if trial.status in FAILURES else ""
    return f"{trial.run_id} {status}: {show(trial.detail)}{advice}"


def _unscored(card: Scorecard) -> str | None:
    if not (missing := card.trial_count - card.scored_count):
        return None
    low, high = card.share_solved_bounds
    facts = (
        f"{missing} of {card.trial_count} trials have no score, and are in no mean; with them "
        f"the share solved would be from {low:.3f} to {high:.3f}."
    )
    if card.is_finished:
        return f"skipped: {facts}"
    return f"unfinished: {facts} Go on with: puzzlehand bench --resume {card.conditions.run_id}"


def _consumed(card: Scorecard) -> str | None:
    figures = {key: value for key, value in _usage(card).items() if value is not None}
    if not figures:
        return None
    return pairs(**figures, trials_with_usage=f"{card.usage_count}/{card.trial_count}")


def _usage(summary: Summary) -> dict[str, float | None]:
    usage = summary.usage
    return {
        "input_tokens": usage.input_tokens,
        "output_tokens": usage.output_tokens,
        "cost_usd": usage.cost_usd,
        "tokens_per_solved": summary.tokens_per_solved,
        "cost_per_solved": summary.cost_per_solved,
    }


def _statuses(counts: Counter[str]) -> str:
    if counts.total() == 1:
        return next(iter(counts))
    return ", ".join(f"{count} {status}" for status, count in counts.most_common())


def _level_facts(level: LevelSummary) -> dict[str, object]:
    marks = sorted({mark for trial in level.trials for mark in trial.marks})
    return {
        "scope": "level",
        "level": level.level,
        "name": level.name,
        "band": level.band,
        "par": level.par,
        "par_proven": None if level.par is None else flag(level.par_proven),
        "mean_total_steps": round(fmean(trial.total_steps for trial in level.trials), 1),
        "status": " ".join([_statuses(Counter(trial.status for trial in level.trials)), *marks]),
    }


def _level_row(level: LevelSummary) -> dict[str, object]:
    facts = _level_facts(level)
    row = {key: facts[key] for key in ("level", "name", "band")}
    row["depth"] = level.depth
    row["par"] = level.par and par_text(level.par, level.par_proven)
    row["steps"] = f"{facts['mean_total_steps']:.12g}"
    if level.trial_count > 1:
        return row | _summary_row(level) | {"status": facts["status"]}
    return row | {"efficiency": _estimate(level.mean_efficiency), "status": facts["status"]}


def _summary_row(summary: Summary) -> dict[str, object]:
    return {
        "solved": f"{summary.solved}/{summary.scored_count}",
        "share solved [95%]": _estimate(summary.share_solved, summary.share_solved_interval),
        "mean efficiency [95%]": _estimate(
            summary.mean_efficiency, summary.mean_efficiency_interval
        ),
        "at par": _estimate(summary.share_at_par),
        "tokens per solved": summary.tokens_per_solved and round(summary.tokens_per_solved),
    }


def _estimate(value: float | None, interval: Interval | None = None) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" + (f" [{interval.low:.3f}, {interval.high:.3f}]" if interval else "")


def _figures(summary: Summary) -> dict[str, object]:
    figures: dict[str, object] = {"solved": summary.solved, "trials": summary.trial_count}
    figures |= {"scored": summary.scored_count, "depth": summary.depth, **_usage(summary)}
    figures["share_at_par"] = summary.share_at_par
    for name, value, interval in (
        ("share_solved", summary.share_solved, summary.share_solved_interval),
        ("mean_efficiency", summary.mean_efficiency, summary.mean_efficiency_interval),
    ):
        if value is not None and interval:
            numbers = {name: value, f"{name}_low": interval.low, f"{name}_high": interval.high}
            figures |= {key: round(number, 6) for key, number in numbers.items()}
    return figures
