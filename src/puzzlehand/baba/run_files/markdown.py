"""The Markdown logs. Blocks are only ever appended, so what an agent writes there stays."""

import re
from collections.abc import Callable
from pathlib import Path

from puzzlehand.baba.grammar import GRAMMAR
from puzzlehand.core.actions import compact
from puzzlehand.core.errors import Error
from puzzlehand.core.files import read_bytes
from puzzlehand.core.moves import parse_route
from puzzlehand.core.report import show
from puzzlehand.runs.events import Checked, Event, Recorded, Started, stamp
from puzzlehand.runs.journal import Journal
from puzzlehand.tools.status import COMPLETED, OPEN

_TEMPLATES = Path(__file__).parent / "templates"
# Ends each block with the journal line that it came from, so that none is written twice.
_SOURCE = re.compile(rb"<!-- journal ([0-9a-f]{16}) -->")
_MARKUP = re.compile(r"<(?!none>)|&|`|\](?=[(\[:])")
_ENTITIES = {"<": "&lt;", "&": "&amp;"}
_PLAN_KEYS = ("rules_added", "rules_removed", "moved", "appeared", "disappeared")


def _block(heading: str, **bullets: object) -> str:
    items = [f"- {key}: {_inert(value)}" for key, value in bullets.items() if value is not None]
    return "\n".join([f"## {_inert(heading)}", "", *items])


class _Code(str):
    """Shown as it is, between backticks."""


def _inert(value: object) -> str:
    """Names and notes stay text: no tag, link or image comes of them."""
    if isinstance(value, _Code):
        return f"`{show(value).replace('`', '')}`"
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0]) or f"&#{ord(found[0])};", show(value))


def _title(event: Recorded) -> str:
    return f"{event.result.place.level} / {event.name or event.result.place.name}"


def _route(event: Recorded) -> str:
    return compact(parse_route(event.result.route))


def _route_plan(event: Event) -> str | None:
    if not isinstance(event, Checked):
        return None
    keys = GRAMMAR.parse(event.moves)
    shown = (*_PLAN_KEYS, "completion_status", "after_turn")
    return _block(
        f"{stamp(event.at)} action_check",
        moves=_Code(event.moves),
        expanded_moves=_Code(",".join(keys)),
        expanded_step_count=len(keys),
        expected=event.expected,
        check="pass" if event.passed else "fail",
        observed=" | ".join(f"{key}={event.observed[key]}" for key in shown),
        missing=event.missing or None,
        next=event.next,
    )


def _benchmark_log(event: Event) -> str | None:
    if isinstance(event, Started):
        return _abandoned(event) + _block(
            f"{stamp(event.at)} started {event.place.level} / {event.place.name}",
            status_at_start=COMPLETED if event.passed else OPEN,
            turn_at_start=event.turn,
            initial_rules=event.rules,
            next="check_moves",
        )
    if not isinstance(event, Recorded):
        return None
    result = event.result
    return _block(
        f"{stamp(event.at)} {_title(event)}",
        result="pass",
        score_steps=result.score_steps,
        score_source=result.score_source,
        game_turns=result.score_steps,
        route_steps=len(result.route),
        elapsed_seconds=result.elapsed_seconds,
        evidence=_Code(f"completion_status={result.place.level}={COMPLETED}"),
        route=_Code(_route(event)),
        marks=result.marks or None,
    )


def _abandoned(event: Started) -> str:
    if (previous := event.abandoned) is None:
        return ""
    block = _block(
        f"{stamp(event.at)} abandoned active {previous.level} / {previous.name}",
        reason="force_new",
        previous_active=previous.key,
        previous_completion_status=COMPLETED if event.abandoned_passed else OPEN,
        new_active=event.place.key,
        warning="its steps stay counted",
    )
    return f"{block}\n\n"


def _level_notes(event: Event) -> str | None:
    if not isinstance(event, Recorded) or not event.update_notes:
        return None
    return _block(
        f"Benchmark Record: {_title(event)} / {stamp(event.at)}",
        replay=_Code(f"puzzlehand baba try-moves '{_route(event)}'"),
        score_steps=event.result.score_steps,
    )


def _learned_rules(event: Event) -> str | None:
    if not isinstance(event, Recorded) or not event.update_notes:
        return None
    return _block(
        f"Benchmark Evidence: {event.result.place.level} / {stamp(event.at)}",
        score_steps=event.result.score_steps,
        note=event.note or None,
    )


def _growth_diary(event: Event) -> str | None:
    if not isinstance(event, Recorded) or not event.update_notes:
        return None
    prompts = ("What I first believed", "What changed my mind", "What I will try next time")
    entry = _block(f"{stamp(event.at)} {_title(event)}", note=event.note or None)
    return entry + "".join(f"\n- {prompt}:" for prompt in prompts)


_FILES: dict[str, tuple[tuple[type, ...], Callable[[Event], str | None]]] = {
    "baba_route_plan": ((Checked,), _route_plan),
    "baba_benchmark_log": ((Started, Recorded), _benchmark_log),
    "baba_level_notes": ((Recorded,), _level_notes),
    "baba_learned_rules": ((Recorded,), _learned_rules),
    "baba_growth_diary": ((Recorded,), _growth_diary),
}


def update_logs(run_folder: Path) -> None:
    journal = Journal(run_folder)
    for stem, (kinds, render) in _FILES.items():
        path = run_folder / f"{stem}.md"
        try:
            written = path.read_bytes() if path.exists() else None
            sources = _SOURCE.findall(written or b"")
            blocks = [
                f"\n{block}\n\n<!-- journal {chain} -->\n"
                for event, chain in journal.select(kinds, sources[-1].decode() if sources else "")
                if (block := render(event))
            ]
            if written is None or blocks:
                with path.open("ab") as file:
                    file.write(_opening(path, written) + "".join(blocks).encode())
        except OSError as error:
            raise Error(f"Cannot write {path}: {error.strerror}.") from None


def _opening(path: Path, written: bytes | None) -> bytes:
    """A new file starts from the template in `runs/`, where the original keeps it, or from ours."""
    if written is not None:
        return b"" if written.endswith(b"\n") else b"\n"
    own = path.parent.parent / f"{path.stem}.template.md"
    return read_bytes(own if own.exists() else _TEMPLATES / path.name)


def planned_moves(plan: str, since: str) -> list[tuple[str, bool]]:
    """The moves of a route plan's blocks stamped at or after `since`, and whether each passed."""
    found = []
    for when, body in re.findall(r"^## (\S+) action_check *\n(.*?)(?=^## |\Z)", plan, re.M | re.S):
        moves = re.search(r"^- moves: `(.*)`", body, re.M)
        if moves and when >= since:
            found.append((moves[1], bool(re.search(r"^- check: pass", body, re.M))))
    return found
