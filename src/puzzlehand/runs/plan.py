"""A bench on disk: `runs/ID/bench.json`, and beside that folder one run for each trial.

A trial is one level, played once. The plan says which trials there are; it holds no result.
"""

import os
import re
from pathlib import Path

import msgspec

from puzzlehand.core.errors import InputError
from puzzlehand.core.files import read_json, write_json
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.limits import check_format
from puzzlehand.runs.events import Header, Trial, now
from puzzlehand.runs.journal import BENCH_FILE

FORMAT = 1
MAX_REPEATS = 9999
LOOPBACK = "127.0.0.1"
LAST_PORT = 65535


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

    @property
    def label(self) -> str:
        view = self.view and f"({self.view})"
        return " ".join(filter(None, [self.kind, self.model, view]))


class Plan(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A stored format. Trials hold its hash, so add only fields that `omit_defaults` hides."""

    format: int
    agent: Agent
    repeats: int
    pack_size: int
    header: Header
    """What the trials' headers share. Its id is the bench's, and its levels those to be played."""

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

    def trial_header(self, index: int, repeat: int) -> Header:
        plan_hash = content_hash(msgspec.to_builtins(self))  # whatever the order of the fields
        trial = msgspec.structs.replace(self.limits, plan_hash=plan_hash, repeat=repeat)
        return msgspec.structs.replace(
            self.header,
            at=now(),
            run_id=self.trial_id(index, repeat),
            levels=[self.header.levels[index]],
            trial=trial,
        )

    def repeats_in(self, runs: Path) -> int:
        """As planned, or more if the harness that played the bench went on to further repeats."""
        trial_id = re.compile(rf"{re.escape(self.bench_id)}\.[0-9]+\.([0-9]{{1,4}})")
        found = (trial_id.fullmatch(path.name) for path in runs.iterdir())
        return max([self.repeats, *(int(match[1]) for match in found if match)])


class _Versioned(msgspec.Struct):
    format: int


def is_bench(folder: Path) -> bool:
    return os.path.lexists(folder / BENCH_FILE)  # Path.exists raises in an unreadable folder


def read_plan(folder: Path) -> Plan:
    path = folder / BENCH_FILE
    check_format(path, "bench", read_json(path, _Versioned).format, FORMAT)
    plan = read_json(path, Plan)
    if plan.bench_id != folder.name:
        raise InputError(f"{path} is the plan of {plan.bench_id!r}. Give its folder that name.")
    if not (plan.header.levels and plan.header.pack and 1 <= plan.repeats <= MAX_REPEATS):
        raise InputError(f"{path} was edited or damaged: it plans no trials. Restore the file.")
    return plan


def write_plan(folder: Path, plan: Plan) -> None:
    write_json(folder / BENCH_FILE, plan)
