"""A bench on disk: `runs/ID/bench.json`, and beside that folder one run for each trial.

A trial is one level, played once. The plan says which trials there are; it holds no result.
"""

import os
import re
from collections.abc import Collection
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.core.errors import Error, InputError
from puzzlehand.core.files import read_json, write_json
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.limits import check_format
from puzzlehand.runs.events import Header, LeftOut, Trial, now
from puzzlehand.runs.journal import BENCH_FILE, Journal

FORMAT = 1
MAX_REPEATS = 9999
LOOPBACK = "127.0.0.1"
LAST_PORT = 65535
_TRIAL_ID = re.compile(r"(.+)\.(0[1-9]|[1-9][0-9]+)\.[1-9][0-9]{0,3}")


class Address(msgspec.Struct, frozen=True, omit_defaults=True):
    port: int
    """0 takes any free port."""
    host: str = LOOPBACK
    aliases: tuple[str, ...] = ()
    """Other names by which clients reach this machine."""


class Agent(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: str
    """`random`, `solver`, `command`, `inspect`, or a recipe's name."""
    model: str | None = None
    command: str | None = None
    folder: str | None = None
    """Where the command runs, wherever the bench is resumed from."""
    http: Address | None = None
    """Where the bench serves a program that is given only a URL."""
    view: str | None = None
    """How the board is shown, where that is fixed for the agent."""
    sealed: bool | None = None
    """Whether a program was kept from the runs, the pack and the solver."""
    effort: str | None = None
    client_version: str | None = None
    runs_code: bool | None = None
    one_sitting: bool = False

    @property
    def is_sealed(self) -> bool:
        """An agent that is no program of its own has only the tools that it is handed."""
        return self.kind in ("random", "solver", "inspect") if self.sealed is None else self.sealed

    @property
    def label(self) -> str:
        view = self.view and f"({self.view})"
        return " ".join(filter(None, [self.kind, self.model, self.effort, view]))


class Changes(msgspec.Struct, frozen=True, omit_defaults=True):
    """What may change once a bench has begun, and so is outside its plan's hash."""

    pack: str | None = None
    """Where the levels are now."""
    repeats: int | None = None
    max_cost: float | None = None
    left_out: tuple[LeftOut, ...] = ()
    """Planned levels that a later release found it cannot score. They get no further trial."""


class Plan(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """A stored format. Trials hold its hash, so add only fields that `omit_defaults` hides."""

    format: int
    agent: Agent
    repeats: int
    pack_size: int
    header: Header
    """What the trials' headers share. Its id is the bench's, and its levels those to be played."""
    stop_early: bool = False
    """Whether the levels above two failed rungs are skipped."""
    copy_of: tuple[str, ...] = ()
    """The benches that it was exported or merged from. A stranger's command must never be run."""
    changes: Changes | None = None

    @cached_property
    def hash(self) -> str:
        begun = msgspec.structs.replace(self, changes=None)
        return content_hash(msgspec.to_builtins(begun))  # whatever the order of the fields

    @property
    def pack(self) -> str:
        return (self.changes and self.changes.pack) or str(self.header.pack)

    @property
    def max_cost(self) -> float | None:
        return self.changes.max_cost if self.changes else None

    @property
    def dropped(self) -> tuple[LeftOut, ...]:
        return self.changes.left_out if self.changes else ()

    def changed(self, **changes: Any) -> "Plan":
        """Takes fields of `Changes`."""
        now = msgspec.structs.replace(self.changes or Changes(), **changes)
        return msgspec.structs.replace(self, changes=now)

    @property
    def limits(self) -> Trial:
        if self.header.trial is None:
            raise InputError(f"The plan of bench {self.bench_id} has no limits. Restore its file.")
        return self.header.trial

    @property
    def bench_id(self) -> str:
        return self.header.run_id

    def trial_id(self, index: int, repeat: int) -> str:
        return f"{self.bench_id}.{index + 1:02}.{repeat}"

    def trial_ids(self, repeats: int) -> list[str]:
        indices = range(len(self.header.levels))
        return [self.trial_id(index, repeat + 1) for index in indices for repeat in range(repeats)]

    def trial_header(self, index: int, repeat: int) -> Header:
        trial = msgspec.structs.replace(self.limits, plan_hash=self.hash, repeat=repeat)
        return msgspec.structs.replace(
            self.header,
            at=now(),
            run_id=self.trial_id(index, repeat),
            levels=[self.header.levels[index]],
            trial=trial,
            left_out=[],
        )

    def repeats_in(self, runs: Path) -> int:
        """Inspect does not say how many epochs it will play, so there its own trials tell."""
        repeats = (self.changes and self.changes.repeats) or self.repeats
        indices = range(len(self.header.levels))
        while self.agent.kind == "inspect" and any(
            self._owns(runs / self.trial_id(index, repeats + 1)) for index in indices
        ):
            repeats += 1
        return repeats

    def _owns(self, folder: Path) -> bool:
        try:
            header = Journal(folder).header()
        except Error:
            return True  # so that damage counts against the bench
        return bool(header and header.trial and header.trial.plan_hash == self.hash)


class _Versioned(msgspec.Struct):
    format: int


def is_bench(folder: Path) -> bool:
    return os.path.lexists(folder / BENCH_FILE)  # Path.exists raises in an unreadable folder


def bench_of(folder: Path) -> str | None:
    """The bench that keeps this folder's name for one of its trials."""
    named = _TRIAL_ID.fullmatch(folder.name)
    if named and is_bench(folder.with_name(named[1])) and not is_bench(folder):
        return named[1]
    return None


def without_trials(runs: Path, names: Collection[str]) -> list[str]:
    """Those of the folders that have no `bench_of`. It looks at each bench once, not per trial."""
    has_plan = cache(lambda name: os.path.lexists(f"{runs}/{name}/{BENCH_FILE}"))
    matches = ((name, _TRIAL_ID.fullmatch(name)) for name in names)
    return [name for name, it in matches if not (it and has_plan(it[1])) or has_plan(name)]


def read_plan(folder: Path) -> Plan:
    path = folder / BENCH_FILE
    check_format(path, "bench", read_json(path, _Versioned).format, FORMAT)
    plan = read_json(path, Plan)
    if plan.bench_id != folder.name:
        raise InputError(f"{path} is the plan of {plan.bench_id!r}. Give its folder that name.")
    counts = (plan.repeats, (plan.changes and plan.changes.repeats) or plan.repeats)
    if not (plan.header.levels and plan.header.pack and 1 <= counts[0] <= counts[1] <= MAX_REPEATS):
        raise InputError(f"{path} was edited or damaged: it plans no trials. Restore the file.")
    return plan


def write_plan(folder: Path, plan: Plan) -> None:
    write_json(folder / BENCH_FILE, plan)
