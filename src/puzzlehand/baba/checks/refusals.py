"""Checks that are refused before a key is sent, in the original's order."""

from collections.abc import Sequence

from puzzlehand.baba.board import Board
from puzzlehand.baba.checks.expectations import COMPLETION, RULE_KINDS, Expectation
from puzzlehand.baba.checks.rule_text import possible_words
from puzzlehand.baba.game import BabaGame
from puzzlehand.baba.level import TEXT_PREFIX
from puzzlehand.baba.view.changes import active_rules
from puzzlehand.core.actions import Action, compact
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.tools.status import COMPLETED

_STRONG = {
    *("moved_delta", "position", "appeared", "disappeared", COMPLETION),
    *("rule_added", "rule_removed", "rule_present"),
}
_PASSING_EFFECTS = (" is win", " is end", " is done")


class CheckRefusal(Report, kw_only=True):
    check: str = "error"
    reason: str
    syntax_error: list[str] = []
    suggested_first_segment: str | None = None
    suggested_remaining: str | None = None
    preflight_error: str | None = None

    def text(self) -> str:
        optional = ("suggested_first_segment", "suggested_remaining", "preflight_error")
        return lines(
            [
                pairs(check=self.check),
                pairs(reason=f"{self.reason} No key was sent."),
                *(pairs(syntax_error=fault) for fault in self.syntax_error),
                *(pairs(**{key: getattr(self, key)}) for key in optional if getattr(self, key)),
            ]
        )

    def exit_status(self) -> int:
        return 2


def malformed(faults: list[str]) -> CheckRefusal:
    return CheckRefusal(reason="Correct the expectations named below.", syntax_error=faults)


def foreign_words(
    expectations: Sequence[Expectation], board: Board, game: BabaGame
) -> CheckRefusal | None:
    if not (rules := [each for each in expectations if each.kind in RULE_KINDS]):
        return None
    possible = possible_words(board, (unit.name for unit in game.level.units))
    standing = {rule.text for rule in board.rules}
    faults = [
        f"{each.label[:80]} has a word that cannot be on this board: {absent[0][:40]}"
        for each in rules
        if each.subject not in standing
        and (absent := [word for word in each.subject.split() if word not in possible])
    ]
    return malformed(faults) if faults else None


def no_moves() -> CheckRefusal:
    return CheckRefusal(reason="There are no moves: give a list such as left,up*2.")


def too_long(actions: Sequence[Action], most: int) -> CheckRefusal:
    return CheckRefusal(
        reason=f"{len(actions)} keys are more than {most}: split them, or give allow_long.",
        suggested_first_segment=compact(actions[:most]),
        suggested_remaining=compact(actions[most:]),
    )


def no_expectation() -> CheckRefusal:
    return CheckRefusal(
        reason="There is no expectation: give one, such as expect_moved_delta baba:+x, or "
        "play with try_moves."
    )


def weak(expectations: Sequence[Expectation], keys: int) -> CheckRefusal | None:
    """That something moved somewhere says little about a word, or about several keys."""
    moved = [each.subject for each in expectations if each.kind == "moved"]
    vague = [unit for unit in moved if keys > 1 or unit.startswith(TEXT_PREFIX)]
    if not vague or any(each.kind in _STRONG for each in expectations):
        return None
    return CheckRefusal(
        reason=f"expect_moved {vague[0]} is too weak: add where it goes (expect_moved_delta, "
        "expect_position) or the rule it makes, or play with try_moves."
    )


def win_without_rule(expectations: Sequence[Expectation], board: Board) -> CheckRefusal | None:
    if Expectation(COMPLETION, str(COMPLETED)) not in expectations:
        return None
    promised = [it.subject for it in expectations if it.kind in ("rule_added", "rule_present")]
    if any(rule.endswith(_PASSING_EFFECTS) for rule in (*active_rules(board), *promised)):
        return None
    return CheckRefusal(
        reason="Make a WIN rule first, or expect it too with expect_rule_added.",
        preflight_error="a win is expected, but no WIN rule is active or expected to be added",
    )
