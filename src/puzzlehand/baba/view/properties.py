"""The properties that hold for each unit, as the views show them."""

from collections.abc import Iterable, Mapping

from puzzlehand.baba.board import Board, Rule, Unit
from puzzlehand.baba.level import WordType
from puzzlehand.baba.vocabulary import WORDS

Properties = Mapping[int, frozenset[str]]
"""By unit id."""

PLAYERS = frozenset({"you", "you2", "3d"})
OBSTACLES = frozenset({"stop", "push", "pull"})
HAZARDS = frozenset({"defeat", "sink", "hot"})
_UNSURE = "?"


def properties_of(board: Board, known: Properties | None) -> dict[int, frozenset[str]]:
    """`known` if given. Else what the rules say, with `?` on what hangs on a condition."""
    if known is not None:
        return {unit.id: known.get(unit.id, frozenset()) for unit in board.units}
    nouns = {unit.rule_name for unit in board.units}
    by_noun = {noun: _stated_properties(noun, board.rules) for noun in nouns}
    return {unit.id: by_noun[unit.rule_name] for unit in board.units}


def possible(properties: Properties) -> dict[int, frozenset[str]]:
    """Sure or not, without the marks."""
    plain = {
        held: frozenset(name.removesuffix(_UNSURE) for name in held)
        for held in set(properties.values())
    }
    return {unit_id: plain[held] for unit_id, held in properties.items()}


def you_text(board: Board) -> set[int]:
    """The ids of the tiles that spell a rule by which something answers to the keys."""
    return {each for rule in board.rules if rule.effect in PLAYERS for each in rule.unit_ids}


def has_control(rules: Iterable[Rule], held: Properties) -> bool:
    """Whether anything answers to the keys: a unit, the empty cells or the level itself."""
    return any(each & PLAYERS for each in held.values()) or any(
        rule.effect in PLAYERS and rule.subject in ("empty", "level") and not rule.cancelled
        for rule in rules
    )


def among(held: frozenset[str], wanted: frozenset[str]) -> list[str]:
    """Those of a unit's properties, sure or not, that are in `wanted`."""
    return sorted(name for name in held if name.removesuffix(_UNSURE) in wanted)


def is_shown(unit: Unit) -> bool:
    """A unit under HIDE still blocks and kills. An icon that a map has yet to reveal does not."""
    return unit.visible or unit.name != "level"


def _stated_properties(noun: str, rules: tuple[Rule, ...]) -> frozenset[str]:
    sure: set[str] = set()
    unsure: set[str] = set()
    for rule in rules:
        if rule.verb != "is" or rule.cancelled:
            continue
        if _is_group(rule.subject):
            if rule.subject.startswith("not ") or _may_join(rule.subject, noun, rules):
                unsure.add(rule.effect)
        elif _addresses(rule.subject, noun):
            (unsure if rule.conditions else sure).add(rule.effect)
    return frozenset(
        name if name in sure and f"not {name}" not in unsure else name + _UNSURE
        for name in sure | unsure
        if is_property(name) and f"not {name}" not in sure
    )


def _is_group(subject: str) -> bool:
    return subject.removeprefix("not ").startswith("group")


def _may_join(group: str, noun: str, rules: tuple[Rule, ...]) -> bool:
    return any(
        rule.verb == "mimic"
        or (rule.effect == group and (_is_group(rule.subject) or _addresses(rule.subject, noun)))
        for rule in rules
    )


def _addresses(subject: str, noun: str) -> bool:
    ordinary = noun not in ("text", "level")
    if subject == "not all":
        return noun == "text"
    if subject.startswith("not "):
        return ordinary and subject != f"not {noun}"
    return subject == noun or (subject == "all" and ordinary)


def is_property(effect: str) -> bool:
    return effect in WORDS and WORDS[effect].type == WordType.PROPERTY
