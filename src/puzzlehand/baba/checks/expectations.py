"""What an agent may expect of a few moves, and whether it came true."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import msgspec

from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.checks.rule_text import is_one_rule
from puzzlehand.baba.level import TEXT_PREFIX
from puzzlehand.baba.view.changes import Delta
from puzzlehand.tools.segment_report import RuleChange

RULE_KINDS = (
    "rule_added",
    "rule_removed",
    "rule_kept",
    "rule_present",
    "forbid_rule_added",
    "forbid_rule_removed",
    "forbid_rule_present",
)
UNIT_KINDS = ("moved", "moved_delta", "position", "appeared", "disappeared")
COMPLETION = "completion_status"
STANDING = ("rule_added", "rule_kept", "rule_present")
FALLING = ("rule_removed", "forbid_rule_present")
"""The kinds that say that a rule will be in force at the end, and that it will not."""

_CONTRADICTIONS = (
    ("rule_added", "rule_removed"),
    ("rule_kept", "rule_removed"),
    ("rule_present", "forbid_rule_present"),
    ("rule_added", "forbid_rule_added"),
    ("rule_removed", "forbid_rule_removed"),
    ("rule_added", "rule_kept"),
    ("rule_added", "forbid_rule_present"),
    ("rule_kept", "forbid_rule_present"),
    ("rule_present", "rule_removed"),
)
_SHIFTS = {"+x": (1, 0), "-x": (-1, 0), "+y": (0, 1), "-y": (0, -1)}
_SHIFT_NAMES = {
    name: shift
    for shift, names in zip(
        _SHIFTS, ("right east", "left west", "down south", "up north"), strict=True
    )
    for name in (shift, shift[::-1], *names.split())
}
_UNIT = r"([^\s#:@,]+(?:#[0-9]+)?)"
_POSITION = re.compile(_UNIT + r"\s*[@ ]\s*\(?\s*([0-9]{1,4})\s*,\s*([0-9]{1,4})\s*\)?")


class Observed(msgspec.Struct, frozen=True):
    delta: Delta
    board: Board
    completion_status: int


class Expectation(msgspec.Struct, frozen=True):
    kind: str
    subject: str
    """A rule, a unit as `name` or `name#id`, or a status."""
    shift: str | None = None
    cell: tuple[int, int] | None = None

    @property
    def label(self) -> str:
        if self.cell:
            return f"{self.kind}:{self.subject}@{self.cell[0]},{self.cell[1]}"
        return ":".join(filter(None, [self.kind, self.subject, self.shift]))

    def holds(self, seen: Observed) -> bool:
        if self.kind == COMPLETION:
            return self.subject == str(seen.completion_status)
        if self.kind in RULE_KINDS:
            wanted = not self.kind.startswith("forbid_")
            return (self.subject in _rules(self.kind.removeprefix("forbid_"), seen.delta)) == wanted
        return any(self.subject in (unit.name, unit.label) for unit in self._units(seen))

    def for_counterpart(self) -> "Expectation | None":
        """The same expectation of the word instead of the object, or the other way round."""
        if self.kind not in UNIT_KINDS:
            return None
        return msgspec.structs.replace(
            self, subject=counterpart_name(self.subject.partition("#")[0])
        )

    def _units(self, seen: Observed) -> Iterator[Unit]:
        if self.kind == "position":
            yield from (unit for unit in seen.board.units if (unit.x, unit.y) == self.cell)
        elif self.kind in ("appeared", "disappeared"):
            yield from getattr(seen.delta, self.kind)
        else:
            for change in seen.delta.moved:
                dx, dy = change.after.x - change.before.x, change.after.y - change.before.y
                axis = _SHIFTS.get(self.shift or "")
                if axis is None or dx * axis[0] + dy * axis[1] > 0:
                    yield change.after


def counterpart_name(name: str) -> str:
    return name.removeprefix(TEXT_PREFIX) if name.startswith(TEXT_PREFIX) else TEXT_PREFIX + name


def _rules(kind: str, delta: Delta) -> Sequence[str]:
    if kind == "rule_kept":
        return [rule for rule in delta.active_rules_after if rule in delta.active_rules_before]
    return {
        "rule_added": delta.rules_added,
        "rule_removed": delta.rules_removed,
        "rule_present": delta.active_rules_after,
    }[kind]


def normal_rule(text: str) -> str:
    words = re.sub(r"\[(base|visible)\]", " ", text.lower()).split()
    return " ".join(word.removeprefix(TEXT_PREFIX) for word in words)


def is_foreseen(change: RuleChange, expectations: Sequence[Expectation]) -> bool:
    standing = {it.subject for it in expectations if it.kind in STANDING}
    falling = {it.subject for it in expectations if it.kind in FALLING}
    return standing.issuperset(change.added) and falling.issuperset(change.removed)


def from_labels(labels: Iterable[str]) -> list[Expectation]:
    parsed = (_parse(*label.split(":", 1)) for label in labels if ":" in label)
    return [each for each in parsed if each]


def parse_expectations(given: Mapping[str, Sequence[str]]) -> tuple[list[Expectation], list[str]]:
    """From each kind's texts: the expectations, and what is wrong with any of them."""
    expectations, faults = [], []
    for kind, texts in given.items():
        values = texts if kind == "position" else re.split("[,;]", ",".join(texts))
        for value in filter(None, (value.strip().lower() for value in values)):
            if (parsed := _parse(kind, value)) is None:
                faults.append(f"{kind}:{value[:60]} is not of the form {_form(kind)}")
            else:
                expectations.append(parsed)
    expectations = list(dict.fromkeys(expectations))
    faults += [
        f"'{each.subject}' cannot be both {first} and {second}"
        for first, second in _CONTRADICTIONS
        for each in expectations
        if each.kind == first and Expectation(second, each.subject) in expectations
    ]
    return expectations, faults


def _parse(kind: str, value: str) -> Expectation | None:
    if kind in RULE_KINDS:
        rule = normal_rule(value)
        return Expectation(kind, rule) if is_one_rule(rule) else None
    if kind == "position":
        found = _POSITION.fullmatch(value)
        return found and Expectation(kind, found[1], cell=(int(found[2]), int(found[3])))
    if kind == "moved_delta":
        unit, _, direction = (part.strip() for part in value.rpartition(":"))
        well_formed = re.fullmatch(_UNIT, unit) and direction in _SHIFT_NAMES
        return Expectation(kind, unit, _SHIFT_NAMES[direction]) if well_formed else None
    return Expectation(kind, value) if re.fullmatch(_UNIT, value) else None


def _form(kind: str) -> str:
    forms = {"position": "UNIT@X,Y", "moved_delta": "UNIT:DIR, DIR being +x, -x, +y or -y"}
    rule = "'flag is win' or 'rock on tile is not push': one subject, one verb and one effect"
    return rule if kind in RULE_KINDS else forms.get(kind, "NAME or NAME#ID")
