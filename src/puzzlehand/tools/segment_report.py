"""What a list of moves did. Its text says each thing once; its JSON has every key."""

from collections.abc import Iterator
from itertools import groupby

import msgspec

from puzzlehand.core.errors import BudgetSpent
from puzzlehand.core.report import Report, capped, lines, pairs
from puzzlehand.tools.status import Moment, meanings_text

_MOST_BLOCKERS = 3


class KeyResult(msgspec.Struct):
    index: int
    move: str
    turn: int
    seq: int
    event: str
    command: str
    blocked: list[str]


class RuleChange(msgspec.Struct):
    key: int
    turn: int
    added: list[str]
    removed: list[str]

    def text(self) -> str:
        rules = {"rules_added": self.added, "rules_removed": self.removed}
        return pairs(**{key: it for key, it in rules.items() if it}, at_turn=self.turn)


class SegmentReport(Report, kw_only=True):
    moves: str
    requested: int
    confirmed_steps: int
    remaining: str
    stop_reason: str
    """`moves_finished`, `win`, `rule_change`, `level_change`, an outcome, or an error's code."""
    error: str | None
    keys: list[KeyResult]
    rule_changes: list[RuleChange]
    before: Moment | None
    after: Moment | None
    changes: Report | None
    level: str | None
    completion_status: int | None
    board: Report | None
    meanings: dict[str, str]
    next: str | None
    limit: int
    action_id: str | None = None

    def text(self) -> str:
        return lines([self.account(), self.next and pairs(next=self.next)])

    def account(self, turn_key: str = "turn") -> str:
        """All but the next step."""
        before, after = self.before, self.after
        standing = [self._phase()]
        if after:
            standing.append(f"{turn_key}={after.turn}")
        if after and after.outcome:
            standing.append(f"outcome={after.outcome}")
        if self.level:
            standing.append(f"completion_status={self.level}={self.completion_status}")
        went_elsewhere = after and before and after.level != before.level
        return lines(
            [
                *self._rule_lines(),
                meanings_text(self.meanings),
                *self.blocked_lines(),
                self.changes,
                " ".join(standing),
                self.board or (after if went_elsewhere else None),
                self.error and f"check=error reason={self.stop_reason}\n{self.error}",
            ]
        )

    def exit_status(self) -> int:
        if self.stop_reason == "budget_spent":
            return BudgetSpent.exit_code
        return 1 if self.error else 0

    def _phase(self) -> str:
        done = f"confirmed_steps={self.confirmed_steps}"
        named = f" action_id={self.action_id}" if self.action_id else ""
        if not self.remaining and not self.error:
            return f"phase=completed {done}{named}"
        ended = {"win": "completed", "cancel_requested": "cancelled"}
        phase = "error" if self.error else ended.get(self.stop_reason, "checkpoint")
        left = self.requested - self.confirmed_steps
        why = "" if self.error else f" stop_reason={self.stop_reason}"
        return f"phase={phase} {done} remaining_steps={left}{why} remaining={self.remaining}{named}"

    def _rule_lines(self) -> Iterator[str]:
        """Past the limit, the earliest are summed up, so the lines still add up to the rules."""
        changes = self.rule_changes
        if self.limit and len(changes) > self.limit:
            cut = len(changes) - self.limit + 1
            net = _net(changes[:cut])
            note = "up to that turn" if net.added or net.removed else "to rules, which cancel out"
            yield f"{net.text()} (the sum of {cut} changes {note})"
            changes = changes[cut:]
        yield from (change.text() for change in changes)

    def blocked_lines(self) -> Iterator[str]:
        """One for each stretch of like keys that the same thing blocked."""
        stretches = [
            list(keys)
            for (_, blocked), keys in groupby(self.keys, lambda key: (key.move, key.blocked))
            if blocked
        ]
        shown, cut = capped(stretches, self.limit)
        for keys in shown:
            first, last = keys[0], keys[-1]
            which = f"key {first.index}" if first is last else f"keys {first.index}-{last.index}"
            causes, others = capped(first.blocked, _MOST_BLOCKERS)
            more = f"; {others} more" if others else ""
            yield f"blocked={which} {first.move}: {'; '.join(causes)}{more}"
        if cut:
            omitted = sum(map(len, stretches[len(shown) :]))
            yield f"blocked_keys_omitted={omitted}"


def _net(changes: list[RuleChange]) -> RuleChange:
    added: set[str] = set()
    removed: set[str] = set()
    for change in changes:
        added, removed = (
            added.difference(change.removed) | set(change.added) - removed,
            removed.difference(change.added) | set(change.removed) - added,
        )
    return RuleChange(changes[-1].key, changes[-1].turn, sorted(added), sorted(removed))
