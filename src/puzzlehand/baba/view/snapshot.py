"""A position as JSON, in the shape that mutjan/baba-is-agent prints and reads."""

import builtins
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import msgspec

from puzzlehand.baba.board import Board, Condition, Icon, MapProgress, Rule, ShutGate, Unit
from puzzlehand.baba.level import WordType
from puzzlehand.baba.levels.json_board import refuse_a_crowd
from puzzlehand.baba.vocabulary import WORDS
from puzzlehand.core.errors import InputError
from puzzlehand.core.files import parse_json, read_text
from puzzlehand.core.limits import check_board

SCHEMA = "baba-agent-state-export-v1"
_UNKNOWN_CONDITION = Condition("(conditional)")
"""Stands for the conditions that a snapshot only counts."""


class Meta(msgspec.Struct, frozen=True, kw_only=True):
    schema: str = SCHEMA
    source: str | None = None
    turn: int | None = None
    sequence: int | None = None
    last_command: str | None = None
    last_player: int | str | None = None
    world: str | int | None = None
    level: str | int | None = None
    level_name: str | int | None = None
    room_width: int | None = None
    room_height: int | None = None
    last_key: int | str | None = None
    storage: str | None = None
    storage_path: str | None = None
    backend: str | None = None


class SnapshotRule(msgspec.Struct, frozen=True, kw_only=True):
    text: str = ""
    """Subject, verb and effect alone."""
    target: str
    verb: str
    effect: str
    base: bool = False
    visible: bool = True
    condition_count: int | None = 0
    source_id_count: int | None = 0
    conditions: tuple[Condition, ...] = ()


class Feature(msgspec.Struct, frozen=True):
    """A word, and the number of rules that have it as subject, verb or effect."""

    name: str
    count: int | None


class SnapshotUnit(msgspec.Struct, frozen=True, kw_only=True):
    runtime_id: int | builtins.float | str | None = None
    id: int | None = None
    name: str
    unit_type: str | None = None
    word: str | int | None = None
    x: int
    y: int
    dir: int | None = 0
    float: int | bool | None = 0
    type: int | None = None
    zlayer: int | None = None
    dead: bool = False
    visible: bool = True


class Snapshot(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    meta: Meta
    rules: tuple[SnapshotRule, ...]
    feature_index: tuple[Feature, ...] | None = None
    units: tuple[SnapshotUnit, ...]
    icons: tuple[Icon, ...] = ()
    paths: tuple[tuple[int, int], ...] = ()
    gates: tuple[ShutGate, ...] = ()
    progress: MapProgress | None = None


def snapshot_of(board: Board, meta: Meta, zlayers: Mapping[int, int] | None = None) -> Snapshot:
    """The room's size is taken from the board. Cancelled rules are left out."""
    rules = [rule for rule in board.rules if not rule.cancelled]
    counts = Counter(word for rule in rules for word in {rule.subject, rule.verb, rule.effect})
    return Snapshot(
        meta=msgspec.structs.replace(meta, room_width=board.width, room_height=board.height),
        rules=tuple(sorted(map(_snapshot_rule, rules), key=lambda rule: rule.text)),
        feature_index=tuple(Feature(*item) for item in sorted(counts.items())),
        units=tuple(_snapshot_unit(it, (zlayers or {}).get(it.id)) for it in board.units),
        icons=board.icons,
        paths=board.paths,
        gates=board.gates,
        progress=board.progress,
    )


def read_snapshot(path: Path) -> Snapshot:
    text = read_text(path)
    refuse_a_crowd(text, path)
    shapes = Snapshot, Meta, SnapshotRule, SnapshotUnit
    snapshot = parse_json(text, path, Snapshot, any_case=shapes)
    board = board_of(snapshot, path)
    for x, y in [(each.x, each.y) for things in (board.units, board.icons) for each in things]:
        if not (0 <= x < board.width and 0 <= y < board.height):
            raise InputError(f"{path}: something is at {x},{y}, outside the room. Correct it.")
    return snapshot


def board_of(snapshot: Snapshot, source: object = "the snapshot") -> Board:
    """`source` names the snapshot in errors."""
    width, height = snapshot.meta.room_width, snapshot.meta.room_height
    if width is None or height is None:
        raise InputError(f"{source}: meta lacks room_width or room_height. Save the state again.")
    check_board(source, width - 2, height - 2, len(snapshot.units))
    alive = [unit for unit in snapshot.units if not unit.dead]
    ids = [unit.id for unit in alive if unit.id is not None]
    if len(set(ids)) < len(alive):
        ids = list(range(1, len(alive) + 1))
    units = tuple(map(_board_unit, alive, ids))
    of_map = snapshot.icons, snapshot.paths, snapshot.gates, snapshot.progress
    return Board(width, height, units, tuple(map(_board_rule, snapshot.rules)), *of_map)


def zlayers_of(snapshot: Snapshot, board: Board) -> dict[int, int]:
    """The drawing layer of each unit of `board_of(snapshot)`, where the game gave one."""
    alive = zip((it for it in snapshot.units if not it.dead), board.units, strict=True)
    return {unit.id: given.zlayer for given, unit in alive if given.zlayer is not None}


def _snapshot_rule(rule: Rule) -> SnapshotRule:
    return SnapshotRule(
        text=f"{rule.subject} {rule.verb} {rule.effect}",
        target=rule.subject,
        verb=rule.verb,
        effect=rule.effect,
        base=rule.base,
        visible=not rule.base,
        condition_count=len(rule.conditions),
        source_id_count=len(rule.unit_ids),
        conditions=rule.conditions,
    )


def _snapshot_unit(unit: Unit, zlayer: int | None) -> SnapshotUnit:
    word = WORDS.get(unit.word or "")
    return SnapshotUnit(
        runtime_id=unit.id,
        id=unit.id,
        name=unit.name,
        unit_type="object" if unit.word is None else "text",
        word=unit.word,
        x=unit.x,
        y=unit.y,
        dir=unit.dir,
        float=int(unit.floating),
        type=int(word.type if word else WordType.NOUN),
        zlayer=zlayer,
        visible=unit.visible,
    )


def _board_rule(rule: SnapshotRule) -> Rule:
    conditions = rule.conditions or ((_UNKNOWN_CONDITION,) if rule.condition_count else ())
    return Rule(rule.target, rule.verb, rule.effect, conditions, base=rule.base)


def _board_unit(unit: SnapshotUnit, unit_id: int) -> Unit:
    return Unit(unit_id, unit.name, unit.x, unit.y, unit.dir or 0, bool(unit.float), unit.visible)
