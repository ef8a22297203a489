import pytest

from puzzlehand.baba.board import Condition
from tests.baba.engine.notation import start, written_rules


@pytest.mark.parametrize(
    ("grid", "rules"),
    [
        ("CAT IS / IS . / UP .", ["cat is up"]),
        ("CAT IS WIN / IS . . / UP . .", ["cat is win", "cat is up"]),
        ("UP IS CAT", []),
        ("CAT HAS UP", []),
        ("CAT NOT IS UP", []),
        ("CAT IS UP AND", ["cat is up"]),
        ("CAT IS UP AND HAS WIN", ["cat is up"]),
        ("CAT AND CAT IS UP", ["cat is up", "cat is up"]),
        ("DOG CAT IS UP / BUG IS WIN .", ["bug is win", "cat is up"]),
        ("NOT LONELY AND IDLE CAT IS UP", ["not lonely and idle cat is up"]),
        ("CAT FACING UP AND DOG IS WIN", ["cat facing up and dog is win"]),
        ("CAT ON UP IS WIN", []),
        ("CAT AND NOT ON DOG IS UP", ["cat not on dog is up"]),
        ("CAT AND ON DOG IS UP", ["dog is up"]),
        ("CAT IS+HAS DOG+UP", ["cat is dog", "cat is up", "cat has dog"]),
        ("S C A T IS U P S", ["cat is up"]),
        ("C A T . IS UP", []),
        ("CAT PLAY A", ["cat play a"]),
    ],
)
def test_reading(grid, rules):
    assert written_rules(start(grid, table=("cat", "up"))) == rules


def test_a_rule_names_its_conditions_and_the_units_that_spell_it():
    game = start("CAT NOT ON DOG IS UP AND W I N", table=("win",))
    first, second = (rule for rule in game.rules() if not rule.base)
    assert first.conditions == (Condition("not on", ("dog",)),)
    assert first.unit_ids == (1, 2, 3, 4, 5, 6)
    assert second.unit_ids == (1, 2, 3, 4, 5, 7, 8, 9, 10)


def test_base_rules_come_first_and_can_be_cancelled():
    rules = start("TEXT IS NOT PUSH").rules()
    assert [(rule.text, rule.base, rule.cancelled) for rule in rules] == [
        ("text is push", True, True),
        ("level is stop", True, False),
        ("cursor is select", True, False),
        ("text is not push", False, False),
    ]


@pytest.mark.parametrize(
    ("given", "cancelled"),
    [
        ("cat is dog; cat is cat", ["cat is dog"]),
        ("cat is dog; lonely cat is cat", []),
        ("cat is up; not dog is not up", ["cat is up"]),
        ("all is up; cat is not up; dog is win", []),
    ],
)
def test_only_a_wholly_disabled_rule_is_cancelled(given, cancelled):
    assert [rule.text for rule in start("cat", given).rules() if rule.cancelled] == cancelled


def test_properties_have_their_conditions_tested():
    game = start("cat cat+tile WIN", "cat is red; cat on tile is stop; cat has dog")
    assert game.properties() == {1: {"red"}, 2: {"red", "stop"}, 3: set(), 4: {"push"}}


def test_a_spelled_noun_becomes_known():
    game = start("C A T / . . . / egg . .", "egg is all", table=("cat",))
    game.step("wait")
    assert "cat" in {unit.name for unit in game.units()}
