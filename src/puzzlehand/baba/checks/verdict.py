"""Judges a played segment against its expectations, with hints when it fails."""

from collections.abc import Sequence

from puzzlehand.baba.board import Blockage
from puzzlehand.baba.checks.expectations import FALLING, STANDING, UNIT_KINDS, Expectation, Observed
from puzzlehand.baba.view.cells import describe_blockage
from puzzlehand.baba.view.properties import PLAYERS
from puzzlehand.core.actions import Action
from puzzlehand.core.moves import Move

Hints = dict[str, object]
_YOU = tuple(f" is {word}" for word in PLAYERS)
JSON_ONLY = (
    *("push_chain_hint", "blocked_cell_hint", "record_pass_score_hint"),
    *("conditional_next", "unsafe_undo_steps", "unsafe_undo_reason"),
)
"""Hints that the text has already given in other words."""


def missing_items(expectations: Sequence[Expectation], seen: Observed) -> list[str]:
    """The expectations that failed, and any YOU rule lost that the agent did not foresee."""
    foreseen = {it.subject for it in expectations if it.kind in FALLING}
    lost = [rule for rule in seen.delta.rules_removed if rule.endswith(_YOU)]
    return [each.label for each in expectations if not each.holds(seen)] + [
        f"you_rule_lost:{rule}" for rule in lost if rule not in foreseen
    ]


def failure_hints(
    expectations: Sequence[Expectation],
    seen: Observed,
    played: Sequence[Action],
    blockages: Sequence[tuple[int, Blockage]],
    undos: int | None,
) -> Hints:
    kept = [each.subject for each in expectations if each.kind in STANDING and each.holds(seen)]
    hints: Hints = {
        "object_word_hint": _twin_hints(expectations, seen),
        "unknown_unit_hint": _unknown_units(expectations, seen),
        **_block_hints(blockages),
        "preserved_progress": kept,
        "allowed_next": ["read_state", "check_moves", "undo_moves", "restart_level"],
        "conditional_next": "restart_level, if undo cannot mend the position",
        "forbidden_next": "the same moves again"
        + ("; breaking the preserved rules" if kept else ""),
    }
    return {key: value for key, value in hints.items() if value} | _undo_hints(played, undos)


def next_after_failure(played: Sequence[Action], undos: int | None, undo_call: str) -> str:
    if undos == 0:
        return "read_state; these moves left nothing to undo"
    if undos != len(played):
        return "read_state_before_any_undo"
    return (
        "read_state_or_single_step_undo" if undos == 1 else f"read_state, or go back: {undo_call}"
    )


def _twin_hints(expectations: Sequence[Expectation], seen: Observed) -> list[str]:
    return [
        f"{other.label} holds: `text_` names the word, the bare name the object"
        for each in expectations
        if not each.holds(seen) and (other := each.for_counterpart()) and other.holds(seen)
    ]


def _unknown_units(expectations: Sequence[Expectation], seen: Observed) -> list[str]:
    units = (*seen.board.units, *seen.delta.disappeared)
    known = {name for unit in units for name in (unit.name, unit.label)}
    named = (it.subject for it in expectations if it.kind in UNIT_KINDS and it.kind != "appeared")
    return [f"no unit here is {name}" for name in dict.fromkeys(named) if name not in known]


def _block_hints(blockages: Sequence[tuple[int, Blockage]]) -> Hints:
    pushes = [f"key {key}: {describe_blockage(it)}" for key, it in blockages if it.pushed]
    cells = [
        f"({it.cell[0]},{it.cell[1]}) {it.obstacle.name + ':' if it.obstacle else ''}{it.reason}"
        for _, it in blockages
    ]
    return {"push_chain_hint": pushes[:3], "blocked_cell_hint": list(dict.fromkeys(cells))[:3]}


def _undo_hints(played: Sequence[Action], undos: int | None) -> Hints:
    hints: Hints = {"undos_to_before_segment": undos}
    if len(played) > 1 and undos != len(played) and set(played) != {Move.UNDO}:
        hints |= {
            "undo_expanded_steps_unsafe": "true",
            "unsafe_undo_steps": len(played),
            "unsafe_undo_reason": "A key that changed nothing leaves nothing to undo: go by "
            "undos_to_before_segment, not by the number of keys.",
        }
    return hints
