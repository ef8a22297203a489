"""`baba_known_routes.json`: the best route of each recorded level. Unknown keys are kept."""

from pathlib import Path
from typing import Any

import msgspec

from puzzlehand.core.actions import compact
from puzzlehand.core.errors import InputError
from puzzlehand.core.files import read_json, write_json
from puzzlehand.core.moves import parse_route
from puzzlehand.runs.events import Recorded, stamp
from puzzlehand.runs.journal import Journal

FILE_NAME = "baba_known_routes.json"
_SCHEMAS = ("baba-agent-known-routes-v1", "codex-baba-known-routes-v1")

Entry = dict[str, Any]


class _RoutesFile(msgspec.Struct):
    schema: str = ""
    routes: dict[str, Entry] = {}


def read_routes(path: Path) -> dict[str, Entry]:
    found = read_json(path, _RoutesFile)
    if found.schema not in _SCHEMAS:
        raise InputError(
            f"{path} has the schema {found.schema!r}, not {_SCHEMAS[0]}. It was left as it is."
        )
    return {level: _respelt(entry) for level, entry in found.routes.items()}


def _respelt(entry: Entry) -> Entry:
    ours = ("moves", "name", "note", "best_", "last_")
    return {key.lower() if key.lower().startswith(ours) else key: entry[key] for key in entry}


def score_of(entry: Entry, key: str) -> int | None:
    score = entry.get(key)
    return score if isinstance(score, int) else None


def update_routes(run_folder: Path) -> None:
    path = run_folder / FILE_NAME
    routes = read_routes(path) if path.exists() else {}
    whole = read_json(path, dict[str, Any]) if path.exists() else {"schema": _SCHEMAS[0]}
    new = list(Journal(run_folder).select((Recorded,), str(whole.get("journal", ""))))
    unmarked = [entry for entry in routes.values() if "best_verified" not in entry]
    for entry in unmarked:
        entry["best_verified"] = entry["last_verified"] = False
    for event, chain in new:
        if isinstance(event, Recorded):
            _add_pass(routes.setdefault(event.result.place.level, {}), event)
        whole["journal"] = chain
    if new or unmarked:
        write_json(path, whole | {"routes": routes})


def _add_pass(entry: Entry, event: Recorded) -> None:
    result = event.result
    figures = {
        "score_steps": result.score_steps,
        "score_source": result.score_source,
        "game_turns": result.score_steps,
        "route_steps": len(result.route),
        "elapsed_seconds": result.elapsed_seconds,
        "completed_at": stamp(result.at),
        "verified": result.verified,
        "replayed": result.replayed,
    }
    # In an entry that the original wrote, `moves` is the latest route and not the best.
    stored = score_of(entry, "moves_score_steps") or score_of(entry, "last_score_steps")
    if stored is None or result.score_steps < stored:
        entry["moves"], stored = compact(parse_route(result.route)), result.score_steps
    best = score_of(entry, "best_score_steps")
    if best is None or (result.score_steps, not result.verified) < (
        best,
        not entry["best_verified"],
    ):
        entry |= {f"best_{key}": value for key, value in figures.items()}
    if entry.get("last_journal_at") != result.at:  # a second note on one pass is no new attempt
        entry["attempts"] = (score_of(entry, "attempts") or 0) + 1
    entry |= {f"last_{key}": value for key, value in figures.items()}
    entry |= {"moves_score_steps": stored, "last_journal_at": result.at}
    entry["name"] = event.name or entry.get("name") or result.place.name
    entry["hold_ms"] = event.hold_ms or entry.get("hold_ms") or 90
    entry["note"] = " | ".join(
        dict.fromkeys(filter(None, [str(entry.get("note") or ""), event.note]))
    )
