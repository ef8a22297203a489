"""Joining the shards of one bench, played apart, into one result."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand import registry
from puzzlehand.backends.protocol import Place
from puzzlehand.bench.planning import begin_bench
from puzzlehand.core.errors import Refusal
from puzzlehand.core.packs import natural_order
from puzzlehand.results.copying import Change, copy_files, copy_run, require_sound, without_paths
from puzzlehand.results.standings import Standings
from puzzlehand.runs.events import Opened, PackLevel
from puzzlehand.runs.header import pack_hash
from puzzlehand.runs.journal import Journal
from puzzlehand.runs.levels import BUNDLED_PACK
from puzzlehand.runs.plan import MAX_REPEATS, Changes, Plan, is_bench, read_plan


class Shard:
    def __init__(self, standings: Standings, name: str) -> None:
        self.standings = standings
        self.card = standings.require(name)
        if not is_bench(standings.folder / name):
            raise Refusal(f"{name} is a run, not a bench. Nothing was merged.")
        require_sound(self.card, "merged")
        self.plan = read_plan(standings.folder / name)

    def terms(self) -> dict[str, object]:
        agent, terms = self.plan.agent, self.card.terms()
        # The merged scorecard works these three out from its trials.
        del terms["levels"], terms["older_rules"], terms["proctored"]
        return terms | {
            "agent": agent.label,
            "the command": agent.command and without_paths([])(agent.command),
            "the model that answered": ", ".join(self.card.models) or agent.model,
            "client_version": agent.client_version,
            "runs_code": agent.runs_code,
        }


def merge(shards: Sequence[Shard], home: Path, name: str | None) -> Plan:
    """A level that several shards played gets their trials as repeats."""
    _require_alike(shards)
    levels, trials = _gather(shards)
    repeats = max(map(len, trials.values()))
    if short := [level for level in levels if len(trials[level.place.level]) < repeats]:
        raise Refusal(
            f"Level {short[0].place.level} has fewer trials than the {repeats} of others. Nothing "
            "was merged; add repeats to its shard with bench --resume ID --repeats N."
        )
    first = shards[0].plan
    header = msgspec.structs.replace(first.header, levels=levels, pack=first.pack)
    if any(shard.plan.header.pack_hash != header.pack_hash for shard in shards):
        header.pack_hash = pack_hash(levels)
    draft = msgspec.structs.replace(
        first,
        header=header,
        repeats=min(repeats, MAX_REPEATS),
        pack_size=max(len(levels), first.pack_size),
        changes=Changes(left_out=tuple({it for shard in shards for it in shard.plan.dropped})),
        stop_early=False,
        copy_of=tuple(shard.plan.bench_id for shard in shards),
    )
    plan = begin_bench(home, draft, name)
    _copy(shards, plan, trials, home / "runs")
    return plan


def _require_alike(shards: Sequence[Shard]) -> None:
    first, wanted = shards[0].plan.bench_id, shards[0].terms()
    for shard in shards[1:]:
        for name, value in shard.terms().items():
            if value != wanted[name]:
                raise Refusal(
                    f"{name} is {wanted[name]} in {first} but {value} in {shard.plan.bench_id}. "
                    "Nothing was merged; only equal conditions make one score. Try compare."
                )


def _gather(shards: Sequence[Shard]) -> tuple[list[PackLevel], dict[str, list[Path]]]:
    """The levels, and the folders of each one's trials. A trial that comes twice counts once."""
    levels: dict[str, PackLevel] = {}
    trials: dict[str, dict[object, Path]] = {}
    for shard in shards:
        for level, summary in zip(shard.plan.header.levels, shard.card.levels, strict=True):
            known = levels.setdefault(level.place.level, level).place
            if (known.content_hash, known.par) != (level.place.content_hash, level.place.par):
                raise Refusal(
                    f"Level {known.level} is another level, or has another par, in "
                    f"{shard.plan.bench_id}. Nothing was merged; merge shards of one pack."
                )
            for trial in summary.trials:
                folder = shard.standings.folder / trial.run_id
                identity = _first_opening(folder) or (shard.plan.header.at, trial.repeat)
                trials.setdefault(known.level, {}).setdefault(identity, folder)
    ordered = [levels[name] for name in natural_order(levels)]
    return ordered, {name: list(found.values()) for name, found in trials.items()}


def _first_opening(folder: Path) -> tuple[float, float | None] | None:
    """The two clocks when a trial began, which every copy of it keeps."""
    openings = (event for event, _ in Journal(folder).read() if isinstance(event, Opened))
    return next(((event.at, event.tick) for event in openings), None)


def _copy(shards: Sequence[Shard], plan: Plan, trials: dict[str, list[Path]], runs: Path) -> None:
    spec = registry.find_game(plan.header.game)
    for shard in shards:
        folder = shard.standings.folder / shard.plan.bench_id
        files = shard.standings.levels.shareable_files(spec, folder, shard.plan.header)
        copy_files(files or (), runs / plan.bench_id / BUNDLED_PACK)
    campaign = plan.header.campaign
    for index, level in enumerate(plan.header.levels):
        as_planned = _renaming(campaign.places if campaign else [level.place])
        for repeat, folder in enumerate(trials[level.place.level][: plan.repeats], start=1):
            header = plan.trial_header(index, repeat)
            copy_run(folder, runs / header.run_id, header, as_planned)


def _renaming(places: Sequence[Place]) -> Change:
    """Each machine may have called the pack something else."""
    planned = {(it.level.lower(), it.content_hash): msgspec.to_builtins(it) for it in places}

    def rename(part: Any) -> Any:
        if not (isinstance(part, dict) and "content_hash" in part):
            return part
        return planned.get((str(part.get("level")).lower(), str(part["content_hash"])), part)

    return rename
