"""Turning a bench or a run into a bundle that can be published."""

import tempfile
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand import registry
from puzzlehand.bench.agents.command_line import words_of
from puzzlehand.core.errors import Error, Refusal
from puzzlehand.results.bundle import Manifest, write_bundle
from puzzlehand.results.copying import (
    Change,
    copy_files,
    copy_run,
    paths_in,
    require_sound,
    rewritten,
    without_paths,
)
from puzzlehand.results.standings import Standings
from puzzlehand.runs.events import Header
from puzzlehand.runs.journal import Journal
from puzzlehand.runs.levels import BUNDLED_PACK
from puzzlehand.runs.plan import Agent, Changes, Plan, bench_of, is_bench, read_plan, write_plan


def export(standings: Standings, name: str, out: Path) -> Manifest:
    card, folder = standings.require(name), standings.folder / name
    if owner := bench_of(folder):
        raise Refusal(f"{name} is one trial. Nothing was written; export its bench, {owner}.")
    require_sound(card, "exported")
    missing = next(iter(standings.unchecked.values()), None)
    if missing and card.conditions.backend == "sim":
        raise Error(f"{name} cannot be exported, as it cannot be verified here. {missing}")
    plan = read_plan(folder) if is_bench(folder) else None
    header = plan.header if plan else Journal(folder).header()
    assert header is not None
    files = standings.levels.shareable_files(registry.find_game(header.game), folder, header)
    of_bench = [plan.pack, plan.agent.folder, *_folders_in(plan.agent)] if plan else []
    shorten = without_paths([standings.folder.parent, *paths_in(header), *of_bench])

    def change(part: Any) -> Any:
        return shorten(part) if isinstance(part, str) else part

    with tempfile.TemporaryDirectory(prefix="puzzlehand-") as draft:
        runs = Path(draft) / "runs"
        if plan:
            _copy_bench(plan, standings.folder, runs, change, boards=files is not None)
        else:
            public = _public(header, name, change)
            copy_run(folder, runs / name, public, change, boards=files is not None)
        copy_files(files or (), runs / name / BUNDLED_PACK)
        return write_bundle(Path(draft), out, name, has_levels=files is not None)


def _folders_in(agent: Agent) -> list[str]:
    """Those that its command names, which its output may repeat with no quotes around them."""
    return [str(Path(word).parent) for word in words_of(agent) if " " in word]


def _public(header: Header, name: str, change: Change) -> Header:
    return msgspec.structs.replace(rewritten(header, change), run_id=name)


def _copy_bench(plan: Plan, source: Path, target: Path, change: Change, *, boards: bool) -> None:
    repeats = plan.repeats_in(source)
    public = msgspec.structs.replace(
        plan,
        agent=rewritten(msgspec.structs.replace(plan.agent, folder=None, http=None), change),
        header=_public(plan.header, plan.bench_id, change),
        repeats=repeats,
        changes=Changes(left_out=plan.dropped),
        copy_of=plan.copy_of or (plan.bench_id,),
    )
    write_plan(target / plan.bench_id, public)
    for index in range(len(plan.header.levels)):
        for repeat in range(1, repeats + 1):
            name, header = plan.trial_id(index, repeat), public.trial_header(index, repeat)
            copy_run(source / name, target / name, header, change, boards=boards)
