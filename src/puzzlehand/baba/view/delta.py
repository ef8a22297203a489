"""What changed between two positions: net, unit by unit."""

from collections.abc import Collection, Iterator, Sequence

import msgspec

from puzzlehand.baba.board import Board, Unit
from puzzlehand.baba.view.places import facing_name
from puzzlehand.baba.view.properties import is_shown
from puzzlehand.core.report import capped, show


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
    old, new = _by_identity(before), _by_identity(after)
    changes = [Change(old[key], unit) for key, unit in new.items() if old.get(key, unit) != unit]
    rules_before, rules_after = active_rules(before), active_rules(after)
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
    return tuple(sorted({rule.text for rule in board.rules if not rule.cancelled}))


def render_delta(delta: Delta, focus: Collection[str] = (), limit: int = 20) -> str:
    """`key=value` lines. `limit` caps each kind of unit change; 0 lists all."""
    lines = [
        f"rules_added={show(delta.rules_added)}",
        f"rules_removed={show(delta.rules_removed)}",
    ]
    if not (delta.rules_added or delta.rules_removed):
        lines = ["rules_delta=<none>"]
    lines.append(f"active_rules_before={show(delta.active_rules_before)}")
    lines.append(f"active_rules_after={show(delta.active_rules_after)}")
    everything, shown = unit_changes(delta), unit_changes(delta.focused(focus))
    for category, items in shown.items():
        if items or category != "turned":
            lines += _category_lines(category, items, limit)
    if outside := sum(map(len, everything.values())) - sum(map(len, shown.values())):
        lines.append(f"changes_outside_focus={outside}")
    return "\n".join(lines)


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


def _by_identity(board: Board) -> dict[tuple[int, str], Unit]:
    """With the name, since an id is given out again after a restart or an undo."""
    return {(unit.id, unit.name): unit for unit in board.units if is_shown(unit)}


def _has_moved(change: Change) -> bool:
    return (change.before.x, change.before.y) != (change.after.x, change.after.y)


def _cell(unit: Unit) -> str:
    return f"({unit.x}, {unit.y})"
