"""Keeps a run's folder in step with its journal, and takes over one that the original began."""

from pathlib import Path

import msgspec

from puzzlehand.baba.run_files import known_routes
from puzzlehand.baba.run_files.markdown import update_logs
from puzzlehand.backends.protocol import EarlierPlay, Place
from puzzlehand.core.errors import Error
from puzzlehand.core.files import read_json, write_json
from puzzlehand.runs import events
from puzzlehand.runs.run import Run
from puzzlehand.runs.store import RunStore
from puzzlehand.tools.status import COMPLETED, OPEN

_ACTIVE = "baba_benchmark_active.json"


class _ActiveAttempt(msgspec.Struct, kw_only=True):
    schema: str = "baba-agent-benchmark-active-v1"
    started_at: str = ""
    start_time: float
    world: str
    level: str
    name: str | None = ""
    initial_status: int | None = None
    initial_turn: int | None = None
    initial_rules: list[str] = []


def update_folder(run_folder: Path) -> None:
    run = Run(RunStore(run_folder))
    run.catch_up()
    _write_active(run_folder / _ACTIVE, run.state.benchmark)
    update_logs(run_folder)
    known_routes.update_routes(run_folder)


def _write_active(path: Path, started: events.Started | None) -> None:
    if started is None:
        path.unlink(missing_ok=True)
        return
    attempt = _ActiveAttempt(
        started_at=events.stamp(started.at),
        start_time=started.at,
        world=started.place.world,
        level=started.place.level,
        name=started.place.name,
        initial_status=COMPLETED if started.passed else OPEN,
        initial_turn=started.turn,
        initial_rules=started.rules,
    )
    write_json(path, attempt)


def take_over(run_folder: Path, notices: list[str]) -> EarlierPlay | None:
    """The scores and the open attempt in a folder that has no journal yet."""
    imported = EarlierPlay()
    try:
        if (path := run_folder / known_routes.FILE_NAME).exists():
            imported.scores = {
                level: known_routes.score_of(entry, "best_score_steps")
                for level, entry in known_routes.read_routes(path).items()
            }
        if (path := run_folder / _ACTIVE).exists():
            active = read_json(path, _ActiveAttempt)
            imported.open_attempt = Place(active.world, active.level, active.name or "")
            imported.opened_at = active.start_time
    except Error as error:
        notices.append(f"{error} The run goes on without it.")
    if imported.scores:
        notices.append(
            f"This run has {len(imported.scores)} scores from before its journal. They are kept, "
            "marked unverified, and not counted."
        )
    return imported if imported.scores or imported.open_attempt else None
