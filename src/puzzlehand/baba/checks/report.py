"""What check_moves answers."""

from puzzlehand.baba.checks.verdict import JSON_ONLY, Hints
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.tools.segment_report import SegmentReport


class CheckReport(Report, kw_only=True):
    moves: str
    expanded_move_count: int
    expected: list[str]
    command: str
    check: str
    """`planned`, `pass`, `fail`, `paused`, `cancelled` or `error`."""
    result: SegmentReport | None = None
    observed: Hints = {}
    you_at: list[str] | None = None
    focused: bool = False
    """A focus may hide the player's own move, so the text then gives `you_at`."""
    missing: list[str] = []
    hints: Hints = {}
    loop_guard_path: str | None = None
    route_plan: str | None = None
    next: str | None = None

    def text(self) -> str:
        if self.result is None:
            plan = ("moves", "expanded_move_count", "expected", "check")
            return lines(pairs(**{key: getattr(self, key)}) for key in plan)
        return lines(
            [
                self.result.account("observed_after_turn"),
                pairs(you_at=self.you_at) if self.focused and self.you_at else None,
                pairs(check=self.check) if self.check != "error" else None,
                pairs(missing=self.missing) if self.missing else None,
                *(pairs(**{key: it}) for key, it in self.hints.items() if key not in JSON_ONLY),
                self.next and pairs(next=self.next),
            ]
        )

    def exit_status(self) -> int:
        if self.check == "error" and self.result:
            return self.result.exit_status()
        return 0 if self.check in ("planned", "pass", "paused") else 1
