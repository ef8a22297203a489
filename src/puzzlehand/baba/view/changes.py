"""What changed between two positions: net, unit by unit."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

import msgspec

from puzzlehand.baba.board import Board, Rule, Unit
from puzzlehand.baba.view.places import facing_name
from puzzlehand.baba.view.properties import PLAYERS, is_shown, properties_of
from puzzlehand.baba.view.relevance import facing_matters
from puzzlehand.baba.vocabulary import OBJECTS
from puzzlehand.core.report import capped, show

_STEERED = PLAYERS | {"select"}
_PLAIN_NOUNS = OBJECTS - {"level"}


class Change(msgspec.Struct, frozen=True):
    """One unit, at the start and at the end."""

    before: Unit
    after: Unit


class Delta(msgspec.Struct, frozen=True):
    """Rules are given as `Rule.text`, once each, and a cancelled rule is not active."""

    moved: tuple[Change, ...]
    turned: tuple[Change, ...]
    """Those that face another way in the same cell."""
    appeared: tuple[Unit, ...]
    disappeared: tuple[Unit, ...]
    rules_added: tuple[str, ...]
    rules_removed: tuple[str, ...]
    active_rules_before: tuple[str, ...]
    active_rules_after: tuple[str, ...]

    def focused(self, names: Collection[str]) -> "Delta":
        """Only the units of these exact names, or all if there are none. Rules all stay."""
        if not names:
            return self
        return msgspec.structs.replace(
            self,
            moved=tuple(change for change in self.moved if change.after.name in names),
            turned=tuple(change for change in self.turned if change.after.name in names),
            appeared=tuple(unit for unit in self.appeared if unit.name in names),
            disappeared=tuple(unit for unit in self.disappeared if unit.name in names),
        )


def delta_between(before: Board, after: Board) -> Delta:
    # A move leaves most units as they were, and sets find the rest without a Python loop.
    altered = set(before.units).symmetric_difference(after.units)
    old, new = (_by_identity(filter(altered.__contains__, it.units)) for it in (before, after))
    changes = [Change(old[key], unit) for key, unit in new.items() if key in old]
    rules_before = active_rules(before)
    rules_after = rules_before if before.rules == after.rules else active_rules(after)
    return Delta(
        moved=tuple(filter(_has_moved, changes)),
        turned=tuple(it for it in changes if not _has_moved(it) and it.before.dir != it.after.dir),
        appeared=tuple(unit for key, unit in new.items() if key not in old),
        disappeared=tuple(unit for key, unit in old.items() if key not in new),
        rules_added=tuple(rule for rule in rules_after if rule not in rules_before),
        rules_removed=tuple(rule for rule in rules_before if rule not in rules_after),
        active_rules_before=rules_before,
        active_rules_after=rules_after,
    )


def active_rules(board: Board) -> tuple[str, ...]:
    return in_force(board.rules)


def in_force(rules: Iterable[Rule]) -> tuple[str, ...]:
    return _in_force(tuple(rules))


@lru_cache(maxsize=256)
def _in_force(rules: tuple[Rule, ...]) -> tuple[str, ...]:
    return tuple(sorted({rule.text for rule in rules if not rule.cancelled}))


def render_delta(delta: Delta, after: Board, focus: Collection[str] = (), limit: int = 20) -> str:
    """The units' changes as `key=value` lines. `limit` caps each kind; 0 lists all."""
    delta = _without_idle_turns(delta, after)
    shown = delta.focused(focus)
    lines: list[str] = []
    for category, items in unit_changes(shown).items():
        if items or category == "moved":
            lines += _category_lines(category, items, limit)
    if outside := _count(delta) - _count(shown):
        lines.append(f"changes_outside_focus={outside}")
    if not _may_have_player(after):
        lines.append("you=<none> (nothing is YOU, so the keys move nothing)")
    return "\n".join(lines)


def _without_idle_turns(delta: Delta, after: Board) -> Delta:
    """A blocked player turns, which is no news unless a rule reads its facing."""
    if not delta.turned:
        return delta
    now, later = facing_matters(after, properties_of(after, None))
    turned = tuple(it for it in delta.turned if it.after.id in now or it.after.name in later)
    return msgspec.structs.replace(delta, turned=turned)


def _count(delta: Delta) -> int:
    return sum(map(len, (delta.moved, delta.turned, delta.appeared, delta.disappeared)))


def _may_have_player(board: Board) -> bool:
    subjects = {it.subject for it in board.rules if it.effect in _STEERED and not it.cancelled}
    return not subjects <= _PLAIN_NOUNS or any(unit.name in subjects for unit in board.units)


def unit_changes(delta: Delta) -> dict[str, list[str]]:
    """The items of `moved`, `turned`, `appeared` and `disappeared`, as text."""
    return {
        "moved": [f"{it.after.label}:{_cell(it.before)}->{_cell(it.after)}" for it in delta.moved],
        "turned": [
            f"{it.after.label}:{facing_name(it.before.dir)}->{facing_name(it.after.dir)}"
            for it in delta.turned
        ],
        "appeared": [f"{unit.label}@{_cell(unit)}" for unit in delta.appeared],
        "disappeared": [f"{unit.label}@{_cell(unit)}" for unit in delta.disappeared],
    }


def _category_lines(category: str, items: Sequence[str], limit: int) -> Iterator[str]:
    shown, cut = capped(items, limit)
    yield f"{category}={show(shown)}"
    if cut:
        yield f"{category}_remaining={cut}"


def _by_identity(units: Iterable[Unit]) -> dict[tuple[int, str], Unit]:
    """With the name, since an id is given out again after a restart or an undo."""
    return {(unit.id, unit.name): unit for unit in units if is_shown(unit)}


def _has_moved(change: Change) -> bool:
    return (change.before.x, change.before.y) != (change.after.x, change.after.y)


def _cell(unit: Unit) -> str:
    return f"({unit.x}, {unit.y})"
