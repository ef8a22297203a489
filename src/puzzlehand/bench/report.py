"""A bench's scorecard as text, JSON and CSV."""

import shlex
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import msgspec

from puzzlehand.bench.spreadsheet import csv_of
from puzzlehand.core.report import Report, lines, pairs, show
from puzzlehand.runs.intervals import Interval
from puzzlehand.runs.plan import Plan
from puzzlehand.runs.scorecard import AGENT_FAULTS, LevelSummary, Scorecard, Summary, TrialScore

_CSV_COLUMNS = (
    *("scope", "band", "level", "name", "par", "status", "solved", "trials", "mean_total_steps"),
    *("share_solved", "share_solved_low", "share_solved_high"),
    *("mean_efficiency", "mean_efficiency_low", "mean_efficiency_high"),
    *("run_id", "agent", "game", "backend", "pack", "pack_hash", "assist", "seed"),
    *("max_steps", "max_seconds", "repeats", "version", "rules_version", "proctored"),
)


class BenchReport(Report, kw_only=True):
    plan: Plan
    card: Scorecard

    @property
    def verdict(self) -> str:
        return "failed" if "invalid" in self.card.statuses else "ok"

    @property
    def rerun(self) -> str:
        return _rerun_command(self.plan, self.card.repeats)

    def exit_status(self) -> int:
        return 0 if self.verdict == "ok" else 1

    def json_value(self) -> object:
        extra = {"finished": self.card.is_finished, "verify": self.verdict}
        return msgspec.structs.asdict(self.card) | extra | {"rerun": self.rerun}

    def text(self) -> str:
        card, bench_id = self.card, self.plan.bench_id
        groups = [*card.bands.items(), ("all", card)]
        closing = [
            *(_trouble(trial) for level in card.levels for trial in level.trials),
            None if card.is_finished else "unfinished: trials not yet played count as 0",
            pairs(
                solved=f"{card.solved}/{card.trial_count}",
                share_solved=card.share_solved,
                mean_efficiency=card.mean_efficiency,
                verify=self.verdict,
            ),
            f"Check it again: puzzlehand verify {bench_id}",
            f"Run it again:   {self.rerun}",
        ]
        return "\n\n".join(
            [
                _heading(card),
                _table([_level_row(level) for level in card.levels]),
                _table([{"band": name} | _summary_row(group) for name, group in groups]),
                lines(closing),
            ]
        )

    def csv(self) -> str:
        card = self.card
        rows = [
            {"scope": "all", "status": _statuses(Counter(card.statuses))} | _figures(card),
            *({"scope": "band", "band": name} | _figures(it) for name, it in card.bands.items()),
            *(_level_facts(level) | _figures(level) for level in card.levels),
        ]
        shared = msgspec.structs.asdict(card.conditions) | {"agent": card.agent} | _limits(card)
        shared["proctored"] = str(card.conditions.proctored).lower()
        return csv_of(_CSV_COLUMNS, [shared | row for row in rows])


def plan_options(plan: Plan) -> dict[str, object]:
    """The options of `puzzlehand bench` that make this plan. None is an option left out."""
    header, agent = plan.header, plan.agent
    part = len(header.levels) < plan.pack_size
    return {
        "game": header.game,
        "pack": header.pack,
        "levels": ",".join(each.place.level for each in header.levels) if part else None,
        "assist": header.assist,
        "agent": agent.kind,
        "agent_command": agent.command,
        "model": agent.model,
        "seed": header.seed,
        "max_steps": plan.limits.max_steps,
        "max_seconds": plan.limits.max_seconds,
        "repeats": plan.repeats,
    }


def _rerun_command(plan: Plan, repeats: int) -> str:
    options = {
        name: f"{value:.12g}" if isinstance(value, float) else str(value)
        for name, value in plan_options(plan).items()
        if value is not None
    }
    if plan.agent.kind == "inspect":
        words = ["inspect", "eval", f"puzzlehand/{options.pop('game')}"]
        words += ["--model", options.pop("model"), "--epochs", str(repeats)]
        options["view"] = str(plan.agent.view)
        del options["agent"], options["repeats"]
        return shlex.join(words + [it for key in options for it in ("-T", f"{key}={options[key]}")])
    flags = [word for key in options for word in (f"--{key.replace('_', '-')}", options[key])]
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
            pairs(version=facts.version, rules_version=facts.rules_version),
        ]
    )


def _trouble(trial: TrialScore) -> str | None:
    if trial.status in AGENT_FAULTS:
        log = f"runs/{trial.run_id}"
        return f"agent fault, not a wrong answer: {trial.status} ({trial.detail}); see {log}"
    return f"{trial.run_id} {trial.status}: {trial.detail}" if trial.detail else None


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
        "mean_total_steps": round(fmean(trial.total_steps for trial in level.trials), 1),
        "status": " ".join([_statuses(Counter(trial.status for trial in level.trials)), *marks]),
    }


def _level_row(level: LevelSummary) -> dict[str, object]:
    facts = _level_facts(level)
    row = {key: facts[key] for key in ("level", "name", "band", "par")}
    row["steps"] = f"{facts['mean_total_steps']:.12g}"
    if level.trial_count > 1:
        return row | _summary_row(level) | {"status": facts["status"]}
    return row | {"efficiency": _estimate(level.mean_efficiency), "status": facts["status"]}


def _summary_row(summary: Summary) -> dict[str, object]:
    return {
        "solved": f"{summary.solved}/{summary.trial_count}",
        "share solved [95%]": _estimate(summary.share_solved, summary.share_solved_interval),
        "mean efficiency [95%]": _estimate(
            summary.mean_efficiency, summary.mean_efficiency_interval
        ),
    }


def _estimate(value: float | None, interval: Interval | None = None) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" + (f" [{interval.low:.3f}, {interval.high:.3f}]" if interval else "")


def _figures(summary: Summary) -> dict[str, object]:
    figures: dict[str, object] = {"solved": summary.solved, "trials": summary.trial_count}
    for name, value, interval in (
        ("share_solved", summary.share_solved, summary.share_solved_interval),
        ("mean_efficiency", summary.mean_efficiency, summary.mean_efficiency_interval),
    ):
        if value is not None and interval:
            numbers = {name: value, f"{name}_low": interval.low, f"{name}_high": interval.high}
            figures |= {key: round(number, 6) for key, number in numbers.items()}
    return figures


def _table(rows: Sequence[dict[str, object]]) -> str:
    """Aligned columns, leaving out any that is empty."""
    columns = [
        [title, *(_printable(row[title]) for row in rows)]
        for title in rows[0]
        if any(row[title] is not None for row in rows)
    ]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    return "\n".join("  ".join(cells).rstrip() for cells in zip(*padded, strict=True))


def _printable(value: object) -> str:
    """A level's name must not steer the terminal."""
    text = "-" if value is None else show(value)
    return "".join(letter if letter.isprintable() else "?" for letter in text)
