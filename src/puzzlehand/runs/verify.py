"""Audits a whole journal, and gives the verdict on it."""

from pathlib import Path
from typing import Any, Literal

from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.errors import Error
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.runs.audit import Audit
from puzzlehand.runs.events import Header
from puzzlehand.runs.journal import Journal
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.plan import bench_of, read_plan
from puzzlehand.runs.run import Run
from puzzlehand.runs.score import RunScore, run_score


class Verdict(Report, kw_only=True):
    verify: Literal["ok", "unconfirmed", "nothing_scored"]
    moves: int
    score: RunScore
    unconfirmed: list[str]
    """Passes that the simulator could not repeat, each with the reason."""
    notices: list[str]

    def text(self) -> str:
        notices = (pairs(notice=notice) for notice in self.notices)
        return lines([*notices, self.score, pairs(verify=self.verify, moves=self.moves)])

    def exit_status(self) -> int:
        """A rules fix is no fault of the run's."""
        return 1 if self.unconfirmed and self.score.conditions.backend != "sim" else 0


def audit_run(
    spec: GameSpec[Any, Any], folder: Path, levels: Levels, notices: list[str]
) -> Audit | None:
    """None if the run has not begun. Raises JournalError if its own moves contradict it."""
    journal, audit = Journal(folder), None
    for event, cursor in journal.read():
        if isinstance(event, Header):
            audit = levels.audit(spec, folder, event)
        elif audit:
            audit.follow(event, cursor.line)
    if journal.torn:
        notices.append("The journal's last line was torn by a crash, and was dropped.")
    return audit


def note_outdated_passes(spec: GameSpec[Any, Any], run: Run) -> None:
    """Mark what `verify` would, so that a run gives one answer wherever it is read."""
    state, today = run.state, spec.rules_version()
    is_current = all(each.rules_version == today for each in state.played_by)
    if is_current or not state.header.is_simulated:
        return
    if audit := audit_run(spec, run.folder, Levels(), []):
        state.unconfirmed = audit.state.unconfirmed


def verify(spec: GameSpec[Any, Any], folder: Path, levels: Levels) -> Verdict:
    notices: list[str] = []
    if (audit := audit_run(spec, folder, levels, notices)) is None:
        raise Error(f"There is no journal in {folder}.")
    if audit.missing:
        raise audit.missing
    score = run_score(audit.state)
    if bench := bench_of(folder):
        score.conditions.sealed = read_plan(folder.with_name(bench)).agent.is_sealed
    return Verdict(
        verify="nothing_scored" if score.unscored else "unconfirmed" if score.unconfirmed else "ok",
        moves=audit.moves,
        score=score,
        unconfirmed=score.unconfirmed,
        notices=notices,
    )
