"""The level-by-run table as CSV."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from puzzlehand.bench.spreadsheet import csv_of
from puzzlehand.runs.events import Recorded, Usage
from puzzlehand.runs.journal import Journal
from puzzlehand.viewer.library import Entry, Library

_COLUMNS = (
    *("entry", "agent", "run_id", "level", "name", "band", "repeat", "status", "solved"),
    *("score_steps", "total_steps", "par", "efficiency", "seconds", "marks", "detail", "notes"),
    *("ranking_group", "game", "pack", "pack_hash", "backend", "assist", "seed", "version"),
    *("rules_version", "max_steps", "max_seconds", "wins", "total_wins", "clears", "orbs"),
    *("sealed", "one_sitting", "tools_version", "scored", "depth", "par_proven"),
    *("input_tokens", "output_tokens", "cost_usd"),
)


def scores_csv(library: Library) -> bytes:
    """One row for each time that an entry had a level to play."""
    entries = (entry for group in library.standings().groups for entry in group)
    rows = [row for entry in entries for row in _rows(library, entry)]
    return csv_of(_COLUMNS, rows).encode(errors="replace")


def _rows(library: Library, entry: Entry) -> Iterator[dict[str, object]]:
    card, fields = entry.card, msgspec.structs.asdict
    shared = fields(card) | fields(card.conditions)
    shared |= {"entry": card.conditions.run_id, "ranking_group": entry.ranking_group}
    notes = {run_id: _notes(library.folder / run_id) for run_id in entry.replays}
    for level in card.levels:
        for trial in level.trials:
            told = notes.get(trial.run_id, {}).get(level.level, [])
            words = {"marks": " ".join(trial.marks), "notes": "\n".join(told)}
            counts = fields(trial.campaign) if trial.campaign else {}
            yield (
                shared
                | counts
                | fields(level)
                | fields(trial)
                | fields(trial.usage or Usage())
                | words
            )


def _notes(folder: Path) -> dict[str, list[str]]:
    """What the agent told record_pass, by level."""
    notes = defaultdict(list)
    with suppress(OSError):  # removed since it was scored
        for event, _ in Journal(folder).select([Recorded]):
            if isinstance(event, Recorded) and event.note:
                notes[event.result.place.level].append(event.note)
    return notes
