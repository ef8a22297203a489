"""Beginning a bench, and finding one to go on with."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.backends.pack_levels import PackLevels
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.errors import Error, Refusal
from puzzlehand.core.locks import file_lock
from puzzlehand.core.settings import Settings, run_folder
from puzzlehand.runs.events import Header, LeftOut, PackLevel, Trial
from puzzlehand.runs.header import moved_pack, new_header
from puzzlehand.runs.journal import BENCH_FILE
from puzzlehand.runs.plan import (
    FORMAT,
    Agent,
    Plan,
    bench_of,
    is_bench,
    read_plan,
    write_plan,
)
from puzzlehand.runs.workspace import numbered_id

DEFAULT_MAX_STEPS = 1000
DEFAULT_MAX_SECONDS = 600.0
LARGEST_LIMIT = 10**9
_LONGEST_NAME = 60  # leaves room in a run id for the level and the repeat


def draft_plan(
    spec: GameSpec[Any, Any],
    settings: Settings,
    agent: Agent,
    notices: list[str],
    *,
    levels: Sequence[str] | None = None,
    max_steps: int | None = None,
    max_seconds: float | None = None,
    repeats: int = 1,
    stop_early: bool = False,
) -> Plan:
    """A plan with no id yet. Nothing is written.

    A campaign's limits are for its whole run, and by default those of a level for each of its wins.
    """
    if settings.campaign and (levels is not None or agent.kind in ("human", "inspect")):
        misfit = "a choice of levels" if levels is not None else f"the {agent.kind} agent"
        raise Refusal(f"A campaign does not go with {misfit}. Nothing was played; drop one.")
    header = new_header(spec, msgspec.structs.replace(settings, backend="sim"), "", True, notices)
    shares = max(1, header.campaign.totals.wins) if header.campaign else 1
    header.trial = trial_limits(max_steps, max_seconds, shares)
    pack_size = len(header.levels)
    if levels is not None:
        header.levels, header.left_out = chosen_levels(header, levels), []
    if stop_early and not all(level.depth for level in header.levels):
        raise Refusal(
            "Stopping after failed rungs needs levels with a depth, such as the ladder's. "
            "Nothing was played; give --pack ladder, or drop that option."
        )
    return Plan(
        format=FORMAT,
        agent=agent,
        repeats=repeats,
        pack_size=pack_size,
        header=header,
        stop_early=stop_early,
    )


def trial_limits(max_steps: int | None, max_seconds: float | None, shares: int = 1) -> Trial:
    """`shares` multiplies the defaults."""
    max_steps = DEFAULT_MAX_STEPS * shares if max_steps is None else max_steps
    max_seconds = DEFAULT_MAX_SECONDS * shares if max_seconds is None else max_seconds
    # Inspect passes on whatever YAML made of a value, which could make the plan unreadable.
    if not (type(max_steps) is int and 1 <= max_steps <= LARGEST_LIMIT):
        raise Refusal(
            f"max_steps is {max_steps!r}. Nothing was played; "
            f"give a whole number from 1 to {LARGEST_LIMIT}."
        )
    if not (type(max_seconds) in (int, float) and 0 < max_seconds <= LARGEST_LIMIT):
        raise Refusal(
            f"max_seconds is {max_seconds!r}. Nothing was played; "
            f"give over 0 seconds, up to {LARGEST_LIMIT}."
        )
    return Trial("", max_steps, float(max_seconds))


def level_ids(comma_list: str) -> list[str]:
    return [name.strip() for name in comma_list.split(",") if name.strip()]


def chosen_levels(header: Header, wanted: Sequence[str]) -> list[PackLevel]:
    if not wanted:  # an unset shell variable must not cost a whole pack of a model's time
        raise Refusal(
            "The list of levels is empty. Nothing was played; name some, or leave it out for all."
        )
    known = {level.place.level: level for level in header.levels}
    loosely = {name.lstrip("0"): name for name in known}  # so that 3 finds 03
    wanted = [name if name in known else loosely.get(name.lstrip("0"), name) for name in wanted]
    for each in header.left_out:
        if each.level in wanted:
            raise Refusal(f"{each.reason} Nothing was played; leave {each.level} out.")
    for name in wanted:
        if name not in known:
            raise Refusal(
                f"The pack has no level {name[:60]!r}. Nothing was played; "
                f"its levels start: {', '.join(list(known)[:12])}."
            )
    chosen = set(wanted)
    return [level for name, level in known.items() if name in chosen]


def begin_bench(home: Path, draft: Plan, name: str | None = None) -> Plan:
    """Give the plan an id, made up if there is no `name`, and write it."""
    runs = home / "runs"
    with file_lock(runs / ".lock", str(runs)):
        bench_id = name or numbered_id(runs, f"{draft.header.game}_{draft.agent.kind}")
        folder = run_folder(home, bench_id)
        if len(bench_id) > _LONGEST_NAME:
            raise Refusal(f"A bench's name has at most {_LONGEST_NAME} characters. Shorten it.")
        if owner := bench_of(folder):
            raise Refusal(f"{bench_id} is kept for a trial of bench {owner}. Choose another name.")
        if folder.exists():
            raise Refusal(
                f"{bench_id} exists, and is unchanged. Choose another name, or go on with: "
                f"puzzlehand bench --resume {bench_id}"
            )
        trial = msgspec.structs.replace(draft.limits, bench=bench_id)
        header = msgspec.structs.replace(draft.header, run_id=bench_id, trial=trial)
        plan = msgspec.structs.replace(draft, header=header)
        _require_free(runs, plan.trial_ids(plan.repeats))
        write_plan(folder, plan)
    return plan


def _require_free(runs: Path, trial_ids: Iterable[str]) -> None:
    if taken := next((name for name in trial_ids if (runs / name).exists()), None):
        raise Refusal(
            f"The bench would need the run id {taken}, which exists. Nothing was played; choose "
            "another name."
        )


def find_plan(home: Path, bench_id: str | None) -> Plan:
    """The bench of that id, or with None the one that began last."""
    if bench_id and is_bench(folder := run_folder(home, bench_id)):
        return read_plan(folder)
    files = sorted((home / "runs").glob(f"*/{BENCH_FILE}"), key=lambda path: path.stat().st_mtime)
    if files and not bench_id:
        return read_plan(files[-1].parent)
    known = ", ".join(path.parent.name for path in files[-10:]) or "none"
    raise Error(
        f"There is no bench {f'{bench_id} ' if bench_id else ''}in {home / 'runs'}. Benches here: "
        f"{known}. Set PUZZLEHAND_HOME if it is elsewhere."
    )


def with_max_cost(plan: Plan, dollars: float | None) -> Plan:
    if dollars is None:
        return plan
    return plan.changed(max_cost=None if math.isinf(dollars) else dollars)


def amend_plan(
    spec: GameSpec[Any, Any],
    home: Path,
    plan: Plan,
    pack: str | None,
    repeats: int | None,
    max_cost: float | None,
) -> Plan:
    """Take in, and store, a new place of the bench's pack, further repeats or another budget."""
    runs = home / "runs"
    amended = with_max_cost(plan, max_cost)
    now = msgspec.structs.replace(plan.header, pack=plan.pack)
    if moved := moved_pack(spec, now, pack):
        amended = amended.changed(pack=moved)
    if repeats is not None and repeats != (before := plan.repeats_in(runs)):
        if repeats < before:
            raise Refusal(
                f"{plan.bench_id} has {before} repeats, and none is dropped. Nothing was played; "
                f"give --repeats {before} or more."
            )
        _require_free(runs, set(plan.trial_ids(repeats)) - set(plan.trial_ids(before)))
        amended = amended.changed(repeats=repeats)
    if amended is not plan:
        write_plan(runs / plan.bench_id, amended)
    return amended


def with_playable_levels(
    spec: GameSpec[Any, Any], home: Path, plan: Plan, indices: Iterable[int]
) -> Plan:
    """Before any agent is started, find the levels that are still to be played.

    Release 0.1 planned levels that cannot be scored. Those are left out from here on.
    """
    levels, dropped = PackLevels(spec, plan.pack), []
    try:
        if plan.header.campaign:
            spec.worlds().files(plan.pack, plan.header.campaign)
            return plan
        for place in (plan.header.levels[index].place for index in sorted(indices)):
            if reason := spec.why_unscored(levels.find(place)):
                dropped.append(LeftOut(place.level, f"It is played no further. {reason}"))
    except Error as error:
        raise Refusal(f"{plan.bench_id} cannot go on, and nothing was played. {error}") from None
    if dropped:
        plan = plan.changed(left_out=(*plan.dropped, *dropped))
        write_plan(home / "runs" / plan.bench_id, plan)
    return plan
