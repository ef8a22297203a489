"""Everything under `runs/` as leaderboard entries: one for each bench, one for each other run."""

from pathlib import Path

from puzzlehand.core.errors import Error
from puzzlehand.core.packs import natural_order
from puzzlehand.runs.plan import is_bench, read_plan
from puzzlehand.runs.scorecard import (
    Scorecard,
    StateReader,
    bench_scorecard,
    read_state,
    run_scorecard,
)


def read_standings(
    runs: Path, faults: list[str], read: StateReader = read_state
) -> list[Scorecard]:
    """In order of id. What cannot be read is left out, and the reason added to `faults`."""
    names = natural_order(path.name for path in runs.glob("*") if path.is_dir())
    cards: list[Scorecard] = []
    in_benches: set[str] = set()
    for name in names:  # a bench's id sorts before those of its trials
        try:
            if is_bench(runs / name):
                card = bench_scorecard(runs, read_plan(runs / name), read)
                in_benches.update(trial.run_id for level in card.levels for trial in level.trials)
                cards.append(card)
            elif name not in in_benches and (state := read(runs / name)):
                cards.append(run_scorecard(state))
        except Error as error:
            faults.append(str(error))
    return cards
